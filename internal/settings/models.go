package settings

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"flux/internal/fault"
	"flux/internal/store"
)

// UserModels returns the SQL of the user's models by path: the files of the
// models folder, and each dataset's model that no file of its name takes over.
func (s *Settings) UserModels() (map[string]string, error) {
	models, err := s.modelFiles()
	if err != nil {
		return nil, err
	}
	written := map[string]bool{}
	for path := range models {
		written[strings.ToLower(filepath.Base(path))] = true
	}
	for _, d := range s.datasets {
		generated, err := d.Models()
		if err != nil {
			return nil, err
		}
		for name, sql := range generated {
			if !written[name+".sql"] {
				models["(dataset "+d.Name+" of "+filepath.Base(s.file.path)+")/"+name+".sql"] = sql
			}
		}
	}
	return models, nil
}

// LearnColumns gives each dataset that declares no column those of its landed
// files. It comes before UserModels, when the models are to be run.
func (s *Settings) LearnColumns(ctx context.Context, db *store.DB) error {
	for i := range s.datasets {
		if err := s.datasets[i].Learn(ctx, db); err != nil {
			return fmt.Errorf("dataset %s: %w", s.datasets[i].Name, err)
		}
	}
	return nil
}

func (s *Settings) modelFiles() (map[string]string, error) {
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
		sql, err := readText(path)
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
