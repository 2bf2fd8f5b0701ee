package store

import (
	"database/sql"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

func open(t *testing.T, opts Options) *DB {
	t.Helper()
	db, err := Open(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWorksUnderAnyFileName(t *testing.T) {
	for _, name := range []string{"flux_enedis.duckdb", "memory.db", "l'an #1.duckdb", "flux_private"} {
		path := filepath.Join(t.TempDir(), name)
		db := open(t, Options{Path: path})
		must(t, Exec(t.Context(), db, "create table flux_enedis.t as select timestamp '2025-07-01'::timestamptz as instant"))
		must(t, EnsureRawViews(t.Context(), db, []string{"r64"}))
		must(t, db.Close())

		db = open(t, Options{Path: path, ReadOnly: true})
		got, err := Column[string](t.Context(), db, "select instant::varchar from t left join raw_r64 on true")
		must(t, err)
		if len(got) != 1 || got[0] != "2025-07-01 00:00:00+02" {
			t.Errorf("%s: read %q", name, got)
		}
		must(t, db.Close())

		info, err := os.Stat(path)
		must(t, err)
		if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s: mode %v, want 0600", name, info.Mode())
		}
	}
}

func TestSwallowedErrorDoesNotPassForACommit(t *testing.T) {
	db := open(t, Options{Path: filepath.Join(t.TempDir(), "flux.duckdb")})
	defer func() { must(t, db.Close()) }()
	err := db.Tx(t.Context(), func(conn *sql.Conn) error {
		_ = Exec(t.Context(), conn, "insert into flux_private.format (version) values (null)")
		return nil
	})
	if err == nil {
		t.Error("an aborted transaction was reported as committed")
	}
}

func TestSmallRowGroupsAreMergedNowAndThen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "flux.duckdb")
	var seen []int
	for range 2*looseGroups + 2 {
		db := open(t, Options{Path: path})
		groups, err := Column[int](t.Context(), db, "select count(distinct row_group_id) from pragma_storage_info('flux_private.runs')")
		must(t, err)
		seen = append(seen, groups...)
		must(t, Exec(t.Context(), db, "insert into flux_private.runs values (now(), now(), 'command', 0, 0, 0, 0, null)"))
		must(t, db.Close())
	}
	if want := []int{0, 1, 2, 3, 4, 5, 6, 7, 1, 2, 3, 4, 5, 6, 7, 1}; !slices.Equal(seen, want) {
		t.Errorf("row groups at each opening: %v, want %v", seen, want)
	}
}
