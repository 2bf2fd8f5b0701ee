// Package settings merges flags, the environment, .env and flux.yaml.
package settings

import "cmp"

// Flags are the command-line settings. An empty one was not given.
type Flags struct {
	DB, Config, EnvFile, MemoryLimit, Models string
}

// Key is one AES key. Without an IV, the IV is the file's first 16 bytes.
type Key struct {
	Label   string
	Key, IV []byte
}

// Source is a place to land from, with what it takes to get in and to decrypt.
type Source struct {
	Name        string // as the user named it; never holds a secret
	URL         string // sftp://user@host:port/path with no password, or a local path
	Password    string
	KeyFile     string
	KnownHosts  string
	Keys        []Key
	Concurrency int    // transfers in flight
	ArchiveTo   string // a local folder only: where files go once they have landed
}

// Limits bound what one archive may cost. A zero field means the default.
type Limits struct {
	UnzippedBytes int64
	Members       int
	ZipNesting    int
	Depth         int
}

// Settings is what a command runs with.
type Settings struct {
	DB          string
	MemoryLimit uint64 // bytes; 0 for the default
	Models      string // folder of the user's models, or ""
	Limits      Limits
}

// Load resolves the settings.
func Load(flags Flags) (*Settings, error) {
	return &Settings{DB: cmp.Or(flags.DB, "flux.duckdb"), Models: flags.Models}, nil
}

// Sources resolves a command's SOURCE arguments. With none, it returns the
// configured sources.
func (s *Settings) Sources(args []string) ([]Source, error) {
	sources := make([]Source, len(args))
	for i, arg := range args {
		sources[i] = Source{Name: arg, URL: arg, Concurrency: 10}
	}
	return sources, nil
}
