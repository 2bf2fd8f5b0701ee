package report

import (
	"errors"
	"html"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"flux/internal/demo"
	"flux/internal/fault"
)

func TestReport(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a portfolio, and starts Chromium")
	}
	f := newFixture(t)
	t.Run("nothing", f.testNothing)
	t.Run("town", f.testTown)
	f.addSupplier(t)
	t.Run("supplier", f.testSupplier)
	t.Run("customer", f.testCustomer)
	t.Run("other holder", f.testOtherHolder)
	t.Run("browser", f.testBrowser)
}

func (f fixture) testNothing(t *testing.T) {
	page := f.page(t, Scope{})
	wantSections(t, page, "")
	wantAll(t, page, "No measure has landed yet")
	if err := Write(t.Context(), f.db, f.known, Scope{PDL: demo.FirstPDL()}, io.Discard); fault.ExitCode(err) != int(fault.Usage) {
		t.Errorf("an unknown meter gives %v", err)
	}
}

// testTown has only downloads, made long after their days.
func (f fixture) testTown(t *testing.T) {
	const school, pool, shed = "09990000000001", "09990000000002", "09990000000003"
	year2023, year2022 := span{paris(2023, 1, 1), paris(2024, 1, 1)}, span{paris(2022, 1, 1), paris(2023, 1, 1)}
	f.run(t, t.TempDir(), map[string]string{
		"school_2022.csv":   dailyFile(school, year2022, 10),
		"school_2023.csv":   dailyFile(school, year2023, 12),
		"school_conso.json": curveFile(school, paris(2023, 12, 5), slices.Repeat([]int{500}, 48)...),
		"school_peaks.csv":  peaksFile(school, paris(2023, 11, 29), 4000, 9500, 3000),
		"pool_2022.csv":     dailyFile(pool, span{paris(2022, 11, 21), year2022.to}, 96),
		"pool_2023.csv":     dailyFile(pool, year2023, 48),
		"ENEDIS_C68_P_ITC_M0000001_00001_20250210090000.csv": "PRM;Commune;Segment;Formule tarifaire acheminement;Puissance souscrite\n" +
			school + ";Ys;C5;BTINFCU4;9 kVA\n" + shed + ";Ys;C5;BTINFCU4;3 kVA\n",
	})

	page := f.page(t, Scope{})
	wantSections(t, page, "consumption curve ranking")
	wantAll(t, page,
		"From 1 Dec 2022 (included) to 1 Jan 2024 (excluded)",
		// The pool has 41 days of 2022, so only its December is compared.
		"1|"+pool+"||17 520|80.0%|measured|3 936, in part|-50.0%|1|||",
		"2|"+school+"|Ys|4 380|20.0%|measured|3 650|+20.0%|12|9.50 kW|9 kVA|",
		"3|"+shed+"|Ys|||missing|||||3 kVA|",
		"like for like|-11.4%", // 4380 + 31 × 48 against 3650 + 31 × 96
		"covers 20.0% of the energy")
	wantNone(t, page, `\d,\d`)

	page = f.page(t, Scope{PDL: school})
	wantSections(t, page, "consumption months peaks curve")
	wantAll(t, page, "Subscribed power|9 kVA", "above the subscribed power",
		"November 2023|360|measured|300|9.50 kW|30 Nov 2023|9 kVA|", "December 2023|372|measured|310|3.00 kW|1 Dec 2023|9 kVA|")
	wantAll(t, f.page(t, Scope{PDL: shed, Language: "fr"}), "Puissance souscrite|3 kVA")
}

// handedOver goes from the contract C to D on 29 March 2026 at 14:00.
const handedOver = "09560000000002"

func (f fixture) addSupplier(t *testing.T) {
	// The tenth R151 is lost and the twentieth is damaged.
	drop := t.TempDir()
	check(t, demo.WriteDrop(t.Context(), drop, demo.Options{Meters: 8, Days: 35}))
	r151, err := filepath.Glob(filepath.Join(drop, "*", "*_R151_*"))
	check(t, err)
	check(t, errors.Join(os.Remove(r151[9]), os.Truncate(r151[19], 64)))
	files := map[string]string{
		"handover_conso.json": curveFile(handedOver, paris(2026, 3, 29).Add(12*time.Hour), 5000, 5000, 1000, 1000), // from 13:00
		"handover_peaks.csv":  peaksFile(handedOver, paris(2026, 3, 28), 5100, 5200, 1300),
		"ENEDIS_C68_P_ITC_M0000002_00001_20260402090000.csv": "PRM;Segment;Formule tarifaire acheminement;Puissance souscrite\n" +
			handedOver + ";C5;BTINFCU4;30 kVA\n",
	}
	addGoldenInput(t, files, "periodes_billed_readings_and_large_sites", "0955")
	addGoldenInput(t, files, "periodes_moves_and_changes", "0956")
	f.run(t, drop, files)
}

func (f fixture) testSupplier(t *testing.T) {
	page := f.page(t, Scope{})
	wantAll(t, page, "00010 has not landed", "1 rejected, 0 landed", "R151|00020|")

	// March is the last month that has ended, and a supplied share that it lacks leaves a period without its excise.
	wantAll(t, page, "Excise, Mar 2026, in part|", "09550000000003|C|1 Mar 2026|1 Apr 2026|self-consumption|")
	wantNone(t, page, `\d,\d`)
	// February has 14 days at 6 kVA, and 140 kWh. The network costs 14 × (16.80 + 22 + 6 × 10.11) / 365 and
	// 140 × 0.0749, the CTA 15 % of the first, and the excise 0.140 × 30.85.
	wantAll(t, f.page(t, Scope{To: paris(2026, 3, 1)}), "Network, Feb 2026|14.30 €", "CTA, Feb 2026|0.57 €", "Excise, Feb 2026|4.32 €",
		"February 2026|1 of 1|3.81|10.49|0.57|4.32|", "Meters on 28 Feb 2026|1")

	var wh float64
	check(t, f.db.QueryRowContext(t.Context(), `select (max(valeur) - min(valeur))::double from mesures_index
		where pdl = ? and grille = 'totalisateur' and grandeur_metier = 'CONS' and source = 'flux_R64'`, demo.FirstPDL()).Scan(&wh))
	wantAll(t, f.page(t, Scope{PDL: demo.FirstPDL()}), "Consumption|"+plainSpaces.Replace(newLocale("en").number(wh/1000, 0))+" kWh")
}

func (f fixture) testCustomer(t *testing.T) {
	// It is read on 15 February, 15 March, and when it leaves on 1 April at 11:00.
	readInMidMonth := Scope{Contract: "A", PDL: "09550000000001"}
	page := f.page(t, readInMidMonth)
	wantAll(t, page, "Du 15 février 2026 au 31 mars 2026 inclus", "Consommation|450 kWh",
		"février 2026, du 15 au 28|140|au prorata|", "mars 2026|310|au prorata|",
		"01/03/2026|31/03/2026|heures pleines, saison haute|||1 450|01/04/2026|310|au prorata|",
		"15/02/2026|14/03/2026|heures pleines, saison haute|1 000|15/02/2026|1 280|15/03/2026|280|mesurée|",
		"01/04/2026|résiliation|")
	wantNone(t, page, `HPH|BTINF|\bMES\b|\bRES\b|proraté|[0-9a-f]{11}[a-f]|Document`)
	if !strings.Contains(page, `<html lang="fr">`) {
		t.Error("the page does not say that it is in French")
	}
	readInMidMonth.Language = "en"
	wantAll(t, f.page(t, readInMidMonth), "From 15 Feb 2026 to 31 Mar 2026 inclusive", "|1 280|15 Mar 2026|280|measured|")

	// The old meter counted 90 kWh, then 4 on the morning of the 10th.
	wantAll(t, f.page(t, Scope{Contract: "F", To: paris(2026, 3, 10)}), "Consommation|94 kWh")
	// The supplier's grid is billed, and not the distributor's HPH.
	wantAll(t, f.page(t, Scope{Contract: "G"}), "10/03/2026|31/03/2026|heures creuses|0,000|")
	wantNone(t, f.page(t, Scope{Contract: "G"}), "saison haute")
	wantAll(t, f.page(t, Scope{Contract: "B", PDL: "09550000000002"}), "Consommé|Fourni|", "|310|200|")
}

func (f fixture) testOtherHolder(t *testing.T) {
	allYear := func(contract string) Scope {
		return Scope{Contract: contract, PDL: handedOver, From: paris(2026, 1, 1), To: paris(2027, 1, 1)}
	}
	leaving := f.page(t, allYear("C"))
	wantSections(t, leaving, "consumption months peaks indexes contract")
	wantAll(t, leaving, "au 28 mars 2026 inclus", "mars 2026, du 1er au 28|280|mesurée|5,10 kW|28/03/2026|6 kVA|")
	wantNone(t, leaving, `5,20|1,30|30/03`)

	coming := f.page(t, allYear("D"))
	wantAll(t, coming, "Du 29 mars 2026", "mars 2026, du 29 au 31|30|mesurée|1,30 kW|30/03/2026|")
	wantNone(t, coming, `5,10|5,20|28/03`)
	_, curve, _ := strings.Cut(coming, `<section id="curve">`)
	wantAll(t, curve, "kW\n0\n0,2\n0,4\n0,6\n0,8\n1\n29 mars")                            // its axis does not reach the 5 kW of before 14:00
	wantAll(t, f.page(t, Scope{Contract: "D"}), "Du 29 mars 2026 au 31 mars 2026 inclus") // it is open, and April has no measure

	f.exec(t, "update contrats set puissance_souscrite_kva = null where pdl = ?", handedOver)
	wantNone(t, f.page(t, allYear("C")), "30 kVA")

	// Were February another's, the readings of 15 February and 15 March would tell what they used.
	f.exec(t, "update int_billed set contrat = 'Z' where pdl = '09550000000001' and mois = '2026-02-01'")
	wantSections(t, f.page(t, Scope{Contract: "A", PDL: "09550000000001"}), "consumption months indexes contract")
}

func (f fixture) testBrowser(t *testing.T) {
	const markup = `<img src="/leak"><script>alert(1)</script>%s`
	f.exec(t, "update contrats set formule_tarifaire_acheminement = ?", markup)
	meter, customer := f.page(t, Scope{PDL: demo.FirstPDL()}), f.page(t, Scope{Contract: "700000001"})
	if !strings.Contains(meter, html.EscapeString(markup)) || !strings.Contains(customer, html.EscapeString(markup)) {
		t.Error("data is not kept as text")
	}
	seen := inChromium(t, f.page(t, Scope{}), meter, customer)
	ofMeter := []string{"consumption", "curve", "peaks"}
	for i, charts := range [][]string{{"deliveries", "meters", "consumption", "curve"}, ofMeter, ofMeter} {
		for _, id := range charts {
			if seen[i].Marks[id] == 0 {
				t.Errorf("page %d: nothing is drawn in #%s", i, id)
			}
		}
		if len(seen[i].Problems) > 0 {
			t.Errorf("page %d: %q", i, seen[i].Problems)
		}
	}
}
