package audit_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"flux/internal/catalog"
	"flux/internal/read/audit"
	"flux/internal/store"
	"flux/linearize"
)

// ledger is a database whose archives a test lists itself.
type ledger struct {
	*testing.T
	db   *store.DB
	opts audit.Options
}

func newLedger(t *testing.T) *ledger {
	db, err := store.Open(t.Context(), store.Options{Path: filepath.Join(t.TempDir(), "flux.duckdb")})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	models, err := linearize.Models(nil)
	if err != nil {
		t.Fatal(err)
	}
	l := &ledger{t, db, audit.Options{Catalog: catalog.Builtin(), Models: map[string]string{}}}
	for _, model := range models {
		l.opts.Models[model.Name] = model.SQL
	}
	return l
}

func march(day int) time.Time { return time.Date(2025, time.March, day, 5, 0, 0, 0, catalog.Paris()) }

// land records an archive. stem is its name up to the timestamp.
func (l *ledger) land(stem string, published, seen time.Time) {
	name := stem + published.Format("_20060102150405.zip")
	parsed := l.opts.Catalog.ParseName(name)
	_, err := l.db.ExecContext(l.Context(), `insert into flux_private.archives
		(name, location, size, status, flux, published_at, sequence_key, sequence, name_known, seen_at)
		values ($1, $1, 0, 'landed', $2, $3, $4, $5, true, $6)`, name, parsed.Code, published, parsed.SequenceKey, parsed.Sequence, seen)
	if err != nil {
		l.Fatal(err)
	}
}

func (l *ledger) audit() audit.Report {
	report, err := audit.Audit(l.Context(), l.db, l.opts)
	if err != nil {
		l.Fatal(err)
	}
	return report
}

func TestLateArchivesAreToldFromRestarts(t *testing.T) {
	cases := map[string]struct{ published, missing []int64 }{
		"LATE":             {[]int64{1, 2, 4, 3, 5}, nil},
		"LATE-AND-LAST":    {[]int64{1, 2, 4, 3}, nil},
		"LATE-BESIDE-GAP":  {[]int64{1, 2, 5, 3, 6}, []int64{4}},
		"LATE-FIRST":       {[]int64{4, 3, 5}, nil},
		"LATE-FIRST-TWO":   {[]int64{3, 1, 2, 4}, nil},
		"LATE-BACKWARDS":   {[]int64{1, 5, 4, 3, 2}, nil},
		"SENT-AGAIN":       {[]int64{1, 2, 3, 4, 5, 2, 3, 6}, nil},
		"FIRST-AGAIN":      {[]int64{1, 2, 3, 4, 1, 5}, nil},
		"WRAP":             {[]int64{99998, 99999, 1, 2}, nil},
		"RESTART-LOWER":    {[]int64{50, 51, 2, 3, 5}, []int64{4}},
		"RESTART-SAME":     {[]int64{1, 2, 3, 1, 3, 4}, []int64{2}},
		"RESTART-AT-TWO":   {[]int64{1, 2, 3, 4, 5, 2, 4}, []int64{3}},
		"RESTART-AND-LATE": {[]int64{1, 2, 3, 4, 5, 1, 2, 4, 3}, nil},
		"GAP-THEN-RESTART": {[]int64{1, 3, 4, 1, 2, 3}, []int64{2}},
	}
	l := newLedger(t)
	for region, c := range cases {
		for i, number := range c.published {
			l.land(fmt.Sprintf("ENEDIS_C15_17X0_GRD-F999_%s_%05d", region, number), march(1+i), march(300))
		}
	}
	missing := map[string][]int64{}
	for _, f := range l.audit().Findings {
		for number := f.Gap.First; number <= f.Gap.Last; number++ {
			missing[f.Gap.Key] = append(missing[f.Gap.Key], number)
		}
	}
	for region, c := range cases {
		if got := missing["C15|GRD-F999|"+region]; !slices.Equal(got, c.missing) {
			t.Errorf("%s %v: missing %v, want %v", region, c.published, got, c.missing)
		}
	}
}

func TestSilenceIsMeasuredUpToNowOnlyInALiveDatabase(t *testing.T) {
	l := newLedger(t)
	l.opts.Now = march(300)
	expect := func(basis string, quiet ...string) {
		t.Helper()
		report, got := l.audit(), []string(nil)
		for _, f := range report.Findings {
			got = append(got, f.Type+" "+f.Flux)
		}
		if slices.Sort(got); report.Basis != basis || !slices.Equal(got, quiet) {
			t.Errorf("against %s: %v; want against %s: %v", report.Basis, got, basis, quiet)
		}
	}
	l.land("ERDF_R151_17X0_GRD-F999_ENDED_00001_Q_00001_00001", march(1), march(200))
	l.land("ERDF_R151_17X0_GRD-F999_151_00001_Q_00001_00001", march(10), march(200))
	l.land("ERDF_R50_17X0_GRD-F999_50_00001_M_00001_00001", march(1), march(200))
	l.land("ENEDIS_C15_17X0_GRD-F999_0327_00001", march(13), march(200))
	expect("newest_archive")

	l.land("ENEDIS_C15_17X0_GRD-F999_0327_00002", march(14), march(200))
	expect("newest_archive", "quiet R151")

	l.land("ENEDIS_C15_17X0_GRD-F999_0327_00003", march(15), march(16))
	expect("now", "quiet R151", "quiet R50") // C15 has no rhythm

	l.opts.AsOf = march(12)
	expect("given")
}
