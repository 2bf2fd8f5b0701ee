package settings

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"flux/internal/aside"
)

const defaultDatabase = "flux.duckdb"

// chooseDatabase also finds whether it is the one that `publish` and `archive_to` belong to: that of
// flux.yaml or of .env or, if neither names any, the default.
func (s *Settings) chooseDatabase(flag string) error {
	fromVariable := s.env.path("DUCKDB__PATH")
	written, err := s.path(s.file.DB)
	if s.DB = cmp.Or(flag, fromVariable); s.DB == "" {
		s.DB = cmp.Or(written, defaultDatabase)
		return err
	}
	own := []string{written}
	_, noDefault := os.Lstat(defaultDatabase)
	isInEnvFile := s.env["DUCKDB__PATH"].file != ""
	if isTheOnlyOne := written == "" && noDefault != nil; isInEnvFile || isTheOnlyOne {
		own = append(own, fromVariable)
	}
	if cmp.Or(own...) == "" {
		own = []string{defaultDatabase}
	}
	if !slices.ContainsFunc(own, s.isDatabase) {
		s.ownDB = cmp.Or(own...)
	}
	return nil
}

func (s *Settings) isDatabase(path string) bool {
	theirs, theirErr := aside.Target(path)
	ours, ourErr := aside.Target(s.DB)
	return path != "" && (theirErr == nil && ourErr == nil && theirs == ours || aside.IsSameFile(path, s.DB))
}

// IsAnotherDB reports whether the command works on another database than that of the settings files.
func (s *Settings) IsAnotherDB() bool { return s.ownDB != "" }

// Unused says which settings a command that writes leaves alone, as they are another database's. It may be empty.
func (s *Settings) Unused() string {
	movesFiles := slices.ContainsFunc(s.file.Sources, func(source entry[sourceConfig]) bool { return source.value.ArchiveTo.value != "" })
	if !s.IsAnotherDB() || !movesFiles && s.file.Publish.value == "" {
		return ""
	}
	return fmt.Sprintf("nothing is published or moved for %s: `publish` and `archive_to` belong to %s. `db:` in %s names theirs", s.DB, s.ownDB, s.file.path)
}
