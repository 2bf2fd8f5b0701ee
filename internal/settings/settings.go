// Package settings merges flags, the environment, .env and flux.yaml. Of two
// that give the same setting, the earlier in that list wins.
package settings

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize"

	"flux/internal/catalog"
	"flux/internal/dataset"
	"flux/internal/fault"
	"flux/internal/textfile"
)

// The files that are read if present, and that `flux init` writes.
const (
	DefaultConfig  = "flux.yaml"
	DefaultEnvFile = ".env"
)

// Flags are the command-line settings. An empty one was not given.
type Flags struct {
	DB, Config, EnvFile, MemoryLimit, Models, Wait string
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
	MemoryLimit uint64        // bytes; 0 for the default
	Models      string        // folder of the user's models, or ""
	Publish     string        // folder of the Parquet copy, or ""
	Wait        time.Duration // for a database that is held; 0 for the default
	Limits      Limits
	Datasets    []dataset.Dataset
	Families    []Family // those that have a schedule

	ownDB   string // the database of the settings files, if DB is another
	env     environment
	file    config
	catalog *catalog.Catalog
}

// Default returns the settings of a user who has set nothing.
func Default() *Settings { return &Settings{catalog: catalog.Builtin()} }

// ConfigPath returns the path of flux.yaml.
func (s *Settings) ConfigPath() string { return s.file.path }

// HasConfig reports whether there is one.
func (s *Settings) HasConfig() bool { return s.file.exists }

// Load resolves the settings. Credentials and keys are left to Sources, so that
// a command that only reads works without them.
func Load(flags Flags) (*Settings, error) {
	env, err := loadEnvironment(flags.EnvFile)
	if err != nil {
		return nil, err
	}
	s := &Settings{env: env, catalog: catalog.Builtin()}
	if s.file, err = loadConfig(flags.Config); err != nil {
		return nil, err
	}
	if err := s.chooseDatabase(flags.DB); err != nil {
		return nil, err
	}
	if s.Models = flags.Models; s.Models == "" {
		if s.Models, err = s.path(s.file.Models); err != nil {
			return nil, err
		}
	}
	if s.Publish, err = s.path(s.file.Publish); err != nil {
		return nil, err
	}
	if s.IsAnotherDB() {
		s.Publish = ""
	}
	if wait := cmp.Or(flags.Wait, s.file.Wait.value); wait != "" {
		if s.Wait, err = time.ParseDuration(wait); err != nil || s.Wait < 0 {
			place := "--wait"
			if flags.Wait == "" {
				place = s.file.place(s.file.Wait.line) + ": wait"
			}
			return nil, fault.Usage.Errorf("%s is not a duration", place).Hint("write it as 30s, 10m or 2h")
		}
		s.Wait = max(s.Wait, time.Nanosecond)
	}
	s.MemoryLimit = uint64(s.file.MemoryLimit)
	if flags.MemoryLimit != "" {
		if s.MemoryLimit, err = parseMemory(flags.MemoryLimit); err != nil {
			return nil, fault.Usage.Errorf("--memory-limit: %w", err).Hint("write a size such as 512MB or 2GB")
		}
	}
	limits := s.file.Limits
	s.Limits = Limits{int64(limits.UnzippedBytes), int(limits.Members), int(limits.ZipNesting), int(limits.Depth)}
	if err := s.addDatasets(s.file.Datasets, datasetConfig{}); err != nil {
		return nil, err
	}
	return s, s.addFamilies()
}

func parseMemory(text string) (uint64, error) {
	bytes, err := humanize.ParseBytes(text)
	switch {
	case err != nil:
		return 0, errors.New("not a size")
	case bytes < humanize.MByte:
		return 0, errors.New("less than a megabyte")
	}
	return bytes, nil
}

// readOptional reads the file that a flag names, or else the usual one if it exists.
func readOptional(flag, given, usual string) (string, []byte, error) {
	path := cmp.Or(given, usual)
	data, err := textfile.Read(path)
	if err != nil && (given != "" || !errors.Is(err, fs.ErrNotExist)) {
		return "", nil, fault.Usage.Errorf("%w", err).Hint("check the file, or name another with %s", flag)
	}
	return path, data, nil
}

// beside resolves a path that was written in a file, relative to that file.
func beside(file, path string) string {
	if len(path) > 1 && path[0] == '~' && os.IsPathSeparator(path[1]) {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, path[2:])
		}
	}
	if path == "" || file == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}
