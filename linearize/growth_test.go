package linearize_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"flux/internal/store"
	"flux/linearize"
)

// Parsed all at once, these 100 MB of invoices would take several times the limit.
func TestManyLargeDocumentsFitInLittleMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("large")
	}
	b := newBenchWithin(t, 200e6)
	line := "<Element_Valorise><Id_EV>CG</Id_EV><Montant_HT>0.01</Montant_HT>" + strings.Repeat("<Note>1</Note>", 180) + "</Element_Valorise>"
	for invoice := range 400 {
		document := fmt.Sprintf(`<F15_Detail_Facturation><Rappel_En_Tete><Num_Facture>%d</Num_Facture></Rappel_En_Tete>
			<Donnees_Valorisation><Groupe_Valorise>%s</Groupe_Valorise></Donnees_Valorisation></F15_Detail_Facturation>`, invoice, strings.Repeat(line, 100))
		b.must(os.WriteFile(filepath.Join(b.drop, fmt.Sprint(invoice, ".xml")), []byte(document), 0o600))
	}
	b.land(b.drop)
	b.run(linearize.Options{Select: []string{"F15"}})

	b.expect("select count(distinct num_facture), sum(montant_ht) from flux_enedis.lignes_facture", "400 400.00")
}

// These readings do not fit in the limit.
func TestR64IsReadInLittleMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("large")
	}
	b := newBenchWithin(t, 200e6)
	var points []string
	for day := range 500 {
		points = append(points, fmt.Sprintf(`{"d":"%s","v":2000,"iv":0}`, time.Date(2025, 1, 1+day, 0, 0, 0, 0, time.UTC).Format(time.DateTime)))
	}
	for meter := range 1000 {
		document := fmt.Sprintf(`{"header":{"codeFlux":"R64","idDemande":"%s"},"mesures":[{"idPrm":"099%011d","contexte":[{"typeReleve":"AQ",
			"grandeur":[{"grandeurMetier":"CONS","grandeurPhysique":"EA","unite":"Wh","calendrier":[{"idCalendrier":"DI000001",
			"classeTemporelle":[{"idClasseTemporelle":"BASE","valeur":[%s]}]}]}]}]}]}`, strings.Repeat("M", 200), meter, strings.Join(points, ","))
		b.must(os.WriteFile(filepath.Join(b.drop, fmt.Sprint(meter, ".json")), []byte(document), 0o600))
	}
	b.land(b.drop)
	b.run(linearize.Options{Select: []string{"flux_r64"}})

	b.expect("select count(*), sum(index_base_kwh), min(length(id_demande)) from flux_enedis.flux_r64", "500000 1000000 200")
}

func TestRebuildsReuseTheirRoom(t *testing.T) {
	if testing.Short() {
		t.Skip("large")
	}
	b := newBench(t)
	opts := models("wide", "-- kind: table\nselect hash(range) as a, hash(-range) as b from range(300000)")
	opts.Select, opts.Full = []string{"wide"}, true
	var sizes []int64
	for range 8 {
		b.run(opts)
		b.must(store.Exec(t.Context(), b.db, "checkpoint"))
		info, err := os.Stat(b.db.Path)
		b.must(err)
		sizes = append(sizes, info.Size())
		if info.Size() > 2*sizes[0] {
			t.Fatalf("the file has more than doubled: %v", sizes)
		}
	}
}
