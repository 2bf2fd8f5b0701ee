package linearize_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"flux/internal/settings"
	"flux/lander"
	"flux/linearize"
)

func (b bench) land(source string) {
	b.Helper()
	report, err := lander.Land(b.Context(), b.db, lander.Options{Sources: []settings.Source{{URL: source, Concurrency: 1}}})
	b.must(err)
	b.must(report.Err())
}

func TestAutumnHourSurvivesSlicing(t *testing.T) {
	b := newBench(t)
	// The padding makes the file large enough to be cut between its 02:00s.
	padding := strings.Repeat("x", 1_500_000)
	var csv strings.Builder
	csv.WriteString("Identifiant PRM;Grandeur physique;Grandeur métier;Etape métier;Unité;Horodate;Valeur;Nature;Pas;" +
		"Indice de vraisemblance;Etat complémentaire;Note\n")
	for i, stamp := range []string{"01:30", "02:00", "02:30", "02:00", "02:30", "03:00"} {
		fmt.Fprintf(&csv, "09900000000001;PA;CONS;BRUT;W;2025-10-26 %s:00;%d;B;PT30M;0;0;%s\n", stamp, i+1, padding)
	}
	b.must(os.WriteFile(filepath.Join(b.drop, "r63.csv"), []byte(csv.String()), 0o600))
	b.land(b.drop)
	b.must(b.run(linearize.Options{Select: []string{"courbes"}}).Err())

	b.expect("select count(*) > 1 from flux_raw.raw_r63 where content::varchar like '%02:00:00%'", "true")
	b.expect("select valeur::integer, strftime(debut, '%H:%M%z') from flux_enedis.courbes",
		"1 01:00+02", "2 01:30+02", "3 02:00+02", "4 02:30+02", "5 02:00+01", "6 02:30+01")
}

// A golden case shows which rows stay. This shows that the others are reported.
func TestUnreadableMeasuresAreReported(t *testing.T) {
	b := newBench(t)
	b.land(filepath.Join("..", "testdata", "golden", "measures_bad_values", "input"))
	b.run(linearize.Options{Select: []string{"courbes", "puissances_max", "energies"}})

	b.expect("select model, detail from bad_values",
		`int_autumn_points Horodate 2025-10-26 02:00:00 comes once in the repeated hour: read as summer time`,
		`int_hdm_curve line 4: the step is not given, and no other point shows it`,
		`stg_hdm line 6: Type de donnees is "Autre"`,
		`stg_r4x Valeur_Point is "x"`,
		`stg_r50 H is "2025-10-26T02:30:00"`,
		`stg_r50 V is "1e3"`,
		`stg_r63 line 2: Valeur is "abc"`,
		`stg_r63 line 3: Identifiant PRM is "9,9E+12"`,
		`stg_r63 line 4: Identifiant PRM is "9900000000001"`,
		`stg_r63 line 5: Unité is "ch"`,
		`stg_r63 line 6: Pas is "soon"`,
		`stg_r63 line 7: Horodate is "2025-03-30 02:30:00"`,
		`stg_r63 line 8: Valeur is "3,902"`,
		`stg_r65 Date is "2025-02-30"`,
		`stg_r65 Valeur is "?"`,
		`stg_r66 Grandeur physique is "PA"`,
		`stg_r66 Valeur is "n/a"`,
		`stg_r67 Quantité is "36.6"`)
}

func TestQuantityCodesIgnoreCaseAndSpaces(t *testing.T) {
	b := newBench(t)
	b.must(os.WriteFile(filepath.Join(b.drop, "r64.json"), []byte(`{"header": {"codeFlux": "R64"}, "mesures": [{"idPrm": "09900000000001",
		"contexte": [{"typeReleve": "AQ", "grandeur": [{"grandeurMetier": "cons", "grandeurPhysique": " EA ", "unite": "Wh",
		"calendrier": [{"idCalendrier": "DI000001", "classeTemporelle": [{"idClasseTemporelle": "BASE",
		"valeur": [{"d": "2025-06-02 00:00:00", "v": 7000, "iv": 0}]}]}]}]}]}]}`), 0o600))
	b.land(b.drop)
	b.must(b.run(linearize.Options{Select: []string{"R64"}}).Err())

	b.expect("select grandeur_metier, grandeur_physique from flux_enedis.mesures_index", "CONS EA")
	b.expect("select index_base_kwh from flux_enedis.flux_r64", "7")
}

func TestIndexWithNoMeterOrDateIsReported(t *testing.T) {
	b := newBench(t)
	for name, content := range map[string]string{
		"r64.json": `{"header": {"codeFlux": "R64"}, "mesures": [{"contexte": [{"grandeur": [{"cadranTotalisateur": {"valeur": [{"v": 7}]}}]}]}]}`,
		"r151.xml": `<R151><PRM><Donnees_Releve><Id_Affaire>A1</Id_Affaire></Donnees_Releve></PRM></R151>`,
	} {
		b.must(os.WriteFile(filepath.Join(b.drop, name), []byte(content), 0o600))
	}
	b.land(b.drop)
	b.run(linearize.Options{Select: []string{"R64", "R151"}})

	b.expect("select model, detail from bad_values",
		"stg_r151 Id_PRM is missing; Date_Releve is missing", "stg_r64 idPrm is missing; d is missing")
}
