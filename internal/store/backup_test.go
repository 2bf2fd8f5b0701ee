//go:build unix

package store

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"flux/internal/fault"
)

// The names sort in the wrong order for the foreign keys.
const ownTables = `
	create table main.zclients (id integer primary key, pdl varchar);
	create table main.notes (client integer references main.zclients (id), double_ht as (ht * 2), ht integer);
	create table main.empty (a integer, b as (a + 1));
	create table main.sites (id integer primary key, parent integer references main.sites (id));
	insert into main.zclients values (1, '09900000000001'), (2, '09900000000002');
	insert into main.notes values (1, 10), (2, 20);
	insert into main.sites values (3, null); insert into main.sites values (2, 3); insert into main.sites values (1, 2)`

func TestAUsersOwnTablesAreBackedUpAndErased(t *testing.T) {
	path, backup := filepath.Join(t.TempDir(), "flux.duckdb"), filepath.Join(t.TempDir(), "backup.duckdb")
	must(t, change(t, Options{Path: path}, ownTables))
	must(t, With(t.Context(), Options{Path: path, ReadOnly: true}, func(db *DB) error { return db.Backup(t.Context(), backup) }))
	expect(t, backup, "select double_ht::varchar from notes order by all", "20", "40")
	expect(t, backup, "select concat(id, '>', parent) from sites order by all", "1>2", "2>3", "3>")

	must(t, With(t.Context(), Options{Path: backup, Rewrite: true}, func(db *DB) error {
		counts, err := EraseMentions(t.Context(), db, "09900000000001", true)
		if counts["main.zclients"] != 1 || counts["main.notes"] != 1 || counts["main.sites"] != 0 {
			t.Errorf("it lists %v", counts)
		}
		return err
	}))
	expect(t, backup, "select concat(pdl, ' ', ht) from zclients full join notes on id = client", "09900000000002 20")
}

func TestOnlyDamageIsCalledDamage(t *testing.T) {
	path := filepath.Join(t.TempDir(), "flux.duckdb")
	must(t, change(t, Options{Path: path}, "create table main.notes (note blob using compression uncompressed)",
		"insert into notes select encode(repeat('NOMFICTIF', 1_000_000))"))
	verify := func(memory uint64) error {
		return With(t.Context(), Options{Path: path, ReadOnly: true, MemoryLimit: memory}, func(db *DB) error {
			_, err := db.Verify(t.Context())
			return err
		})
	}
	must(t, verify(0))
	expectError(t, verify(4e6), fault.Failed, "out of memory")

	content, err := os.ReadFile(path)
	must(t, err)
	must(t, os.WriteFile(path, bytes.Replace(content, []byte("NOMFICTIF"), []byte("nomfictif"), 1), 0o600))
	expectError(t, verify(0), fault.Failed, "is damaged")
}
