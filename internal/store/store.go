// Package store opens flux's DuckDB database and owns its layout.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"

	"github.com/duckdb/duckdb-go/v2"

	"flux/internal/fault"
)

// Catalog is the name under which the file is attached. Being fixed, it never
// collides with a schema, whatever the file is called.
const Catalog = "flux_db"

const (
	// These keep a whole command under 1 GiB.
	writerMemory    = 400e6
	readerMemory    = 600e6
	memoryPerThread = 200e6
)

// Options says which database to open, and how.
type Options struct {
	Path        string
	ReadOnly    bool   // never creates or changes the file
	MemoryLimit uint64 // bytes; 0 for the default

	Macros func() Macros // those that DefineFor can define; may be nil
}

// DB is an open database. On each of its connections the time zone is
// Europe/Paris and table names resolve without their schema.
type DB struct {
	*sql.DB
	Path    string
	Threads int // how many queries can usefully run at once

	spill   string
	writing bool
	builtBy string

	macros   func() Macros
	defining sync.Mutex
	defined  map[string]bool
}

// Open opens the database, creating or migrating it unless it is read-only.
// A file that is not ours, or is newer than this program, is refused untouched.
func Open(ctx context.Context, opts Options) (*DB, error) {
	_, err := os.Stat(opts.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && opts.ReadOnly:
		return nil, fault.Failed.Errorf("%s: no such database", opts.Path).
			Hint("`flux run` creates it; --db names another")
	case errors.Is(err, fs.ErrNotExist):
		if err := create(ctx, opts.Path); err != nil {
			return nil, fault.Failed.Errorf("%s: cannot create the database: %w", opts.Path, err).
				Hint("check that its folder is writable and has room, or name another path with --db")
		}
	}
	db, err := start(opts)
	if err != nil {
		return nil, err
	}
	if err := db.attachOurs(ctx, opts.ReadOnly); err != nil {
		return nil, errors.Join(err, db.shutDown())
	}
	if db.writing { // a run is hundreds of short statements
		db.SetMaxIdleConns(2 * db.Threads)
	}
	return db, nil
}

// With runs do on the database, and closes it.
func With(ctx context.Context, opts Options, do func(*DB) error) error {
	db, err := Open(ctx, opts)
	if err != nil {
		return err
	}
	return errors.Join(do(db), db.Close())
}

// start returns an engine with no file attached yet.
func start(opts Options) (*DB, error) {
	memory := cmp.Or(opts.MemoryLimit, writerMemory)
	if opts.ReadOnly {
		memory = cmp.Or(opts.MemoryLimit, readerMemory)
	}
	db := &DB{Path: opts.Path, Threads: max(1, min(runtime.NumCPU(), int(memory/memoryPerThread)))}
	db.macros, db.defined = opts.Macros, map[string]bool{}
	var err error
	if db.spill, err = os.MkdirTemp("", "flux-"); err != nil {
		return nil, fault.Failed.Errorf("no room for temporary files: %w", err).Hint("point TMPDIR at a writable folder")
	}
	config := url.Values{
		"autoinstall_known_extensions": {"false"},
		"autoload_known_extensions":    {"false"},
		"preserve_insertion_order":     {strconv.FormatBool(opts.ReadOnly)},
		"memory_limit":                 {fmt.Sprintf("%dB", memory)},
		"threads":                      {strconv.Itoa(db.Threads)},
		"temp_directory":               {db.spill},
	}
	if !opts.ReadOnly {
		// A writer runs its batches side by side. DuckDB's own workers would only
		// take a batch from its caller, which then spins until it is done.
		config.Set("external_threads", strconv.Itoa(db.Threads))
	}
	connector, err := duckdb.NewConnector("?"+config.Encode(), prepareConnection)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting DuckDB: %w", err), os.RemoveAll(db.spill))
	}
	db.DB = sql.OpenDB(connector)
	db.SetMaxIdleConns(0) // one made before the file is attached would not see it
	// Our texts repeat, so dictionaries win, and trying FSST first only costs time.
	// Long ids that do not repeat take zstd. DuckDB ignores these settings at start-up.
	if _, err := db.Exec("set disabled_compression_methods = 'fsst'; set zstd_min_string_length = 16"); err != nil {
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

// create builds an empty database aside and links it into place, so that a
// kill leaves no half-made file and the file is never readable by others.
func create(ctx context.Context, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(filepath.Dir(path), ".flux-new-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	db, err := start(Options{Path: filepath.Join(dir, "new.duckdb")})
	if err != nil {
		return err
	}
	if err = db.attach(ctx, toCreate); err == nil {
		err = db.migrate(ctx, 0, migrations())
	}
	if err := errors.Join(err, db.Close(), os.Chmod(db.Path, 0o600)); err != nil {
		return err
	}
	// A link, unlike a rename, cannot replace what a second run has just made.
	if err := os.Link(db.Path, path); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(db.Path, path)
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
