package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	drop "flux/internal/dev/droptest"
)

func (s site) query(sql string) string {
	s.Helper()
	out, err := s.command("query", sql, "--format", "csv").Output()
	s.check(err)
	_, rows, _ := strings.Cut(string(out), "\n")
	return rows
}

// goldenSite has the inputs of some golden cases in one folder.
func goldenSite(t *testing.T, cases ...string) site {
	s := builtSite(t)
	for _, name := range cases {
		s.check(os.CopyFS(filepath.Join(s.dir, "in", name), os.DirFS(filepath.Join("testdata", "golden", name, "input"))))
	}
	drop.Write(t, s.dir, "flux.yaml", []byte("publish: out\nsources:\n  drop: in\ndatasets:\n  clients: clients*.csv\n"))
	return s
}

// everyRow has the rows of the tables that name a meter, but for invoices.
func (s site) everyRow(where string) string {
	var selects []string
	for table := range strings.FieldsSeq(s.query(`select table_name from information_schema.columns where column_name = 'pdl'
		and table_schema in ('flux_enedis', 'flux_user') and not regexp_matches(table_name, 'facture|flux_f1|anomalies|manquantes|periodes|spine|couts|tarifs')`)) {
		selects = append(selects, "select '"+table+"', t::varchar from "+table+" as t where "+where)
	}
	return s.query(strings.Join(selects, " union all ") + " order by all")
}

func TestForgettingAMeterLeavesTheOthersAsTheyWere(t *testing.T) {
	slow(t)
	s := goldenSite(t, "conso_changes", "r15_corrections", "r17_every_element", "r64_csv", "measures_bad_values", "f15_totals")
	const pdl, name = "09900000000001", "NOMFICTIF"
	drop.Write(t, s.dir, "in/clients.csv", []byte("pdl;nom\n"+pdl+";"+name+"\n09900000000002;AUTRE\n"))
	drop.Write(t, s.dir, "in/"+pdl+"_index.xml", bytes.ReplaceAll(drop.R151(1, "1"), []byte("99000000000001"), []byte(pdl)))
	s.expect(3, "Landed", "run")
	others, invoices := s.everyRow("pdl is distinct from '"+pdl+"' and pdl <> '9900000000001'"), s.query("from lignes_facture order by all")

	s.expect(0, "(?s)R64.*CLIENTS|CLIENTS.*R64", "forget", "--pdl", pdl)
	s.rows("select count(*) from clients", "2")
	s.expect(0, "(?s)Invoices.*stay.*Forgotten", "forget", "--pdl", pdl, "--yes")
	s.check(filepath.WalkDir(s.dir, func(path string, _ os.DirEntry, _ error) error {
		if content, _ := os.ReadFile(path); !strings.Contains(path, "/in/") && (bytes.Contains(content, []byte(name)) || bytes.Contains(content, []byte(pdl))) {
			t.Errorf("%s still has its bytes", path)
		}
		return nil
	}))
	s.rows("select count(*) from 'out/mesures_index.parquet' where pdl = '"+pdl+"'", "0")

	s.check(os.Rename(filepath.Join(s.dir, "in"), filepath.Join(s.dir, "moved")))
	s.expect(0, "", "run", "moved")
	if got := s.everyRow("true"); got != others {
		t.Errorf("got:\n%s\nwant:\n%s", got, others)
	}
	s.rows("from lignes_facture order by all", strings.TrimSuffix(invoices, "\n"))
	s.rows(`select count(*) from (select r::varchar as text from raw_r64 r union all select r::varchar from raw_c15 r
		union all select r::varchar from raw_r15 r union all select a::varchar from archives a) where contains(text, '`+pdl+"')", "0")

	drop.Write(t, s.dir, "moved/later.xml", bytes.ReplaceAll(drop.R151(1, "2000"), []byte("99000000000001"), []byte(pdl)))
	s.expect(0, "Landed 1", "run", "moved")
	s.rows("select valeur from mesures_index where pdl = '"+pdl+"'", "2000.000")
}

func TestAnErasureTakesNothingOfOthersAndIsNeverUndone(t *testing.T) {
	slow(t)
	s := goldenSite(t)
	const erased, unread = "99000000000001", "99000000000002"
	drop.Write(t, s.dir, "in/"+drop.Name(1), drop.Encrypt(drop.Current(), drop.Zip(
		drop.Member{Name: "a.xml", Content: drop.R151(1, "1000")},
		drop.Member{Name: "b.xml", Content: bytes.TrimSuffix(bytes.TrimSpace(drop.R151(2, "2000")), []byte("</R151>"))})))
	drop.Write(t, s.dir, "in/withdrawn.xml", drop.R151(1, "1111"))
	drop.Write(t, s.dir, "in/other.xml", drop.R151(3, "3000"))
	s.setEnv("", drop.Current())
	s.expect(3, "b.xml", "run")
	s.check(os.CopyFS(filepath.Join(s.dir, "before"), os.DirFS(filepath.Join(s.dir, "out"))))
	s.expect(0, "Forgotten", "forget", "withdrawn.xml", "--yes")
	s.expect(0, "Forgotten", "forget", "other.xml", "--yes")
	s.expect(0, "unread in 1 kept archive stays", "forget", "--pdl", erased, "--yes")

	raw, err := s.command("trace", drop.Name(1), "--raw").Output()
	s.check(err)
	kept, err := zip.NewReader(bytes.NewReader(raw), int64(len(raw)))
	s.check(err)
	if len(kept.File) != 1 || kept.File[0].Name != "b.xml" {
		t.Errorf("the kept archive has %d members, and should have that of %s alone", len(kept.File), unread)
	}

	// As if it had been killed before it published.
	s.check(errors.Join(os.RemoveAll(filepath.Join(s.dir, "out")), os.Rename(filepath.Join(s.dir, "before"), filepath.Join(s.dir, "out"))))
	s.expect(0, "Nothing to forget", "forget", "--pdl", erased, "--yes")
	s.rows("select count(*) from 'out/mesures_index.parquet'", "0")

	s.expect(3, "withdrawn.xml is not restored", "run", "in/withdrawn.xml", "in/other.xml", "in/"+drop.Name(1))
	s.rows("select pdl from mesures_index", "99000000000003")
}
