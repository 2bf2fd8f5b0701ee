package settings

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"flux/internal/fault"
	"flux/internal/secret"
)

const (
	eco2mix            = "eco2mix"
	eco2mixURL         = "https://odre.opendatasoft.com"
	defaultConcurrency = 10
)

// ErrNoSource is what Sources wraps when there is nothing to land from.
var ErrNoSource = errors.New("no source is given or configured")

// Path is a file that a setting names. A message gives the setting rather than
// the path, which may be a secret that was put there by mistake.
type Path struct {
	secret.Secret
	Setting string
}

func (e environment) secretPath(name string) Path { return Path{secret.New(e.path(name)), name} }

// Shown returns the path if there is such a file, and otherwise the setting.
func (p Path) Shown() string {
	if _, err := os.Stat(p.Reveal()); err != nil {
		return p.Setting
	}
	return p.Reveal()
}

func (p Path) or(other Path) Path {
	if p.IsSet() {
		return p
	}
	return other
}

// Source is a place to land from, with what it takes to get in and to decrypt.
type Source struct {
	Name        string // as the user named it; never holds a secret
	URL         string // sftp://user@host:port/path with no password, or a local path
	Eco2mix     bool   // URL is the scheme and host of ODRÉ's API
	Setting     string // the variable or the line that gave URL; empty for an argument
	Password    secret.Secret
	KeyFile     Path
	KnownHosts  Path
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
	if address := s.env.text("SFTP__URL"); address != "" {
		source, err := s.fromEnvironment(address, s.env["SFTP__URL"].file)
		if source.Setting = "SFTP__URL"; err != nil {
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
		base := strings.TrimRight(cmp.Or(s.env.text("ECO2MIX__URL"), eco2mixURL), "/")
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
	if owner, itsPassword, _ := locate(s.env.text("SFTP__URL"), ""); !password.IsSet() && owner == location {
		password = itsPassword
	}
	keys, err := s.env.keys()
	return Source{
		Name: userName.ReplaceAllString(location, "sftp://"), URL: location, Password: password.Or(s.env["SFTP__PASSWORD"].Secret),
		KeyFile: s.env.secretPath("SFTP__KEY_FILE"), KnownHosts: s.env.secretPath("SFTP__KNOWN_HOSTS"),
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
	file := func(written text) Path { return Path{secret.New(take(s.path(written))), s.file.place(written.line)} }
	address := take(s.expand(written.URL))
	source := Source{
		Name: named.name, Setting: s.file.place(written.URL.line), Password: secret.New(take(s.expand(written.Password))),
		KeyFile: file(written.KeyFile), KnownHosts: file(written.KnownHosts).or(s.env.secretPath("SFTP__KNOWN_HOSTS")),
		ArchiveTo: take(s.path(written.ArchiveTo)), Concurrency: cmp.Or(int(written.Concurrency), defaultConcurrency),
	}
	for _, key := range written.Keys {
		where := s.file.place(key.line) + ": "
		parsed, err := parseKey(hexRun.ReplaceAllString(key.name, "…"), where+"this key", take(s.expand(key.value.Key)), where+"its IV", take(s.expand(key.value.IV)))
		source.Keys, failures = append(source.Keys, parsed), append(failures, err)
	}
	if err := cmp.Or(failures...); err != nil {
		return Source{}, err
	}

	location, password, err := locate(address, s.file.path)
	if err != nil {
		return Source{}, s.file.errorf(written.URL.line, "%w", err)
	}
	source.URL, source.Password = location, source.Password.Or(password)
	if source.ArchiveTo != "" && !source.Local() {
		return Source{}, s.file.errorf(written.ArchiveTo.line, "archive_to is for local folders").Hint("remove it: a remote source is never modified")
	}
	if s.IsAnotherDB() {
		source.ArchiveTo = ""
	}
	if !source.Password.IsSet() && !source.KeyFile.IsSet() && s.ownsVariables(location) {
		source.Password, source.KeyFile = s.env["SFTP__PASSWORD"].Secret, s.env.secretPath("SFTP__KEY_FILE")
	}
	if len(source.Keys) == 0 {
		source.Keys, err = s.env.keys()
	}
	return source, err
}

func (s *Settings) ownsVariables(location string) bool {
	owner, _, _ := locate(s.env.text("SFTP__URL"), "") // a bad SFTP__URL is reported where it is used
	return s.env.text("SFTP__URL") == "" || owner == location
}

// Keys returns those of the variables and of every source that can be read.
func (s *Settings) Keys() []Key {
	keys, _ := s.env.keys() // whoever needs one says that it is missing
	for _, named := range s.file.Sources {
		if source, err := s.fromFile(named); err == nil {
			keys = append(keys, source.Keys...)
		}
	}
	return keys
}
