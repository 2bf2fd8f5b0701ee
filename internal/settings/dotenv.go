package settings

import (
	"errors"
	"os"
	"regexp"
	"strconv"
	"strings"

	"flux/internal/fault"
	"flux/internal/secret"
)

// This file reads .env as python-dotenv does, and so electricore. Go's dotenv libraries also
// expand a bare $, which corrupts passwords, and quote the file's secrets in their errors.

// variable is a value, with the file that gave it or "" for the process. Any may be a secret.
type variable struct {
	secret.Secret
	file string
}

// environment is the process's variables laid over those of .env.
type environment map[string]variable

var (
	assignment = regexp.MustCompile(`^[ \t]*(?:export[ \t]+)?(?:'([^']+)'|([^=#\s]+))[ \t]*` +
		`(?:=(?:[ \t]*'((?:\\.|[^'])*)'|[ \t]*"((?:\\.|[^"])*)"|([ \t]*[^'"\s].*))?)?[ \t]*(?:#.*)?(?:\n|$)`)
	nothing      = regexp.MustCompile(`^[^\S\n]*(?:#.*)?(?:\n|$)`)
	comment      = regexp.MustCompile(`\s#.*`)
	singleEscape = regexp.MustCompile(`\\[\\']`)
	doubleEscape = regexp.MustCompile(`\\[\\'"abfnrtv]`)
	reference    = regexp.MustCompile(`\$\{([^}:]*)(:-[^}]*)?\}`)
	anyCase      = regexp.MustCompile(`(?i)^(SFTP|DUCKDB|ECO2MIX)__`)
	// What a lost quote or line end leaves in the value before it.
	swallowed = regexp.MustCompile(`(?s)\n\s*\w+=|(SFTP|AES|FLUX|DUCKDB|ECO2MIX)_\w+=`)
)

// loadEnvironment gives all that it can read, even with an error.
func loadEnvironment(given string) (environment, error) {
	env := environment{}
	for _, pair := range os.Environ() {
		if name, value, _ := strings.Cut(pair, "="); value != "" {
			env.set(name, value, "")
		}
	}
	path, data, err := readOptional("--env-file", given, DefaultEnvFile)
	errs := []error{err}
	rest := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	for line := 1; rest != ""; {
		taken := nothing.FindString(rest)
		if match := assignment.FindStringSubmatch(rest); taken == "" && match != nil {
			name, value := match[1]+match[2], env.valueOf(match[3], match[4], match[5])
			if taken = match[0]; strings.Contains(name, "__") && !strings.Contains(name, "PASSWORD") && swallowed.MatchString(value) {
				errs = append(errs, fault.Usage.Errorf("%s:%d: this value runs into the next variable", path, line).Hint("close its quotes, and end its line"))
			} else {
				env.set(name, value, path)
			}
		} else if taken == "" {
			errs = append(errs, fault.Usage.Errorf("%s:%d: not a NAME=value line", path, line).Hint("check its = and its quotes; a comment begins with #"))
			taken = strings.SplitAfterN(rest, "\n", 2)[0]
		}
		rest, line = rest[len(taken):], line+strings.Count(taken, "\n")
	}
	return env, errors.Join(errs[:min(len(errs), 2)]...)
}

func (e environment) set(name, value, file string) {
	if anyCase.MatchString(name) {
		name = strings.ToUpper(name)
	}
	if known, isSet := e[name]; !isSet || known.file != "" {
		e[name] = variable{secret.New(value), file}
	}
}

// valueOf takes a value in whichever of its three forms is not empty.
func (e environment) valueOf(single, double, bare string) string {
	unescape := func(escape string) string {
		if strings.ContainsAny(escape[1:], `\'"`) {
			return escape[1:]
		}
		text, _ := strconv.Unquote(`"` + escape + `"`) // one of Go's too
		return text
	}
	value := singleEscape.ReplaceAllStringFunc(single, unescape) + doubleEscape.ReplaceAllStringFunc(double, unescape) +
		strings.TrimSpace(comment.ReplaceAllString(bare, ""))
	value, _ = e.expand(value, single != "")
	return value
}

// expand replaces each ${NAME} and ${NAME:-default}, and names one that has no value, if any.
// That one is left as written if literal is set, since it may be part of a password.
func (e environment) expand(text string, literal bool) (expanded, missing string) {
	expanded = reference.ReplaceAllStringFunc(text, func(written string) string {
		match := reference.FindStringSubmatch(written)
		known, isSet := e[match[1]]
		switch {
		case !isSet && match[2] != "":
			return match[2][len(":-"):]
		case !isSet && literal:
			return written
		case !known.IsSet() && match[2] == "":
			missing = match[1]
		}
		return known.Reveal()
	})
	return expanded, missing
}

// text returns a variable that is not a secret.
func (e environment) text(name string) string { return strings.TrimSpace(e[name].Reveal()) }

// path returns a variable that names a file.
func (e environment) path(name string) string { return beside(e[name].file, e.text(name)) }
