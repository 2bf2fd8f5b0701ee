package query

import (
	"errors"
	"path/filepath"
	"testing"

	"flux/internal/store"
)

func open(t *testing.T) *store.DB {
	t.Helper()
	opts := store.Options{Path: filepath.Join(t.TempDir(), "flux.duckdb")}
	db, err := store.Open(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	err = store.Exec(t.Context(), db, "set preserve_insertion_order = true", "create table numbers as select range as n from range(300000)")
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	opts.ReadOnly = true
	if db, err = store.Open(t.Context(), opts); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func TestRowsKeepTheirOrder(t *testing.T) {
	db := open(t)
	const rows = 300_000 // several row groups, which threads would otherwise share out
	for _, text := range []string{
		"numbers",
		"select 299999 - n as m from numbers order by m",
		"from numbers where n < 150000 union all from numbers where n >= 150000",
		"from range(150000) union all from range(150000, 300000)",
	} {
		s, err := Parse(t.Context(), db, text)
		if err != nil {
			t.Fatal(err)
		}
		next := int64(0)
		err = s.Each(t.Context(), db, func(values []any) error {
			if values[0] != next {
				return errors.New("out of order")
			}
			next++
			return nil
		})
		if err != nil || next != rows {
			t.Errorf("%s: after %d rows: %v", text, next, err)
		}
	}
}

func TestRowsArriveBeforeTheResultIsComplete(t *testing.T) {
	db := open(t)
	s, err := Parse(t.Context(), db, "select if(range < 10_000_000, range, error('computed ahead of the reader')) from range(20_000_000)")
	if err != nil {
		t.Fatal(err)
	}
	enough := errors.New("enough")
	if err := s.Each(t.Context(), db, func([]any) error { return enough }); !errors.Is(err, enough) {
		t.Errorf("got %v", err)
	}
}
