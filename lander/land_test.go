package lander_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"flux/internal/catalog"
	drop "flux/internal/dev/droptest"
	"flux/internal/dev/sftptest"
	"flux/internal/fault"
	"flux/internal/secret"
	"flux/internal/settings"
	"flux/internal/store"
	"flux/lander"
)

// depot is a drop folder and a database to land it in.
type depot struct {
	*testing.T
	dir  string
	db   *store.DB
	opts lander.Options
}

func newDepot(t *testing.T) *depot {
	t.Parallel()
	d := &depot{T: t, dir: t.TempDir(), db: newTarget(t)}
	d.opts.Sources = []settings.Source{{Name: d.dir, URL: d.dir, Keys: []settings.Key{drop.Legacy(), drop.Current()}}}
	return d
}

func (d *depot) put(name string, content []byte) { drop.Write(d, d.dir, name, content) }

func (d *depot) putDays(days ...int) {
	for _, day := range days {
		d.put(drop.Name(day), drop.Archive(day))
	}
}

// land runs once with some options changed, and checks the counts that are not zero.
func (d *depot) land(want string, change ...func(*lander.Options)) lander.Report {
	d.Helper()
	opts := d.opts
	for _, apply := range change {
		apply(&opts)
	}
	report, err := lander.Land(d.Context(), d.db, opts)
	must(d.T, err)
	var archives, documents, duplicates int
	for _, c := range report.Flux {
		archives, documents, duplicates = archives+c.Archives, documents+c.Documents, duplicates+c.Duplicates
	}
	var got []string
	names := []string{"archives", "documents", "duplicates", "unchanged", "unselected", "rejected", "ignored", "unknown"}
	for i, n := range []int{archives, documents, duplicates, report.Unchanged, report.NotSelected, len(report.Rejected), len(report.Ignored), len(report.Unknown)} {
		if n > 0 {
			got = append(got, fmt.Sprintf("%s=%d", names[i], n))
		}
	}
	if strings.Join(got, " ") != want {
		d.Fatalf("got %q, want %q\n%+v", got, want, report)
	}
	return report
}

func (d *depot) want(query string, want ...string) {
	d.Helper()
	wantColumn(d.T, d.db, query, want...)
}

const statuses = "select status || '=' || count(*) from flux_private.archives group by status order by 1"

func TestWorkIsTheListingMinusTheLedger(t *testing.T) {
	d := newDepot(t)
	d.putDays(1, 3)
	d.land("archives=2 documents=2")
	d.land("unchanged=2")

	d.putDays(2) // late, and as old as the others
	must(t, os.Remove(filepath.Join(d.dir, drop.Name(1))), os.Chtimes(filepath.Join(d.dir, drop.Name(3)), time.Now(), time.Now()))
	d.land("archives=2 documents=1 duplicates=1")
	d.land("unchanged=2")
	d.want("select file_name from raw_r151 order by 1", "day1.xml", "day2.xml", "day3.xml")
	d.want("select count(*)::varchar from flux_private.deliveries", "3")
	d.want(statuses, "landed=3")
	d.want("select name from flux_private.parts", "part_r151_00001")
	d.want("select count(*)::varchar from flux_private.elements where path = 'PRM/Id_PRM'", "1")
}

func TestOneSuccessHidesNoFailure(t *testing.T) {
	d := newDepot(t)
	rotated := settings.Key{Label: "rotated", Key: secret.New(strings.Repeat("7", 32))}
	d.putDays(1)
	for day := 2; day <= 100; day++ {
		d.put(drop.Name(day), drop.Encrypt(rotated, drop.Zip(drop.Member{Name: "a.xml", Content: drop.R151(day, "1")})))
	}
	err := d.land("archives=1 documents=1 rejected=99").Err()
	want := "99 archives rejected (first published 2025-01-02, last 2025-04-10): no key decrypts it (tried legacy, current)\n  " + drop.Name(2)
	if fault.ExitCode(err) != 3 || !strings.HasPrefix(err.Error(), want) || !strings.HasSuffix(err.Error(), "and 79 more, which --json lists") {
		t.Errorf("got %v", err)
	}
	d.land("unchanged=1 rejected=99")
	d.want(statuses, "landed=1", "rejected=99")

	d.opts.Sources[0].Keys = append(d.opts.Sources[0].Keys, rotated)
	must(t, d.land("archives=99 documents=99 unchanged=1").Err())
	d.want(statuses, "landed=100")
}

func TestASoundMemberLandsBesideABadOne(t *testing.T) {
	d := newDepot(t)
	for day, second := range [][]byte{drop.R151(2, "2")[:200], nil, []byte("\x00\x01\x02 junk"), []byte("<R151><A>" + strings.Repeat("<B>", 200))} {
		d.put(drop.Name(day+1), drop.Zip(drop.Member{Name: "1.xml", Content: drop.R151(1, "1")}, drop.Member{Name: "2.xml", Content: second}))
	}
	for _, reject := range d.land("documents=1 rejected=4").Rejected {
		if reject.Member != "2.xml" {
			t.Errorf("the member is not named: %+v", reject)
		}
	}
	d.want("select file_name from raw_r151", "1.xml")
	d.land("rejected=4")
}

func TestKnownNameWithNoDocumentIsRejected(t *testing.T) {
	d := newDepot(t)
	d.put(drop.Name(1), drop.Zip())
	d.put(drop.Name(2), []byte("<html><body>502 Bad Gateway</body></html>"))
	d.put(drop.Name(3), []byte("not a zip"))
	d.put(drop.Name(4), make([]byte, 4096))
	d.put("download.zip", []byte("not a zip"))
	d.land("rejected=5")
}

func TestRedeliveryKeepsTheEarliestNames(t *testing.T) {
	d := newDepot(t)
	const row = "select concat_ws(' ', file_name, _source_zip, _published_at::date, _change) from flux_private.part_r151_00001"
	document := drop.R151(1, "1")
	d.put(drop.Name(5), drop.Sealed("fifth.xml", document))
	d.put(drop.Name(6), drop.Sealed("sixth.xml", document))
	d.land("archives=2 documents=1 duplicates=1")
	d.want(row, "fifth.xml "+drop.Name(5)+" 2025-01-05 1")

	d.put(drop.Name(2), drop.Encrypt(drop.Legacy(), drop.Zip(drop.Member{Name: "second.xml", Content: document})))
	d.land("archives=1 duplicates=1 unchanged=2")
	d.want(row, "second.xml "+drop.Name(2)+" 2025-01-02 2")
	d.want("select change::varchar from flux_private.parts", "2")
	d.want("select concat_ws(' ', file_name, first_rank, last_rank) from flux_private.documents", "second.xml 1 3")
}

func TestSameNameWithOtherContentKeepsBoth(t *testing.T) {
	d := newDepot(t)
	d.put("a/"+drop.Name(1), drop.Sealed("x.xml", drop.R151(1, "1")))
	d.put("b/"+drop.Name(1), drop.Sealed("x.xml", drop.R151(1, "2")))
	d.land("archives=2 documents=2")
	d.put("a/"+drop.Name(1), drop.Sealed("x.xml", drop.R151(1, "3141592653589793238462643383279502884197")))
	d.land("archives=1 documents=1 unchanged=1")

	d.put("a/"+drop.Name(1), drop.Archive(1)[:100]) // what landed from here before excuses nothing
	d.land("unchanged=1 rejected=1")
	d.want("select count(*)::varchar from raw_r151", "3")
}

func TestGoodCopyFromElsewhereEndsAReject(t *testing.T) {
	d := newDepot(t)
	d.put(drop.Name(1), drop.Archive(1)[:100])
	d.land("rejected=1")
	portal := t.TempDir()
	drop.Write(t, portal, drop.Name(1), drop.R151(1, "1"))
	d.land("archives=1 documents=1", func(o *lander.Options) { o.Sources = []settings.Source{{URL: portal}} })
	d.want(statuses, "landed=1")
	must(t, d.land("ignored=1").Err())
}

func TestIgnore(t *testing.T) {
	d := newDepot(t)
	d.put(drop.Name(1), drop.Archive(1)[:100])
	d.put(drop.Name(2), nil)
	d.land("rejected=1 ignored=1", func(o *lander.Options) { o.Ignore = []string{drop.Name(2)} }) // before it was ever met
	d.land("ignored=2", func(o *lander.Options) { o.Ignore = []string{filepath.Join(d.dir, drop.Name(1))} })
	d.put(drop.Name(1), drop.Archive(1)[:120]) // other bytes, still bad
	d.land("ignored=2")
	d.land("rejected=1 ignored=1", func(o *lander.Options) { o.Unignore = []string{drop.Name(1)} })
	d.putDays(2)
	d.land("archives=1 documents=1 rejected=1")
	d.want(statuses, "landed=1", "rejected=1")

	for _, typo := range []lander.Options{{Ignore: []string{"typo.zip"}}, {Unignore: []string{drop.Name(1)}}} {
		if _, err := lander.Land(t.Context(), d.db, typo); fault.ExitCode(err) != 2 {
			t.Errorf("%+v: got %v", typo, err)
		}
	}
}

func TestUnknownFilesAreListedAndLookedAtAgain(t *testing.T) {
	d := newDepot(t)
	picture := drop.Encrypt(settings.Key{Key: secret.New(strings.Repeat("0", 16))}, make([]byte, 500))
	d.put(drop.Name(1), drop.Zip(drop.Member{Name: "a.xml", Content: drop.R151(1, "1")},
		drop.Member{Name: "logo.jpg", Content: picture}, drop.Member{Name: "__MACOSX/._a.xml", Content: []byte{0}},
		drop.Member{Name: "clients_2.csv", Content: []byte("nom;ville\nb;y\n")}))
	d.put("ENEDIS_X14_17XTEST_00001_20250101030000.zip", drop.Sealed("x14.xml", []byte("<X14><A>1</A></X14>")))
	d.put("ENEDIS_LTE01_17XTEST_20250101030000.zip", picture)
	d.put("ENEDIS_R66_CR_P_PMax_M1_20250101030000.json", []byte(`{"header": {"codeFlux": "R66"}}`))
	d.put("ERDF_R151_17XTEST_svc.xml", []byte("<service/>"))
	d.put(drop.Name(2)+".pgp", picture)
	d.put(drop.Name(3)+".filepart", drop.Archive(3)[:100])
	d.put(".DS_Store", []byte{0, 1})
	d.put("README", []byte("Files are kept for 90 days.\n"))
	d.put("other.duckdb", nil)
	d.put("clients_1.csv", []byte("nom;ville\na;x\n"))
	d.put("renamed", drop.Archive(4))
	keys := d.opts.Sources[0].Keys
	d.opts.Sources[0].Keys = nil
	must(t, d.land("archives=1 documents=1 unknown=14").Err())
	d.land("unchanged=1 unknown=11")

	d.opts.Sources[0].Keys = keys
	d.land("archives=2 documents=1 duplicates=1 unknown=13")

	var err error
	d.opts.Catalog, err = catalog.Builtin().With(catalog.Entry{Family: "clients", Pattern: "clients_*.csv"})
	must(t, err)
	d.land("archives=2 documents=2 duplicates=1 unchanged=1 unknown=11")
	d.want("select file_name from raw_clients order by 1", "clients_1.csv", "clients_2.csv")
}

func TestSelection(t *testing.T) {
	d := newDepot(t)
	d.putDays(1, 2, 3)
	d.put("ENEDIS_R64B_Q_INDEX_M01_GRD-F1_00001_20250102020000.zip", drop.Sealed("x.json", []byte(`{"header": {"codeFlux": "R64B"}, "mesures": []}`)))
	d.put("unnamed.xml", drop.R151(9, "9"))
	second := func(o *lander.Options) {
		o.Since = time.Date(2025, 1, 2, 0, 0, 0, 0, catalog.Paris())
		o.Until = o.Since.AddDate(0, 0, 1)
	}
	if r := d.land("archives=3 unselected=2", second, func(o *lander.Options) { o.DryRun = true }); len(r.Pending) != 3 {
		t.Errorf("pending: %q", r.Pending)
	}
	d.want(statuses)
	d.land("archives=1 documents=1 unselected=4", second, func(o *lander.Options) { o.Flux = []string{"r151"} })
	d.land("archives=1 documents=1 unchanged=1 unselected=3", func(o *lander.Options) { o.Flux = []string{"R64"} })
	d.land("archives=1 documents=1 unselected=4", func(o *lander.Options) { o.Only = []string{filepath.Join(d.dir, drop.Name(3))} })
	d.land("archives=2 documents=2 unchanged=3")
	d.want("select _flux_type from raw_r64", "R64B")
}

func TestArchiveToMovesOnlyWhatLanded(t *testing.T) {
	d := newDepot(t)
	d.putDays(1)
	d.land("archives=1 documents=1") // as if killed before the move
	d.putDays(2)
	d.put(drop.Name(3), nil)
	d.opts.Sources[0].ArchiveTo = filepath.Join(d.dir, "done")
	d.land("archives=2 documents=1 duplicates=1 rejected=1")
	d.land("rejected=1")
	if moved, _ := filepath.Glob(filepath.Join(d.dir, "done", "*.zip")); len(moved) != 2 {
		t.Errorf("moved %q", moved)
	}
}

func TestLargeDocumentSpansPartsAndOrphansGo(t *testing.T) {
	d := newDepot(t)
	must(t, store.Exec(t.Context(), d.db, "create table flux_private.part_r151_00009 (content json)"))
	entry := "<PRM><Id_PRM>" + strings.Repeat("9", 10_000) + "</Id_PRM></PRM>"
	d.put(drop.Name(1), drop.Sealed("big.xml", []byte("<R151>"+strings.Repeat(entry, 3000)+"</R151>")))
	d.land("archives=1 documents=1")
	d.want("select table_name from duckdb_tables() where starts_with(table_name, 'part_') order by 1", "part_r151_00001", "part_r151_00002")
	d.want(fmt.Sprintf("select name from flux_private.parts where bytes > %d", store.PartBytes))
	d.want(`select concat_ws(' ', sum(n), bool_and(_first_position = before + 1)) from (
		select _first_position, json_array_length(content, '$.PRM') as n, sum(n) over (order by _slice) - n as before from raw_r151)`, "3000 true")
}

func TestAnyOrderAndBatchingLandsTheSame(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			d := newDepot(t)
			random := rand.New(rand.NewPCG(seed, 0))
			for batch := range slices.Chunk(random.Perm(9), 1+random.IntN(5)) {
				for _, i := range batch {
					d.put(drop.Name(i+1), drop.Sealed(fmt.Sprintf("%d.xml", i+1), drop.R151(i%3, "1")))
				}
				_, err := lander.Land(t.Context(), d.db, d.opts)
				must(t, err)
			}
			d.want(`select concat_ws(' ', r.file_name, day(_published_at), first_rank, last_rank)
				from raw_r151 r join flux_private.documents using (_document_id) order by 1`, "1.xml 1 1 7", "2.xml 2 2 8", "3.xml 3 3 9")
		})
	}
}

func TestOverSFTP(t *testing.T) {
	d := newDepot(t)
	for day := 1; day <= 40; day++ {
		d.put(fmt.Sprintf("%d/%s", day%4, drop.Name(day)), drop.Archive(day))
	}
	server := sftptest.Start(t, d.dir, sftptest.Options{Forbidden: "0"})
	from := server.Source()
	from.Keys, from.Concurrency = d.opts.Sources[0].Keys, 3
	d.opts.Sources[0] = from
	d.land("archives=30 documents=30 rejected=1")
	if connections, open := server.Connections.Load(), server.MostOpen.Load(); connections != 1 || open > 3 {
		t.Errorf("%d connections, and %d files open at once", connections, open)
	}
	d.land("unchanged=30 rejected=1")
	d.want("select location from flux_private.archives where status = 'rejected'", from.URL+"0")
}

func TestFailedSourceLeavesTheOthersToLand(t *testing.T) {
	d := newDepot(t)
	d.putDays(1)
	down := sftptest.Start(t, d.dir, sftptest.Options{}).Source()
	down.Password = secret.New("wrong")
	d.opts.Sources = slices.Insert(d.opts.Sources, 0, down)
	if report, err := lander.Land(t.Context(), d.db, d.opts); fault.ExitCode(err) != 1 || len(report.Flux) != 1 {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestFolderThatWasUnreadableIsNoLongerRejected(t *testing.T) {
	d := newDepot(t)
	link := filepath.Join(d.dir, "link")
	if err := os.Symlink("nowhere", link); err != nil {
		t.Skip(err)
	}
	d.land("rejected=1")
	must(t, os.Remove(link))
	d.put("link/"+drop.Name(1), drop.Archive(1))
	d.land("archives=1 documents=1")
	d.want(statuses, "landed=1")
}
