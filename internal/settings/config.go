package settings

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"flux/internal/fault"
)

// config is flux.yaml as written, before ${VAR} is expanded.
type config struct {
	DB          text                   `yaml:"db"`
	MemoryLimit size                   `yaml:"memory_limit"`
	Models      text                   `yaml:"models"`
	Webhook     text                   `yaml:"webhook"`
	Heartbeat   text                   `yaml:"heartbeat"`
	Publish     text                   `yaml:"publish"`
	Wait        text                   `yaml:"wait"`
	Limits      limitsConfig           `yaml:"limits"`
	Sources     entries[sourceConfig]  `yaml:"sources"`
	Datasets    entries[datasetConfig] `yaml:"datasets"`
	Families    entries[familyConfig]  `yaml:"families"`

	path   string
	exists bool
	lines  []string
}

type limitsConfig struct {
	UnzippedBytes size  `yaml:"unzipped_bytes"`
	Members       count `yaml:"members"`
	ZipNesting    count `yaml:"zip_nesting"`
	Depth         count `yaml:"depth"`
}

type sourceConfig struct {
	URL         text               `yaml:"url"`
	Password    text               `yaml:"password"`
	KeyFile     text               `yaml:"key_file"`
	KnownHosts  text               `yaml:"known_hosts"`
	Keys        entries[keyConfig] `yaml:"keys"`
	Concurrency count              `yaml:"concurrency"`
	ArchiveTo   text               `yaml:"archive_to"`
}

type keyConfig struct {
	Key text `yaml:"key"`
	IV  text `yaml:"iv"`
}

// The short forms: `name: value` stands for the entry's main key.
func (c *sourceConfig) short() *text { return &c.URL }
func (c *keyConfig) short() *text    { return &c.Key }

func loadConfig(given string) (config, error) {
	path, data, err := readOptional("--config", given, DefaultConfig)
	if err != nil {
		return config{}, err
	}
	file := config{path: path, exists: data != nil}
	if err := file.decode(data); err != nil {
		return file, err
	}
	for _, source := range file.Sources {
		switch {
		case strings.EqualFold(source.name, eco2mix):
			return file, file.errorf(source.line, "eco2mix is a built-in source").Hint("choose another name; ECO2MIX__URL changes its address")
		case slices.Contains([]string{"password", "key_file", "keys", "key", "iv"}, source.name):
			return file, file.errorf(source.line, "%s belongs to a source", source.name).Hint("indent it below that source's name")
		case source.value.URL.value == "":
			return file, file.errorf(source.line, "source %s has no url", shown(source.name)).Hint("add `url:` with a folder or sftp://user@host:port/path")
		}
	}
	return file, nil
}

func (c *config) place(line int) string { return fmt.Sprintf("%s:%d", c.path, line) }

func (c *config) errorf(line int, format string, args ...any) *fault.Error {
	return fault.Usage.Errorf("%s: %w", c.place(line), fmt.Errorf(format, args...))
}

var (
	variableName = regexp.MustCompile(`^[A-Z][A-Z0-9_]{0,40}$`)
	plainName    = regexp.MustCompile(`^[\pL_][\p{Ll}_ -]{0,24}\d?$`)
)

// shown returns a key of the file if it is a plain word. Any other may hold a secret that has lost its place.
func shown(name string) string {
	if plainName.MatchString(name) {
		return name
	}
	return "…"
}

// expand returns a value of flux.yaml with each ${VAR} replaced.
func (s *Settings) expand(written text) (string, error) {
	value, missing := s.env.expand(written.value, false)
	if missing != "" {
		if !variableName.MatchString(missing) {
			missing = "NAME"
		}
		return "", s.file.errorf(written.line, "${%s} is not set", missing).Hint("set %s in the environment or in .env; --env-file names another file", missing)
	}
	return value, nil
}

// path returns a value of flux.yaml that names a file.
func (s *Settings) path(written text) (string, error) {
	value, err := s.expand(written)
	return beside(s.file.path, value), err
}
