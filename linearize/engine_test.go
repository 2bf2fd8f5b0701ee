package linearize_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"flux/internal/fault"
	"flux/internal/store"
	"flux/linearize"
)

// Three meters, as JSON.
const first, second, third = `"09000000000001"`, `"09000000000002"`, `"09000000000003"`

const copied = "-- kind: keyed\n-- by: pdl, date_releve\nfrom flux_r64"

func TestOnlyTouchedGroupsAreRecomputed(t *testing.T) {
	if testing.Short() {
		t.Skip("builds every table several times")
	}
	b := newBench(t)
	user := models(
		"peaks", "-- kind: keyed\n-- by: pdl\nselect pdl, max(index_base_kwh) as kwh from flux_enedis.flux_r64 group by pdl;",
		"copied", copied,
		"sizes", "-- kind: document\nselect _document_id, file_name from raw_r64",
		// No document model has this column, so no group can be told apart.
		"days", "-- kind: keyed\n-- by: jour\nselect day(date_releve) as jour, count(*) as n from flux_r64 group by jour")
	b.deliver(1, first, 1, "5000")
	b.deliver(2, second, 1, "7000")
	b.deliver(3, "null", 1, "1000")
	b.run(user)

	b.deliver(4, first, 1, "4000")
	b.deliver(5, "null", 1, "2000")
	report := b.run(user)
	for table, want := range map[string]string{
		"copied": "2 of 3, rebuilt false", "peaks": "2 of 3, rebuilt false", "sizes": "2 of 5, rebuilt false",
		"days": "untouched", "flux_c15": "untouched",
	} {
		if got := written(report, table); got != want {
			t.Errorf("%s: %s, want %s", table, got, want)
		}
	}
	b.expect("from peaks", "09000000000001 4", "09000000000002 7", "2")
	if again := b.run(user); len(again.Tables) > 0 {
		t.Errorf("a run with nothing new wrote %v", again.Tables)
	}

	// The first document comes again: it keeps its name, and wins once more.
	b.deliver(6, first, 1, "5000")
	b.run(user)
	b.expect("select index_base_kwh, occurrence_id from copied where pdl = '09000000000001'", "5 ENEDIS_R64_P_INDEX_M_00001_20250201000000.json#1")
	b.expect("select count(*) from sizes", "5")
}

func TestTableLeftBehindCatchesUpOnEveryDelivery(t *testing.T) {
	b := newBench(t)
	user := models("copied", copied)
	b.deliver(1, first, 2, "5000")
	b.run(user)
	b.deliver(2, second, 1, "7000")
	b.run(linearize.Options{User: user.User, Select: []string{"stg_r64"}})
	b.expect("select pdl from copied", "09000000000001")

	b.deliver(3, third, 3, "9000")
	if got := written(b.run(user), "copied"); got != "2 of 3, rebuilt false" {
		t.Errorf("copied: %s", got)
	}
	b.expect("select pdl, index_base_kwh from copied", "09000000000001 5", "09000000000002 7", "09000000000003 9")
	b.expect("select table_name from duckdb_tables() where database_name = 'memory'")
}

func TestChangedModelRebuildsItselfAndWhatReadsIt(t *testing.T) {
	b := newBench(t)
	b.deliver(1, first, 1, "5000")
	const child = "select kwh + 1 as kwh from parent"
	b.run(models("copied", copied, "child", child, "parent", "select index_base_kwh as kwh from copied"))
	report := b.run(models("copied", copied, "child", child, "parent", "-- Twice the index.\n-- kind: view\n-- column kwh: Doubled.\nselect index_base_kwh * 2 as kwh from copied"))
	b.expect("from child", "11")
	b.expect("select comment from duckdb_columns() where table_name = 'parent'", "Doubled.")
	if got := written(report, "copied"); got != "untouched" {
		t.Errorf("copied: %s", got)
	}
}

func TestBlockingCheckLeavesTablesAsTheyWere(t *testing.T) {
	b := newBench(t)
	user := models(
		"once", "-- kind: document\n-- key: pdl\nselect _document_id, content->>'$.mesures[0].idPrm' as pdl from raw_r64",
		"counted", "select count(*) as n from once",
		"low", "-- No index is under 5 kWh.\n-- kind: check\nselect pdl from flux_r64 where index_base_kwh < 5")
	b.deliver(1, first, 1, "5000")
	b.must(b.run(user).Err())

	b.deliver(2, first, 2, "3000")
	for range 2 { // until it is mended
		err := b.run(user).Err()
		for _, want := range []string{"once: 2 row(s)", "pdl=09000000000001  in ENEDIS_R64_P_INDEX_M_00001_20250202000000.json", "No index is under 5 kWh."} {
			if fault.ExitCode(err) != 4 || !strings.Contains(fault.Local(err.Error()), want) {
				t.Fatalf("got %v, want exit 4 and %q", err, want)
			}
		}
	}
	b.expect("select n, (select count(*) from once), (select count(*) from flux_r64) from counted", "1 1 2")
	b.expect("select table_name from duckdb_tables() where table_name like '%draft%' or database_name = 'memory'")
}

func TestBadValueIsToldOnce(t *testing.T) {
	b := newBench(t)
	b.deliver(1, first, 1, `"12x"`)
	if err := b.run(linearize.Options{}).Err(); fault.ExitCode(err) != 3 || !strings.Contains(fault.Local(err.Error()), `20250201000000.json: v is "12x"`) {
		t.Errorf("first run: %v", err)
	}
	b.must(b.run(linearize.Options{Full: true}).Err())
	b.expect("select pdl, detail from bad_values", `09000000000001 v is "12x"`)
}

func TestSelectionLeavesOtherTablesEmptyButPresent(t *testing.T) {
	b := newBench(t)
	b.deliver(1, first, 1, "5000")
	b.run(linearize.Options{Select: []string{"c15"}})
	b.expect("select count(*) from flux_r64", "0")
	b.run(linearize.Options{Select: []string{"R64b"}})
	b.expect("select count(*) from flux_r64", "1")

	b.expect(`select table_name, column_name from duckdb_columns() where schema_name = 'flux_enedis' and coalesce(comment, '') = ''`)
	b.expect(`select table_name from information_schema.tables where table_schema = 'flux_enedis' and coalesce(table_comment, '') = ''`)
}

func TestLargeInputsAreBuiltInRanges(t *testing.T) {
	b := newBench(t)
	b.deliver(1, first, 1, "5000")
	b.run(models(
		"many", "-- kind: document\nselect _document_id, nullif(range % 1000, 0) as k from raw_r64, range(600000)",
		"grouped", "-- kind: keyed\n-- by: k\n-- key: k\nselect k, count(*) as n from many group by k"))
	b.expect("select count(*), min(n), max(n) from grouped", "1000 600 600")
}

func TestErrorsPointAtTheLine(t *testing.T) {
	b := newBench(t)
	for sql, want := range map[string]string{
		"-- é\nselect 1\nfrom flux_r46":              `models/m.sql:3: unknown table "flux_r46"`,
		"-- é\n\nselect pdl,\n  cadrn from flux_r64": `models/m.sql:4: Binder Error: Referenced column "cadrn"`,
		"-- é\r\nselect 1\r\nform flux_r64":          `models/m.sql:3: syntax error`,
		"-- Doc.\n-- kind: daily\nselect 1":          `models/m.sql:2: unknown kind "daily"`,
		"-- unique: pdl\nselect 1":                   `models/m.sql:1: unknown header line "unique"`,
		"-- requires: a > 0\nselect 1 as a":          `models/m.sql:1: unknown header line "requires"`,
		"-- require a > 0\nselect 1 as a":            `models/m.sql:1: a colon is missing`,
		"select 1 as a\n-- require: a > 1":           `models/m.sql:2: this line belongs in the header`,
		"-- key: a\n-- key: b\nselect 1 as a":        `models/m.sql:2: key is given twice`,
		"-- key: b\nselect 1 as a":                   `needs the column b`,
		"-- kind: series\n-- by: pdl\nfrom flux_r64": "`days` must name",
		"-- kind: document\nselect * from flux_r64":  `a document model cannot read flux_r64`,
		"drop table flux_r64":                        `exactly one SELECT`,
		"select * from m":                            `in a circle: m → m`,
		"-- Doc.\n-- warn: kwh > 0\nselect 1 as a":   `models/m.sql:2: in a check of its header`,
	} {
		_, err := linearize.Run(t.Context(), b.db, models("m", sql))
		if fault.ExitCode(err) != 2 || !strings.Contains(fault.Local(err.Error()), want) {
			t.Errorf("%q: got %v, want exit 2 and %q", sql, err, want)
		}
	}
}

func TestConversionsAreExactOrNull(t *testing.T) {
	b := newBench(t)
	for call, want := range map[string]string{
		"as_integer('007')": "7", "as_integer('36.6')": "-", "as_integer('0x10')": "-", "as_integer('1e3')": "-", "as_integer('-5.0')": "-5",
		"as_decimal('1 234 567,5')": "1234567.500", "as_decimal('1.2345')": "-", "as_decimal('NaN')": "-", "as_decimal('99999999999')": "99999999999.000",
		"as_decimal('2,500E+03')": "2500.000", "as_integer('0E+00')": "0", "as_decimal('2.5E+03')": "-", "as_integer('17.4E+00')": "-",
		"as_money('-0.10')": "-0.10", "as_money('1.005')": "-", "as_double('inf')": "-",
		"as_day('2024-11-22+01:00')": "2024-11-22", "as_day('02/03/2025')": "2025-03-02", "as_day('02/03/25')": "-", "as_day('2025-02-30')": "-",
		"as_instant('2025-07-01T00:00:00Z')": "2025-07-01 02:00:00+02", "as_instant('2025-10-26 02:30:00')": "2025-10-26 02:30:00+01",
		"as_instant('01/07/2025 08:30')": "2025-07-01 08:30:00+02", "as_instant('infinity')": "-",
		"in_base_unit(1.5, 'KWH')": "1500.000", "in_base_unit(1, 'furlong')": "-", "as_pdl('9,91E+13')": "-",
		"identity_hash('flux_R151', '99740456235087', '2024-04-04', 'false')": "6ea5c7b6519070d5",
	} {
		b.expect("select coalesce("+call+"::varchar, '-')", want)
	}
	// The short cut holds for as long as the time zone library keeps today's rule.
	b.expect(`select count(*) from range(timestamp '2000-01-01', timestamp '2100-01-01', interval 7 hours)
		where as_instant(range::varchar) is distinct from timezone('Europe/Paris', range)
			or paris_time(range::timestamptz) <> timezone('Europe/Paris', range::timestamptz)`, "0")
}

func TestHeaderIsReadInAnySpelling(t *testing.T) {
	b := newBench(t)
	for _, line := range []string{"-- require : kwh >= 0", "--Key: pdl", "-- KEY = pdl", "--- Require\u00a0: kwh >= 0"} {
		user := models("mine", "\ufeff-- One row per meter.\r\n"+line+"\r\nfrom (values (1, -5), (1, 7)) as t(pdl, kwh)")
		for range 2 { // a model that reads nothing is tried again too
			if err := b.run(user).Err(); fault.ExitCode(err) != 4 {
				t.Errorf("%q: got %v, want exit 4", line, err)
			}
		}
	}
}

func TestBrokenModelStopsOnlyItselfAndItsReaders(t *testing.T) {
	b := newBench(t)
	b.deliver(1, first, 1, "5000")
	_, err := linearize.Run(t.Context(), b.db, models("typo", "selec 1", "reader", "from typo", "sound", "select count(*) from flux_r64"))
	if fault.ExitCode(err) != 2 || !strings.Contains(err.Error(), "models/typo.sql:1") {
		t.Errorf("got %v", err)
	}
	b.expect("from sound", "1")
	b.expect("select count(*) from releves", "1")
	b.expect("select model from failed_checks", "typo")

	b.run(models("typo", "select 7 as n", "reader", "from typo"))
	b.expect("from reader", "7")
	b.expect("from failed_checks")
}

func TestModelFollowsTheFileThatItReads(t *testing.T) {
	b := newBench(t)
	path := filepath.Join(t.TempDir(), "prices.csv")
	user := models("prices", "from read_csv("+store.Literal(path)+")", "doubled", "select 2 * eur from prices")
	for _, price := range []int{3, 4} {
		b.must(os.WriteFile(path, fmt.Appendf(nil, "eur\n%d\n", price), 0o600))
		b.must(os.Chtimes(path, time.Unix(1e9, 0), time.Unix(1e9, 0)))
		b.run(user)
		b.expect("from doubled", fmt.Sprint(2*price))
	}
	if got := written(b.run(user), "prices"); got != "untouched" {
		t.Errorf("with the same file: %s", got)
	}
}

func TestNewCommentRebuildsNothing(t *testing.T) {
	b := newBench(t)
	b.run(models("mine", "-- Old.\nselect 1 as a", "reader", "from mine"))
	if report := b.run(models("mine", "-- New.\n-- column a: One.\nselect\n  1 as a -- why\n", "reader", "from mine")); len(report.Tables) > 0 {
		t.Errorf("wrote %v", report.Tables)
	}
	b.expect("select comment from duckdb_columns() where table_name = 'mine' union all select comment from duckdb_tables() where table_name = 'mine'", "New.", "One.")
}

func TestADocumentThatAModelFailsOnIsNamedAndTheRestGoesOn(t *testing.T) {
	b := newBench(t)
	fussy := linearize.Options{User: []linearize.File{{Path: "stg_fussy.sql", SQL: `-- kind: document
		select _document_id, if(contains(content, '2222') and current_setting('memory_limit') <> '1.0 GiB', error('too large'), 1) as n from raw_r64`}}}
	b.deliver(1, first, 1, "1111")
	b.deliver(2, first, 2, "2222")
	for day := 3; day <= 4; day++ {
		b.deliver(day, first, day, "3333")
		if err := b.run(fussy).Err(); fault.ExitCode(err) != 3 || !strings.Contains(err.Error(), "20250202000000.json gives no row") {
			t.Errorf("got %v", err)
		}
		b.expect("select count(*), (select count(*) from anomalies where detail like 'no row%') from stg_fussy", fmt.Sprint(day-1, " 1"))
	}
	b.must(store.Exec(b.Context(), b.db, "set memory_limit = '1GiB'"))
	b.must(b.run(fussy).Err())
	b.expect("select count(*), (select count(*) from anomalies where detail like 'no row%') from stg_fussy", "4 0")
}
