package settings

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"flux/internal/fault"
	"flux/internal/textfile"
)

// ModelFiles returns the SQL of the files of the models folder, by path.
func (s *Settings) ModelFiles() (map[string]string, error) {
	models := map[string]string{}
	if s.Models == "" {
		return models, nil
	}
	err := fs.WalkDir(os.DirFS(s.Models), ".", func(name string, file fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name != "." && strings.HasPrefix(file.Name(), ".") && file.IsDir():
			return fs.SkipDir
		case file.IsDir() || strings.HasPrefix(file.Name(), ".") || !strings.EqualFold(filepath.Ext(name), ".sql"):
			return nil
		}
		path := filepath.Join(s.Models, name)
		sql, err := textfile.Read(path)
		models[path] = strings.ReplaceAll(string(sql), "\r\n", "\n")
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = fs.ErrNotExist // without the name that WalkDir gives the root
	}
	if err != nil {
		return nil, fault.Usage.Errorf("models folder %s: %w", s.Models, err).Hint("check --models, or `models:` in flux.yaml")
	}
	return models, nil
}
