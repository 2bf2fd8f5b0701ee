package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"

	"flux/internal/fault"
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

// migrations returns the scripts in order: the nth takes format n-1 to n.
func migrations() []string {
	names, _ := fs.Glob(migrationFiles, "migrations/*.sql") // the pattern is valid
	scripts := make([]string, len(names))
	for i, name := range names {
		text, _ := migrationFiles.ReadFile(name) // embedded, and just listed
		scripts[i] = string(text)
	}
	return scripts
}

// FormatVersion is the format of the databases that this program writes.
func FormatVersion() int { return len(migrations()) }

func (db *DB) formatVersion(ctx context.Context) (int, error) {
	var version int
	err := db.QueryRowContext(ctx, "select version from "+Catalog+".flux_private.format").Scan(&version)
	switch {
	case ctx.Err() != nil:
		return 0, ctx.Err()
	case IsOutOfMemory(err):
		return 0, db.outOfMemory()
	case err != nil:
		return 0, fault.Failed.Errorf("%s is not a flux database, and was left untouched", db.Path).
			Hint("name another file with --db; if this one is electricore's, `flux import %s --db flux.duckdb` takes over its documents", db.Path)
	case version > FormatVersion():
		return 0, fault.Failed.Errorf("%s has format %d, newer than the %d that this flux knows, and was left untouched", db.Path, version, FormatVersion()).
			Hint("upgrade flux")
	}
	return version, nil
}

// migrate applies the scripts after the first `from`. The file is a copy, or new, so a failure loses nothing.
func (db *DB) migrate(ctx context.Context, from int) error {
	scripts := migrations()
	for version := from + 1; version <= len(scripts); version++ {
		var err error
		switch version {
		case 2:
			err = toFormat2(ctx, db)
		case 3:
			err = toFormat3(ctx, db)
		}
		if err == nil {
			err = Exec(ctx, db, scripts[version-1], fmt.Sprintf(`insert into flux_private.format (version) select 0 where not exists (from flux_private.format);
				update flux_private.format set version = %d`, version))
		}
		if err != nil {
			return fmt.Errorf("%s: upgrading to format %d: %w", db.Path, version, err)
		}
	}
	return nil
}

// IsCurrentFormat is false only of an older database that is being read.
func (db *DB) IsCurrentFormat() bool { return db.format == FormatVersion() }
