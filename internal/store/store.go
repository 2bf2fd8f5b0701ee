// Package store opens flux's DuckDB database and owns its layout.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"sync"
	"time"

	"github.com/duckdb/duckdb-go/v2"

	"flux/internal/aside"
	"flux/internal/fault"
	"flux/internal/scratch"
)

// Catalog is the name under which the file is attached. Being fixed, it never
// collides with a schema, whatever the file is called.
const Catalog = "flux_db"

// Options says which database to open, and how.
type Options struct {
	Path        string
	ReadOnly    bool   // never creates or changes the file
	MemoryLimit uint64 // bytes; 0 for the default

	// Rewrite has the work done on a copy, which is then compacted into a new file:
	// all of it counts or none, and nothing that it deletes is left in the file.
	Rewrite bool

	Wait time.Duration // for a process that holds the file; 0 for the defaults
	Say  func(string)  // told of a wait, or of a file set aside; may be nil

	// Library defines the macros and the unstored models that a statement names. It may be nil.
	Library func(ctx context.Context, db *DB, sql string) error
}

func (opts Options) say(message string) {
	if opts.Say != nil {
		opts.Say(message)
	}
}

// DB is an open database. On each of its connections the time zone is
// Europe/Paris and table names resolve without their schema.
type DB struct {
	*sql.DB
	Path    string
	Threads int // how many queries can usefully run at once

	opts   Options
	file   string       // absolute, and not a link
	rights aside.Rights // of that file, when it was opened
	spill  *scratch.Dir
	lock   writerLock
	copy   *workingCopy // nil if the file itself is attached

	format             int
	writing, upgrading bool
	builtBy, staleLog  string
	takenRuns          int // bytes of the runs that were waiting

	defining sync.Mutex
	defined  map[string]bool
}

// start returns an engine with no file attached yet.
func start(opts Options) (*DB, error) {
	db := &DB{Path: opts.Path, opts: opts, defined: map[string]bool{}}
	var err error
	if db.spill, err = scratch.New(""); err != nil {
		return nil, fault.Failed.Errorf("no room for temporary files: %w", err).Hint("point TMPDIR at a writable folder")
	}
	config := url.Values{
		"autoinstall_known_extensions": {"false"},
		"autoload_known_extensions":    {"false"},
		"preserve_insertion_order":     {strconv.FormatBool(opts.ReadOnly)},
		"threads":                      {"1"},
		"temp_directory":               {db.spill.Path},
	}
	connector, err := duckdb.NewConnector("?"+config.Encode(), prepareConnection)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting DuckDB: %w", err), db.spill.Remove())
	}
	db.DB = sql.OpenDB(connector)
	db.SetMaxIdleConns(0) // one made before the file is attached would not see it
	// Our texts repeat, so dictionaries win, and trying FSST first only costs time.
	// Long ids that do not repeat take zstd. DuckDB ignores these settings at start-up.
	_, err = db.Exec("set disabled_compression_methods = 'fsst'; set zstd_min_string_length = 16")
	if err := cmp.Or(err, db.resize()); err != nil {
		return nil, errors.Join(err, db.shutDown())
	}
	return db, nil
}

func prepareConnection(conn driver.ExecerContext) error {
	ctx := context.Background()
	// A caching operator would merge again the small vectors of documents that
	// models are fed with.
	if _, err := conn.ExecContext(ctx, "set TimeZone = 'Europe/Paris'; set enable_caching_operators = false", nil); err != nil {
		return err
	}
	// These fail until the file is attached and has its schemas, which is
	// harmless: the statements that get it there name the catalog. DuckDB's own
	// schema comes early, or each function of a model is sought in all of ours.
	_, _ = conn.ExecContext(ctx, "use "+Catalog+"; set search_path = 'main,memory.main,system.main,flux_enedis,flux_user,flux_raw,flux_staging,flux_private'", nil)
	return nil
}

// EngineVersion returns the version of the DuckDB that is linked in.
func EngineVersion(ctx context.Context) (version string, err error) {
	db, err := start(Options{})
	if err != nil {
		return "", err
	}
	err = db.QueryRowContext(ctx, "select version()").Scan(&version)
	return version, errors.Join(err, db.shutDown())
}
