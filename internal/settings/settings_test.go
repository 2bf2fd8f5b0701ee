package settings

import (
	"encoding/hex"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"flux/internal/fault"
)

const aesKey = "00112233445566778899aabbccddeeff"

// inFolder moves to a new folder that holds these files, with none of flux's variables set.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.Contains(name, "__") {
			t.Setenv(name, "")
		}
	}
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(name), 0o700))
		must(t, os.WriteFile(name, []byte(content), 0o600))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, flags Flags) *Settings {
	t.Helper()
	s, err := Load(flags)
	must(t, err)
	return s
}

func sources(t *testing.T, flags Flags, args ...string) []Source {
	t.Helper()
	all, err := load(t, flags).Sources(args)
	must(t, err)
	return all
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// refused checks that err is a usage error whose message and hint hold want, and no secret.
func refused(t *testing.T, err error, want string) {
	t.Helper()
	if fault.ExitCode(err) != int(fault.Usage) {
		t.Errorf("got %v, want a usage error with %q", err, want)
	} else if text := err.Error() + " | " + fault.HintOf(err); !regexp.MustCompile(want).MatchString(text) || strings.Contains(text, "cret") {
		t.Errorf("got %q, want %q and no secret", text, want)
	}
}

func TestPrecedenceAndRelativePaths(t *testing.T) {
	inFolder(t, map[string]string{"etc/flux.yaml": "db: yaml.duckdb\nmemory_limit: 1GB\n", "etc/env": "DUCKDB__PATH=dotenv.duckdb"})
	equal(t, "default", load(t, Flags{}).DB, "flux.duckdb")
	flags := Flags{Config: "etc/flux.yaml"}
	equal(t, "flux.yaml", load(t, flags).DB, filepath.Join("etc", "yaml.duckdb"))
	equal(t, "memory_limit", load(t, flags).MemoryLimit, 1e9)
	flags.EnvFile = "etc/env"
	equal(t, ".env", load(t, flags).DB, filepath.Join("etc", "dotenv.duckdb"))
	t.Setenv("DUCKDB__PATH", "process.duckdb")
	equal(t, "environment", load(t, flags).DB, "process.duckdb")
	flags.DB, flags.MemoryLimit = "flag.duckdb", "256MB"
	equal(t, "--db", load(t, flags).DB, "flag.duckdb")
	equal(t, "--memory-limit", load(t, flags).MemoryLimit, 256e6)
}

func TestDotEnvAsEditorsSaveIt(t *testing.T) {
	inFolder(t, map[string]string{".env": "\ufeffexport HOST = sftp.example.com # ours\r\n\r\n" +
		"SFTP__URL=\"sftp://me@${HOST}/in\"\r\nSFTP__PASSWORD=pa$SS#1\r\n" +
		"AES__TROUSSEAU__a_1__KEY=' 00112233 44556677 8899AABB CCDDEEFF '\r\nAES__TROUSSEAU__a_1__IV=\r\n"})
	source := sources(t, Flags{})[0]
	equal(t, "URL", source.URL, "sftp://me@sftp.example.com/in")
	equal(t, "password", source.Password.Reveal(), "pa$SS#1")
	equal(t, "label", source.Keys[0].Label, "a_1")
	equal(t, "key", hex.EncodeToString([]byte(source.Keys[0].Key.Reveal())), aesKey)
	equal(t, "IV", source.Keys[0].IV.IsSet(), false)
}

func TestPasswordsLeaveTheURL(t *testing.T) {
	for written, want := range map[string]string{
		"se/cret": "se/cret", "se@cr:et": "se@cr:et", "s@e/c@ret": "s@e/c@ret", "se#cr?et": "se#cr?et",
		"100%": "100%", "se%2Fcret": "se/cret", "22/secret": "22/secret", "sé cret": "sé cret",
	} {
		location, password, err := locate("sftp://me:"+written+"@example.com:2222/in box", "")
		must(t, err)
		equal(t, written, password.Reveal(), want)
		equal(t, written, location, "sftp://me@example.com:2222/in%20box")
	}
	location, _, err := locate("sftp://me@example.com:22/a@b", "")
	must(t, err)
	parsed, err := url.Parse(location)
	must(t, err)
	equal(t, "an @ in the path", parsed.Host+" "+parsed.Path, "example.com:22 /a@b")

	for _, address := range []string{"sftp://me:secret", "sftp://me:secret@example.com:x/", "ftp://me:secret@example.com", "me:secret@example.com/in", "sftp:/me:secret@example.com"} {
		_, _, err := locate(address, "")
		refused(t, err, "sftp://user@host")
	}
}

func TestBadVariablesAreNamedAndNotShown(t *testing.T) {
	for env, want := range map[string]string{
		"AES__TROUSSEAU__a__KEY=secret":                                   "AES__TROUSSEAU__a__KEY is not hexadecimal",
		"AES__TROUSSEAU__a__KEY=0011":                                     "has 4 digits",
		"AES__TROUSSEAU__a__IV=" + aesKey:                                 "AES__TROUSSEAU__a__KEY is not set",
		"AES__TROUSSEAU__a_KEY=secret":                                    "double underscores",
		"AES__TROUSSEAU__a__KEY=" + aesKey + "\nAES__TROUSSEAU__a__IV=00": "__IV has 2 digits.*password file",
		"A=1\nmy secret":                                                  `\.env:2: not a NAME=value line`,
	} {
		inFolder(t, map[string]string{".env": env})
		s, err := Load(Flags{})
		if err == nil {
			_, err = s.Sources([]string{"."})
		}
		refused(t, err, want)
	}
}

func TestNamedSourcesKeepTheirOwnSecrets(t *testing.T) {
	inFolder(t, map[string]string{
		".env": "SFTP__URL=sftp://me@a.example.com/\nSFTP__PASSWORD=mine\nB_PASSWORD=theirs\nB_KEY=" + aesKey + "\nAES__TROUSSEAU__shared__KEY=" + aesKey,
		"flux.yaml": `
sources:
  b:
    url: sftp://b@b.example.com/
    password: ${B_PASSWORD}
    concurrency: 2
    keys:
      own: ${B_KEY}
  c: sftp://c@c.example.com/
  unused: ${NOT_SET}
`})
	all := sources(t, Flags{}, "B", "c")
	equal(t, "b", all[0].Password.Reveal()+" "+all[0].Keys[0].Label, "theirs own")
	equal(t, "b's concurrency", all[0].Concurrency, 2)
	equal(t, "c", all[1].Password.Reveal()+" "+all[1].Keys[0].Label, " shared")
	equal(t, "c's concurrency", all[1].Concurrency, 10)
	_, err := load(t, Flags{}).Sources(nil)
	refused(t, err, `flux.yaml:10: \$\{NOT_SET\} is not set`)
}

func TestMistakesHaveALineAndASuggestion(t *testing.T) {
	const d = "datasets:\n  a:\n    files: a*\n"
	for yaml, want := range map[string]string{
		"db: x\nsource:\n  a: b":                   ":2: unknown key \"source\".*did you mean sources",
		"sources:\n  a:\n    pasword: secret":      ":3: .*did you mean password",
		"sources:\n  - a":                          ":2: sources must hold",
		"sources:\n  a:\n    password: secret":     ":2: source a has no url",
		"db: a\ndb: b":                             ":2: db is already given on line 1",
		"db: a\n---\ndb: b":                        ":2: a second YAML document",
		"\nmemory_limit: lots":                     ":2: .*512MB",
		"limits:\n  members: -1":                   ":2: members cannot be",
		"db: a\ndatasets:\n  a: *.csv":             ":3: not valid YAML.*quote",
		"datasets:\n  r64: a*":                     ":2: .*is taken",
		"datasets:\n  a: in/a*":                    ":2: .*no folder",
		"datasets:\n  a: a*\n  b: A*":              ":3: b takes the same files as a",
		"datasets:\n  a: a_{part}.csv":             ":2: the parts of a cannot be counted",
		d + "    load: replac":                     ":4: .*did you mean replace",
		d + "    load: merge":                      ":4: a merge needs a key",
		d + "    decimal_mark: comma":              ":4: decimal_mark",
		d + "    date_format: DD/MM/YYYY":          ":4: date_format.*strptime",
		d + "    columns:\n      n: integr":        ":5: .*did you mean integer",
		d + "    key: idd\n    columns: {id: }":    ":4: .*did you mean id",
		"families:\n  f:\n    schedule: 6 o'clock": ":3: schedule.*30 6",
		"families:\n  f:\n    source: eco2mx":      ":3: .*did you mean eco2mix",
	} {
		inFolder(t, map[string]string{"flux.yaml": yaml})
		_, err := Load(Flags{})
		refused(t, err, "^flux.yaml"+want)
	}
}

func TestEveryExampleOfTheTemplateIsValid(t *testing.T) {
	examples := regexp.MustCompile(`(?m)^# ( *\w+:( |$))`).ReplaceAllString(configTemplate, "$1")
	inFolder(t, map[string]string{"flux.yaml": examples, ".env": envTemplate})
	s := load(t, Flags{})
	equal(t, "datasets", len(s.Datasets), 2)
	equal(t, "inherited default", s.Datasets[1].DecimalMark, ",")

	// 06:30 in Paris, on the day that the clock goes forward.
	next := s.Families[0].Schedule.Next(time.Date(2025, 3, 29, 12, 0, 0, 0, time.UTC))
	equal(t, "schedule", next.UTC().Format(time.DateTime), "2025-03-30 04:30:00")
}

func TestDotEnvAsPythonReadsIt(t *testing.T) {
	for written, want := range map[string]string{
		"A=a b # note": "a b", "A=a#b": "a#b", `A="a\nb\"c"`: "a\nb\"c", `A='a\nb\'c'`: `a\nb'c`, "A=\"two\nlines\" # note": "two\nlines",
		"'A'=1": "1", "B\nA=1": "1", "A=1\nA=2": "2", "B=x\nA=${B}y": "xy", "A=${UNSET_NAME:-else}": "else", "A=${UNSET_NAME}z": "z", "A=$B": "$B",
	} {
		inFolder(t, map[string]string{".env": written, "flux.yaml": "db: /${A}"})
		equal(t, written, load(t, Flags{}).DB, "/"+want)
	}
}

func TestWeekdaySevenIsSunday(t *testing.T) {
	for days, want := range map[string]string{"7": "Sun", "6-7": "Sat", "7,3": "Sun", "0": "Sun"} {
		inFolder(t, map[string]string{"flux.yaml": "families:\n  f:\n    schedule: '0 12 * * " + days + "'"})
		thursday := time.Date(2025, 1, 2, 0, 0, 0, 0, time.UTC)
		equal(t, days, load(t, Flags{}).Families[0].Schedule.Next(thursday).Format("Mon"), want)
	}
}
