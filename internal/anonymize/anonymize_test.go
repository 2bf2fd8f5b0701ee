package anonymize

import (
	"strings"
	"testing"

	"flux/internal/catalog"
)

func TestFile(t *testing.T) {
	for _, test := range []struct {
		flux, pdl string
		slices    []string
		want      string
	}{
		{"X12", "", []string{`{"affaire":[{"@id":"A1","Nom":["Dupont",null,"A1"],"naissance":"1970-05-06",` +
			`"objet":[{"@code":"MES","libelle":"<99000000000001>"}],"pointId":"99000000000001","Unite":[{"@x":"12","#text":"kW"}]}]}`},
			`<?xml version="1.0" encoding="UTF-8"?> <affaires> <affaire id="ANON0001"> <Nom>ANON0002</Nom> <Nom></Nom> <Nom>ANON0001</Nom> ` +
				`<naissance>2000-01-01</naissance> <objet code="MES"> <libelle>&lt;09000000000003&gt;</libelle> </objet> ` +
				`<pointId>09000000000003</pointId> <Unite x="94">kW</Unite> </affaire> </affaires>`},
		{"R64", "99000000000002", []string{
			`{"mesures":[{"idPrm":"99000000000001"}],"header":{"codeFlux":"R64"}}`,
			`{"mesures":[{"idPrm":99000000000002,"valeur":[{"v":1.50,"new":true,"n":123}]}],"header":{"codeFlux":"R64"}}`},
			`{ "mesures": [ { "idPrm": "09000000000001", "valeur": [ { "v": 1.50, "new": false, "n": 902 } ] } ], "header": { "codeFlux": "R64" } }`},
		{"R63", "", []string{
			`{"lignes":[["Identifiant PRM","Dupont"],["Identifiant PRM","Unité","Valeur","Client"],["99000000000001","W","5","Dupont"]]}`,
			`{"lignes":[["Identifiant PRM","Unité","Valeur","Client"],["99000000000001","W","null","","extra"]]}`},
			`Identifiant PRM;ANON0001 Identifiant PRM;Unité;Valeur;ANON0002 09000000000003;W;5;ANON0001 09000000000003;W;null;;ANON0004`},
	} {
		entry, _ := catalog.Builtin().Lookup(test.flux)
		collected := &collector{entry: entry, pdl: test.pdl}
		for _, slice := range test.slices {
			if _, err := collected.Write([]byte(slice)); err != nil {
				t.Fatal(err)
			}
		}
		content := newReplacer().file(collected.document, entry).Content
		if got := strings.Join(strings.Fields(string(content)), " "); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.flux, got, test.want)
		}
	}
}

func TestASafeLabelLosesItsReferences(t *testing.T) {
	got := newReplacer().field("Element_Valorise", "Libelle_EV", "Intervention PDL99000000000001 affaire A06NW10D 2025")
	if want := "Intervention ANON0001 affaire ANON0002 2025"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFileName(t *testing.T) {
	for name, want := range map[string]string{
		"in/ENEDIS_17Y_R4x_CDC_Q_C_20000101000000_77_20240101034411.xml": "ENEDIS_ANON0001_R4x_CDC_Q_C_09000000000002_93_20240101034411",
		"Dupont 75011.xml": "R4Q",
	} {
		if got := newReplacer().fileName(name, "R4Q", catalog.Builtin()); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestNoRuleLetsAnIdentityThrough(t *testing.T) {
	r := newReplacer()
	for field := range strings.FieldsSeq(`PRM/Id_PRM PRM/Identifiant Personne_Physique/Nom Personne_Morale/Raison_Sociale PRM/Point_Sensible
		Adresse_Installation/Libelle_Commune Commune/Libelle Commune/@Code_INSEE Compteur/Num_Serie Ligne_Correspondance/Valeur Donnee_Sup/Valeur
		Donnees_Bancaires/Code_Iban Rappel_En_Tete/Num_Facture mesures/idPrm commune/libelle compteur/cleClient donneesPoint/id lignes/prm
		lignes/libelle_commune Donnees_Releve/Libelle_Calendrier calendrier/libelleCalendrier`) {
		if parent, name, _ := strings.Cut(field, "/"); r.isSafe(parent, name) {
			t.Errorf("%s is kept", field)
		}
	}
}
