package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	drop "flux/internal/dev/droptest"
	"flux/internal/dev/sftptest"
	"flux/internal/settings"
)

func (s site) setEnv(lines string, keys ...settings.Key) {
	for _, key := range keys {
		lines += fmt.Sprintf("\nAES__TROUSSEAU__%s__KEY=%X", key.Label, key.Key.Reveal())
		if key.IV.IsSet() {
			lines += fmt.Sprintf("\nAES__TROUSSEAU__%s__IV=%x", key.Label, key.IV.Reveal())
		}
	}
	drop.Write(s, s.dir, ".env", []byte(lines+"\n"))
}

// TestNothingIsLost puts every mishap in one drop, a meter for each, then mends them.
func TestNothingIsLost(t *testing.T) {
	slow(t)
	s := builtSite(t)
	put := func(day int, content []byte) { drop.Write(t, filepath.Join(s.dir, "drop"), drop.Name(day), content) }
	document := func(day int) []byte { return drop.R151(day, fmt.Sprint(day*1000)) }
	zipped := func(day int) []byte { return drop.Zip(drop.Member{Name: "a.xml", Content: document(day)}) }

	// Day 1 comes late.
	put(2, drop.Encrypt(drop.Legacy(), zipped(2))) // its key is not set yet
	put(3, drop.Archive(3)[:300])
	put(4, nil)
	put(5, drop.Flip(drop.Archive(5), 150))
	put(6, drop.Sealed("a.xml", document(6)[:250]))
	put(7, drop.Sealed("a.XML", bytes.Replace(document(7), []byte("<R151>"), []byte(`<R151 xmlns="http://example.com/r151">`), 1)))
	put(8, drop.Sealed("a.xml", append([]byte("\xef\xbb\xbf"), document(8)...)))
	put(9, drop.Sealed("a.xml", []byte(`<?xml version="1.0" encoding="ISO-8859-1"?>`+strings.ReplaceAll(string(document(9)), "é", "\xe9"))))
	put(10, zipped(10))
	put(11, drop.Sealed("a.xml", document(10)))     // again
	put(12, drop.Sealed("other.xml", document(10))) // and under a new name
	put(13, drop.Sealed("bad_value.xml", drop.R151(13, "12x")))
	drop.Write(t, s.dir, "drop/ENEDIS_R64_P_INDEX_M1_00001_20250101060000.zip", drop.Sealed("lower.json", []byte(`{"header": {"codeFlux": "R64"}, "mesures": []}`)))
	drop.Write(t, s.dir, "drop/ENEDIS_R64_P_INDEX_M2_00001_20250102060000.zip", drop.Sealed("table.csv", []byte(
		"Identifiant PRM;Date de début;Date de fin;Grandeur physique;Grandeur métier;Etape métier;Unité;Horodate;Contexte de relève;Type de relève;Motif de relève;Grille;Identifiant calendrier;Libellé calendrier;Identifiant classe temporelle;Libellé classe temporelle;Cadran;Valeur;Indice de vraisemblance\n")))

	s.setEnv("", drop.Current())
	causes := "(?s)"
	for i, cause := range []string{"no key decrypts it", "truncated", "empty file", "day5.xml: damaged zip", "a.xml: line"} {
		causes += regexp.QuoteMeta(drop.Name(i+2)+": "+cause) + ".*"
	}
	s.expect(3, causes+"bad_value.xml", "run", "drop")
	s.expect(3, causes, "land", "drop")

	s.setEnv("", drop.Current(), drop.Legacy())
	for _, day := range []int{1, 3, 4, 5, 6} {
		put(day, drop.Archive(day))
	}
	s.expect(0, "Landed 6 archives; 9 already landed", "run", "drop")
	s.rows("select string_agg(pdl[-2:] || '=' || coalesce(index_base_kwh::varchar, 'null'), ' ' order by pdl) from flux_r151",
		"01=1 02=2 03=3 04=4 05=5 06=6 07=7 08=8 09=9 10=10 13=null")
	s.rows("select distinct content->>'$.En_Tete_Flux[0].Libelle_Flux' from raw_r151", "Relevés")
	s.rows("select file_name from raw_r64 order by 1", "lower.json\ntable.csv")
	s.rows("select distinct status from flux_private.archives", "landed")
}

func TestDoctorTriesTheNewestArchive(t *testing.T) {
	slow(t)
	s := site{T: t, dir: t.TempDir()}
	remote := t.TempDir()
	drop.Write(t, remote, "z/"+drop.Name(1), drop.Encrypt(drop.Legacy(), drop.R151(1, "1")))
	drop.Write(t, remote, "a/"+drop.Name(2), drop.Archive(2))
	server := sftptest.Start(t, remote, sftptest.Options{})
	login := func(password string) string {
		return fmt.Sprintf("SFTP__URL='sftp://%s:%s@%s/'\nSFTP__KNOWN_HOSTS='%s'", sftptest.User, password, server.Address, server.KnownHosts)
	}

	s.expect(2, "no source", "doctor")
	s.setEnv(login("wrong"), drop.Legacy())
	s.expect(4, "FAIL .*authentication failed", "doctor")
	s.setEnv(login(sftptest.Password), drop.Legacy())
	s.expect(4, "FAIL  R151: "+drop.Name(2)+`: no key decrypts it \(tried legacy\)\n +hint: `, "doctor")
	s.setEnv(login(sftptest.Password), drop.Legacy(), drop.Current())
	out, err := s.command("doctor", "--json").Output()
	s.check(err)
	var checks []struct {
		Check, Detail string
		OK            bool
	}
	s.check(json.Unmarshal(out, &checks))
	if len(checks) != 4 || !checks[3].OK || checks[3].Detail != drop.Name(2)+" opens with key current" {
		t.Errorf("got %s", out)
	}
	if _, err := os.Stat(filepath.Join(s.dir, "flux.duckdb")); err == nil {
		t.Error("doctor created a database")
	}

	landed, err := s.command("land").CombinedOutput()
	s.check(err)
	s.rows("select count(*) from raw_r151", "2")
	database, err := os.ReadFile(filepath.Join(s.dir, "flux.duckdb"))
	s.check(err)
	if bytes.Contains(bytes.Join([][]byte{out, landed, database}, nil), []byte("s3cr")) {
		t.Error("the password was printed or stored")
	}
}

func TestAnArchiveThatCannotBeReadYetLandsFromTheDatabase(t *testing.T) {
	slow(t)
	s := site{T: t, dir: t.TempDir()}
	drop.Write(t, s.dir, "drop/"+drop.Name(1), drop.Archive(1))
	drop.Write(t, s.dir, "drop/holidays.zip", drop.Archive(2))
	s.expect(3, "no key", "land", "drop")
	s.rows("select name from archives where kept is not null", drop.Name(1))
	s.check(errors.Join(os.RemoveAll(filepath.Join(s.dir, "drop")), os.Mkdir(filepath.Join(s.dir, "drop"), 0o700)))
	if raw, err := s.command("trace", drop.Name(1), "--raw").Output(); err != nil || !bytes.Equal(raw, drop.Archive(1)) {
		t.Errorf("trace --raw gave %d bytes, %v", len(raw), err)
	}
	s.setEnv("", drop.Current())
	s.expect(0, "Landed 1", "land", "drop")
	s.rows("select (select count(*) from raw_r151), count(*) from flux_private.part__kept_00001", "1,0")
}

func TestACopyReadDuringItsUploadGivesWayToTheWhole(t *testing.T) {
	slow(t)
	s := builtSite(t)
	const whole = "Identifiant PRM;Grandeur physique;Grandeur métier;Unité;Date;Valeur\n09900000000001;EA;CONS;Wh;2025-03-01;"
	for _, value := range []string{"39", "3902\n"} {
		drop.Write(t, s.dir, "in/a.csv", []byte(whole+value))
		s.expect(0, "", "run", "in")
	}
	s.rows("select valeur from energies", "3902.000")
	drop.Write(t, s.dir, "in/a.csv", []byte(whole+"5000\n")) // the same size, and the same time
	s.expect(0, "Landed 1", "land", "in")
}

func TestOneMetersCurveIsSlicedWithoutLoss(t *testing.T) {
	slow(t)
	s := builtSite(t)
	var points, curves []string
	for i, at := 1, time.Date(2025, 4, 1, 0, 0, 0, 0, time.UTC); i <= 50_000; i, at = i+1, at.Add(5*time.Minute) {
		points = append(points, fmt.Sprintf(`{"v":"%d","d":"%s","p":"PT5M","n":"R","note":"%0140d"}`, i, at.Format(time.DateTime), 0))
	}
	for _, quantity := range []string{"PA", "PRI", "PRC", "E"} { // the unit comes after the points
		curves = append(curves, `{"grandeurMetier":"CONS","grandeurPhysique":"`+quantity+`","points":[`+strings.Join(points, ",")+`],"unite":"W"}`)
	}
	drop.Write(t, s.dir, "a.json", []byte(`{"header":{"codeFlux":"R63"},"mesures":[{"grandeur":[`+strings.Join(curves, ",")+`],"idPrm":"09900000000001"}]}`))
	s.expect(0, "", "run", "a.json")
	s.rows("select count(*), sum(valeur)::bigint, (select count(*) > 4 from raw_r63) from courbes", "200000,5000100000,true")
}
