package linearize_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"flux/linearize"
)

// forSeeds runs a property on one seed, or on as many as FLUX_TEST_SEEDS says.
func forSeeds(t *testing.T, property func(b bench, seed uint64)) {
	t.Parallel()
	seeds, err := strconv.ParseUint(os.Getenv("FLUX_TEST_SEEDS"), 10, 64)
	if err != nil {
		seeds = 1
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { property(newBench(t), seed) })
	}
}

func (b bench) landAll(deliveries []delivery) {
	b.Helper()
	for _, d := range deliveries {
		b.must(os.WriteFile(filepath.Join(b.drop, d.name), []byte(d.content), 0o600))
	}
	b.land(b.drop)
}

// storedRows leaves out the marks of where a series may resume, which need only be safe.
func (b bench) storedRows(tables ...string) map[string][]string {
	if tables == nil {
		tables = b.lines("select name from flux_private.models where kind <> 'view'")
	}
	rows := map[string][]string{}
	for _, table := range tables {
		rows[table] = b.lines("select t::varchar from (select columns(lambda c: c <> 'resumes') from " + table + ") as t")
	}
	return rows
}

func (b bench) sameRows(got, want map[string][]string) {
	b.Helper()
	for table, rows := range want {
		if slices.Equal(got[table], rows) {
			continue
		}
		only := func(these, others []string) []string {
			lone := slices.DeleteFunc(slices.Clone(these), func(row string) bool { _, found := slices.BinarySearch(others, row); return found })
			return lone[:min(2, len(lone))]
		}
		b.Errorf("%s has %d rows for %d\n got %s\nwant %s", table, len(got[table]), len(rows), only(got[table], rows), only(rows, got[table]))
	}
}

func TestNightsGiveTheRowsOfAFullRun(t *testing.T) {
	forSeeds(t, func(b bench, seed uint64) {
		deliveries, nights := randomPortfolio(seed, 60), []int{25, 26, 45, 46, 70, 1000}
		if testing.Short() {
			nights = []int{45, 46, 1000}
		}
		for _, day := range nights {
			n := slices.IndexFunc(append(deliveries, delivery{day: day}), func(d delivery) bool { return d.day >= day })
			b.landAll(deliveries[:n])
			b.must(b.run(linearize.Options{}).Err())
			deliveries = deliveries[n:]
		}
		nightly := b.storedRows()
		b.must(b.run(linearize.Options{Full: true}).Err())
		b.sameRows(nightly, b.storedRows())
		b.expect("select distinct qualite from consommations where qualite not in ('manquant', 'proraté')", "douteux", "estimé", "incomplet", "réel")
	})
}

func TestNoDayOrEnergyIsLostOrCountedTwice(t *testing.T) {
	forSeeds(t, func(b bench, seed uint64) {
		b.landAll(randomPortfolio(seed, 60))
		b.run(linearize.Options{Select: []string{"periodes", "periodes_par_classe", "consommations", "consommations_jour", "int_coverage"}})
		b.sharesAddUpToTheirIntervals()
		b.eachSuppliedDayIsBilledOnce()
		b.periodsAreSumsOfDays()
	})
}

const wholeConsumption = "select pdl, sum(energie_wh)::bigint from consommations group by pdl"

func (b bench) sharesAddUpToTheirIntervals() {
	for _, call := range []string{"conso(%s, unit := 'day')", "conso(%s, unit := 'month')", "conso_classes(%s)"} {
		b.expect("select pdl, sum(1000 * energie_kwh)::bigint from "+fmt.Sprintf(call, "'2025-02-01', '2025-07-01'")+" group by pdl", b.lines(wholeConsumption)...)
	}
	b.expect("select pdl, debut from consommations qualify lag(fin) over (partition by pdl order by debut, fin) > debut")
}

func (b bench) eachSuppliedDayIsBilledOnce() {
	const days = `with days as (
		select pdl, day::date as day,
			(select list(ref_situation_contractuelle) from periodes p where p.pdl = m.pdl and day >= jour_debut and day < jour_fin) as billed,
			(select list(ref_situation_contractuelle) from contrats c
				where c.pdl = m.pdl and day + interval '23:59' between debut and coalesce(fin, 'infinity')) as supplied
		from (select distinct pdl from consommations) as m, range(date '2025-02-27', date '2025-06-01', interval 1 day) as days(day)
	)`
	b.expect(days + "select * from days where billed is distinct from supplied or len(billed) > 1")
	b.expect(days+"select count(billed) > 3000, count(*) - count(billed) > 200 from days", "true true")
}

func (b bench) periodsAreSumsOfDays() {
	b.expect(`select pdl, sum(energie_wh)::bigint from (
			select pdl, energie_wh from periodes
			union all
			select pdl, energie_wh from consommations_jour where retenue and contrat is null
		) group by pdl`, b.lines(wholeConsumption)...)
	b.expect("select pdl, jour_debut, grille, classe_temporelle, energie_wh from periodes_par_classe", b.lines(`
		select pdl, periode_debut, grille, classe_temporelle, sum(energie_wh) from consommations_jour where contrat is not null group by all`)...)
}
