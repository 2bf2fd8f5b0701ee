package main

import (
	"compress/gzip"
	"database/sql"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	drop "flux/internal/dev/droptest"
)

// releasedSite has a database that an earlier release wrote, whose content it also returns.
func releasedSite(t *testing.T, format string) (site, []byte) {
	s := site{T: t, dir: t.TempDir()}
	s.check(os.CopyFS(s.dir, os.DirFS(filepath.Join("testdata", format))))
	packed, err := os.Open(filepath.Join(s.dir, "flux.duckdb.gz"))
	s.check(err)
	defer func() { _ = packed.Close() }()
	unpacked, err := gzip.NewReader(packed)
	s.check(err)
	content, err := io.ReadAll(unpacked)
	s.check(err)
	drop.Write(t, s.dir, "flux.duckdb", content)
	return s, content
}

// TestFormat2KeepsItsLedger opens a database in which the inputs of a golden case were landed, and February and March
// closed. Meter 03 was then corrected, closed again, and corrected again, which was acknowledged. Meter 02 was forgotten.
func TestFormat2KeepsItsLedger(t *testing.T) {
	slow(t)
	s, _ := releasedSite(t, "format2")
	const closings = `select mois, date_cloture, pdl, ref_situation_contractuelle, jour_debut, jour_fin, puissance_souscrite_kva,
		formule_tarifaire_acheminement, grille, classe_temporelle, energie_wh, energie_fournie_wh, qualite from clotures order by all`
	before := s.query(closings)
	if rows := strings.Count(before, "\n"); rows != 8 {
		t.Fatalf("%d rows in clotures", rows)
	}
	input, err := filepath.Abs(filepath.Join("testdata", "golden", "periodes_billed_readings_and_large_sites", "input"))
	s.check(err)
	s.expect(0, "", "run", input)

	s.rows(closings, strings.TrimSuffix(before, "\n"))
	s.rows("select count(*) from mesures_index where pdl = '09550000000002'", "0")
	s.expect(0, `49cf1104 .*\+2.000 kWh .*acknowledged`, "audit")
	s.rows("select pdl, ecart_wh, ecart_ht from regularisations", "09550000000003,2000.000,")
	s.rows("select distinct numero, pdl, motif from clotures where motif is not null order by all",
		"1,09550000000003,self-consumption\n2,09550000000003,self-consumption")
	// 310 kWh for 01, 6,200 for 04 and 8,000 for 05. Those closings have no euros, and gain none.
	s.rows("select poste, sum(quantite)::integer, count(montant_ht) from ecritures where mois = '2026-03-01' group by all order by all",
		"fourniture,14510,0\njours,124,0")
	s.expect(0, "closing 3 takes 1 contract", "month", "2026-03", "--close")
}

// TestFormat1KeepsItsRows opens a database that the release of format 1 wrote, with three
// models, of which one has lost its file, and two datasets.
func TestFormat1KeepsItsRows(t *testing.T) {
	slow(t)
	s, content := releasedSite(t, "format1")

	// The others hold corrected results, or messages.
	queries := strings.Split(strings.TrimSpace(s.query(`
		select format('select {} from {} order by all', string_agg(column_name, ' || ''|'' || ' order by ordinal_position), table_name)
		from (
			select table_name, ordinal_position, 'concat(' || column_name || ')' as column_name from information_schema.columns
			where table_name in ('flux_r64', 'flux_r151', 'flux_r15', 'flux_c15', 'flux_f15_detail', 'releves', 'mesures_index', 'courbes',
				'factures', 'raw_r64', 'raw_ventes', 'compteurs', 'jours', 'retired', 'clients', 'ventes')
				and column_name not in ('precision', '_settings_hash')
		) group by table_name`)), "\n")
	before := map[string]string{}
	for _, query := range queries {
		if before[query] = s.query(query); before[query] == "" {
			t.Errorf("no row in %s", query)
		}
	}
	s.expect(1, "run `flux linearize`", "conso", "--from", "2025-01-01", "--to", "2025-02-01")
	s.expect(0, "R64", "status")

	// An upgrade that fails halfway leaves the file as it was.
	drop.Write(t, s.dir, "odd.duckdb", content)
	odd, err := sql.Open("duckdb", filepath.Join(s.dir, "odd.duckdb"))
	s.check(err)
	_, err = odd.Exec("create table flux_private.closings (n integer)")
	s.check(errors.Join(err, odd.Close()))
	s.expect(1, "upgrading to format 2", "linearize", "--db", "odd.duckdb")
	s.expect(0, "(?m)^ *1$", "query", "select max(version) from flux_private.format, mesures_index", "--db", "odd.duckdb")

	s.expect(0, "", "linearize")
	for query, want := range before {
		if got := s.query(query); got != want {
			t.Errorf("%s\ngot:\n%s\nwant:\n%s", query, got, want)
		}
	}
	if len(before) != 16 {
		t.Errorf("%d tables were compared", len(before))
	}
	s.expect(0, "No table has changed", "linearize")
	s.rows("select count(*) from duckdb_functions() where database_name = current_database()", "0")
}
