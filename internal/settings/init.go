package settings

import (
	"cmp"
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"flux/internal/fault"
)

var (
	//go:embed templates/flux.yaml
	configTemplate string
	//go:embed templates/env
	envTemplate string
)

// Template is a settings file that Init wrote, or found and left alone.
type Template struct {
	Path    string `json:"path"`
	Written bool   `json:"written"`
}

// Init writes the two settings files where flags say. It overwrites nothing.
func Init(flags Flags) ([]Template, error) {
	config, configErr := writeNew(cmp.Or(flags.Config, DefaultConfig), configTemplate, 0o644)
	env, envErr := writeNew(cmp.Or(flags.EnvFile, DefaultEnvFile), envTemplate, 0o600)
	return []Template{config, env}, errors.Join(configErr, envErr)
}

func writeNew(path, content string, mode fs.FileMode) (Template, error) {
	_ = os.MkdirAll(filepath.Dir(path), 0o750) // opening the file says best what is wrong
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if errors.Is(err, fs.ErrExist) {
		return Template{Path: path}, nil
	}
	if err == nil {
		_, err = file.WriteString(content)
		if err = errors.Join(err, file.Close()); err != nil {
			_ = os.Remove(path) // or the next try would keep half a file
		}
	}
	if err != nil {
		return Template{Path: path}, fault.Failed.Errorf("cannot write %s: %w", path, err).Hint("check that its folder is writable and has room")
	}
	return Template{Path: path, Written: true}, nil
}
