package linearize_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"flux/linearize"
)

func (b bench) build(name, content string) {
	b.Helper()
	b.must(os.WriteFile(filepath.Join(b.drop, name), []byte(content), 0o600))
	b.land(b.drop)
	b.run(linearize.Options{})
}

// buildR64 takes one meter's dials on the distributor's grid. @1 stands for 1 June.
func (b bench) buildR64(dials, total string) {
	b.Helper()
	days := strings.NewReplacer("@1", `"d": "2025-06-01 00:00:00"`, "@2", `"d": "2025-06-02 00:00:00"`, "@3", `"d": "2025-06-03 00:00:00"`)
	b.build("r64.json", days.Replace(`{"header": {"codeFlux": "R64"}, "mesures": [{"idPrm": "09900000000001",
		"contexte": [{"typeReleve": "AQ", "grandeur": [{"grandeurMetier": "CONS", "grandeurPhysique": "EA", "unite": "Wh",
		"calendrier": [{"idCalendrier": "DI000002", "classeTemporelle": [`+dials+`]}], "cadranTotalisateur": {"valeur": [`+total+`]}}]}]}]}`))
}

const indexes = "select day(date_releve), grille, classe_temporelle, valeur::integer, vraisemblance from mesures_index"

func TestR64DialsNeedNotShareTheirDates(t *testing.T) {
	b := newBench(t)
	b.buildR64(`
		{"idClasseTemporelle": "HP", "valeur": [{@1, "v": 1000, "iv": 0}, {@2, "v": 2000, "iv": 0}, {@3, "v": 3000, "iv": 1}]},
		{"idClasseTemporelle": "HC", "valeur": [{@1, "v": 11000, "iv": 0}, {@3, "v": 13000, "iv": 0}]}`,
		`{@1, "v": 12000, "iv": 0}, {@3, "v": 16000, "iv": 0}, {@2, "v": 14000, "iv": 0}`)

	b.expect(indexes,
		"1 distributeur HC 11000 0", "1 distributeur HP 1000 0", "1 totalisateur 12000 0",
		"2 distributeur HP 2000 0", "2 totalisateur 14000 0",
		"3 distributeur HC 13000 0", "3 distributeur HP 3000 1", "3 totalisateur 16000 0")
	b.expect("select day(date_releve), coalesce(index_hp_kwh, -1), coalesce(index_hc_kwh, -1) from flux_r64", "1 1 11", "2 2 -1", "3 -1 13")
	b.expect("from bad_values")
}

func TestR64DialSentTwiceInAReadingCountsOnce(t *testing.T) {
	b := newBench(t)
	const dial = `{"idClasseTemporelle": "HP", "valeur": [{@1, "v": 1000, "iv": 0}]}`
	b.buildR64(dial+","+dial, `{@1, "v": 1000, "iv": 0}`)
	b.expect(indexes, "1 distributeur HP 1000 0", "1 totalisateur 1000 0")
}

func TestR64PointThatIsNullIsReported(t *testing.T) {
	b := newBench(t)
	b.buildR64(`{"idClasseTemporelle": "HP", "valeur": [null]}`, `{@1, "v": 1000, "iv": 0}`)
	b.expect("select detail from bad_values", "a point is null")
}

func TestR15DialCodesAreNotRounded(t *testing.T) {
	b := newBench(t)
	b.build("r15.xml", `<R15><PRM><Id_PRM>09900000000001</Id_PRM><Donnees_Releve><Date_Releve>2025-06-01T00:00:00+02:00</Date_Releve>
		<Statut_Releve>INITIAL</Statut_Releve><Classe_Temporelle><Classe_Mesure>1</Classe_Mesure><Unite_Mesure>kWh</Unite_Mesure>
		<Sens_Mesure>0</Sens_Mesure><Valeur>5</Valeur><Nb_Chiffres_Cadran>6.5</Nb_Chiffres_Cadran>
		<Coefficient_Lecture>inf</Coefficient_Lecture></Classe_Temporelle></Donnees_Releve></PRM></R15>`)
	b.expect("select detail from bad_values", `Nb_Chiffres_Cadran is "6.5"; Coefficient_Lecture is "inf"`)
}
