package settings

import (
	"cmp"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"flux/internal/fault"
)

const (
	eco2mix            = "eco2mix"
	eco2mixURL         = "https://odre.opendatasoft.com"
	defaultConcurrency = 10
)

// ErrNoSource is what Sources wraps when there is nothing to land from.
var ErrNoSource = errors.New("no source is given or configured")

// Key is one AES key. Without an IV, the IV is the file's first 16 bytes.
type Key struct {
	Label   string
	Key, IV []byte
}

// Source is a place to land from, with what it takes to get in and to decrypt.
type Source struct {
	Name        string // as the user named it; never holds a secret
	URL         string // sftp://user@host:port/path with no password, or a local path
	Eco2mix     bool   // URL is the scheme and host of ODRÉ's API
	Password    string
	KeyFile     string
	KnownHosts  string
	Keys        []Key
	Concurrency int    // transfers in flight
	ArchiveTo   string // a local folder only: where files go once they have landed
}

// Local reports whether the source is a folder or a file of this machine.
func (s Source) Local() bool { return !s.Eco2mix && !strings.HasPrefix(s.URL, "sftp://") }

// Sources resolves a command's SOURCE arguments. With none, it returns the
// configured sources: SFTP__URL, and those of flux.yaml.
func (s *Settings) Sources(args []string) ([]Source, error) {
	if len(args) == 0 {
		return s.configured()
	}
	sources := make([]Source, len(args))
	for i, arg := range args {
		var err error
		if sources[i], err = s.source(arg); err != nil {
			return nil, err
		}
	}
	return sources, nil
}

func (s *Settings) configured() ([]Source, error) {
	var sources []Source
	names := s.file.Sources.names()
	for _, family := range s.file.Families {
		if strings.EqualFold(family.value.Source.value, eco2mix) && !slices.Contains(names, eco2mix) {
			names = append(names, eco2mix)
		}
	}
	for _, name := range names {
		source, err := s.source(name)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
	}
	if address := s.env["SFTP__URL"]; strings.TrimSpace(address.value) != "" {
		source, err := s.fromEnvironment(address.value, address.file)
		if err != nil {
			return nil, fault.Usage.Errorf("SFTP__URL: %w", err)
		}
		if !slices.ContainsFunc(sources, func(named Source) bool { return named.URL == source.URL }) {
			sources = slices.Insert(sources, 0, source)
		}
	}
	if len(sources) == 0 {
		return nil, fault.Usage.Errorf("%w", ErrNoSource).
			Hint("name a folder or an sftp:// URL, or set SFTP__URL; `flux init` writes the settings files")
	}
	return sources, nil
}

func (s *Settings) source(arg string) (Source, error) {
	for _, named := range s.file.Sources {
		if strings.EqualFold(named.name, arg) {
			return s.fromFile(named)
		}
	}
	if strings.EqualFold(arg, eco2mix) {
		base := strings.TrimRight(cmp.Or(strings.TrimSpace(s.env["ECO2MIX__URL"].value), eco2mixURL), "/")
		if !isHTTP(base) {
			return Source{}, fault.Usage.Errorf("ECO2MIX__URL is not a URL").Hint("give a scheme and a host, such as https://example.com")
		}
		return Source{Name: eco2mix, URL: base, Eco2mix: true, Concurrency: 1}, nil
	}
	if _, err := os.Stat(arg); errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(arg, `/\.:`) {
		if meant := fault.Closest(arg, append(s.file.Sources.names(), eco2mix)); meant != "" {
			return Source{}, fault.Usage.Errorf("%s is neither a source nor a folder", arg).Hint("did you mean %s?", meant)
		}
	}
	return s.fromEnvironment(arg, "")
}

// fromEnvironment gives an address the credentials and keys of the variables.
func (s *Settings) fromEnvironment(address, file string) (Source, error) {
	location, password, err := locate(address, file)
	if err != nil {
		return Source{}, err
	}
	if owner, itsPassword, _ := locate(s.env["SFTP__URL"].value, ""); password == "" && owner == location {
		password = itsPassword
	}
	keys, err := s.env.keys()
	return Source{
		Name: location, URL: location, Password: cmp.Or(password, s.env["SFTP__PASSWORD"].value),
		KeyFile: s.env.path("SFTP__KEY_FILE"), KnownHosts: s.env.path("SFTP__KNOWN_HOSTS"),
		Keys: keys, Concurrency: defaultConcurrency,
	}, err
}

// fromFile resolves a named source. SFTP__PASSWORD and SFTP__KEY_FILE serve it
// only if it has no credential of its own and they belong to no other server.
func (s *Settings) fromFile(named entry[sourceConfig]) (Source, error) {
	written := named.value
	var failures []error
	take := func(value string, err error) string {
		failures = append(failures, err)
		return value
	}
	address := take(s.expand(written.URL))
	source := Source{
		Name: named.name, Password: take(s.expand(written.Password)), KeyFile: take(s.path(written.KeyFile)),
		KnownHosts: cmp.Or(take(s.path(written.KnownHosts)), s.env.path("SFTP__KNOWN_HOSTS")),
		ArchiveTo:  take(s.path(written.ArchiveTo)), Concurrency: cmp.Or(int(written.Concurrency), defaultConcurrency),
	}
	for _, key := range written.Keys {
		where := s.file.place(key.line) + ": "
		parsed, err := parseKey(key.name, where+"key "+key.name, take(s.expand(key.value.Key)), where+"the IV of "+key.name, take(s.expand(key.value.IV)))
		source.Keys, failures = append(source.Keys, parsed), append(failures, err)
	}
	if err := cmp.Or(failures...); err != nil {
		return Source{}, err
	}

	location, password, err := locate(address, s.file.path)
	if err != nil {
		return Source{}, s.file.errorf(written.URL.line, "%w", err)
	}
	source.URL, source.Password = location, cmp.Or(source.Password, password)
	if source.ArchiveTo != "" && !source.Local() {
		return Source{}, s.file.errorf(written.ArchiveTo.line, "archive_to is for local folders").Hint("remove it: a remote source is never modified")
	}
	if source.Password == "" && source.KeyFile == "" && s.ownsVariables(location) {
		source.Password, source.KeyFile = s.env["SFTP__PASSWORD"].value, s.env.path("SFTP__KEY_FILE")
	}
	if len(source.Keys) == 0 {
		source.Keys, err = s.env.keys()
	}
	return source, err
}

func (s *Settings) ownsVariables(location string) bool {
	owner, _, _ := locate(s.env["SFTP__URL"].value, "") // a bad SFTP__URL is reported where it is used
	return s.env["SFTP__URL"].value == "" || owner == location
}

var (
	scheme    = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+)://(.*)$`)
	scpForm   = regexp.MustCompile(`^[^/\\@]+:.*@|^[^/\\@]+@[^/\\]+:`)
	drivePath = regexp.MustCompile(`^/[A-Za-z]:`)
)

// locate turns an address into a location that holds no secret, and the
// password that it held. file is where the address was written, if anywhere.
func locate(address, file string) (location, password string, err error) {
	match := scheme.FindStringSubmatch(strings.TrimSpace(address))
	if match == nil {
		if _, err := os.Stat(beside(file, address)); address == "" || err != nil && scpForm.MatchString(address) {
			return "", "", fault.Usage.Errorf("the source is neither a path nor a URL").Hint("write sftp://user@host:port/path, or a folder")
		}
		return beside(file, address), "", nil
	}
	switch strings.ToLower(match[1]) {
	case "sftp":
		return locateSFTP(match[2])
	case "file":
		path := strings.TrimPrefix(match[2], "localhost/")
		if path != match[2] {
			path = "/" + path
		}
		if _, err := os.Stat(path); err != nil {
			path = unescape(path)
		}
		if drivePath.MatchString(path) {
			path = path[1:]
		}
		return beside(file, filepath.FromSlash(path)), "", nil
	}
	return "", "", fault.Usage.Errorf("%s:// is not a kind of source", match[1]).Hint("use sftp://user@host:port/path, file:///path or a folder")
}

// locateSFTP splits by hand, since a password may hold any of / ? # @ %, on
// which url.Parse fails with an error that quotes it.
func locateSFTP(rest string) (location, password string, err error) {
	at := strings.LastIndex(rest, "@")
	if slash := strings.Index(rest, "/"); slash >= 0 && slash < at {
		first := strings.LastIndex(rest[:slash], "@")
		if !strings.Contains(rest[:max(first, 0)], ":") && (first >= 0 || !strings.Contains(rest[:slash], ":")) {
			at = first // there is no password, so the last @ is in the path
		}
	}
	user, password, _ := strings.Cut(rest[:max(at, 0)], ":")
	host, path, rooted := strings.Cut(rest[at+1:], "/")
	parsed, err := url.Parse("sftp://" + host)
	if err != nil || parsed.Hostname() == "" || parsed.Host != host {
		return "", "", fault.Usage.Errorf("the sftp:// URL has no valid host and port").
			Hint("write sftp://user@host:port/path, and put the password in SFTP__PASSWORD")
	}
	if user != "" {
		parsed.User = url.User(unescape(user))
	}
	if rooted {
		parsed.Path = "/" + unescape(path)
	}
	return parsed.String(), unescape(password), nil
}

// unescape decodes %XX, and leaves alone a text in which % means itself.
func unescape(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

func isHTTP(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != ""
}
