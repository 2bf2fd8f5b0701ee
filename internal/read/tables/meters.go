package tables

import (
	"context"

	"flux/internal/fault"
	"flux/internal/store"
)

// UnknownMeters returns those of some PDLs that no table has.
func UnknownMeters(ctx context.Context, q store.Querier, pdls []string) (unknown []string, err error) {
	unknown = pdls
	// The first has nearly every meter, and is small.
	for _, table := range []string{"flux_staging.int_coverage", "contrats", "lignes_facture", "flux_affaires", "flux_c68", "flux_c15", "flux_c12", "puissances_max", "energies", "mesures_index", "courbes"} {
		if len(unknown) == 0 || err != nil {
			break
		}
		unknown, err = store.Column[string](ctx, q, "select unnest("+store.List(unknown...)+") except select pdl from "+table+" where pdl in "+store.List(unknown...)+" order by 1")
	}
	return unknown, err
}

// UnknownMeter is the error for a PDL that no table has.
func UnknownMeter(pdl string) error {
	return fault.Usage.Errorf("no table has meter %s", pdl).
		Hint("check its 14 digits, leading zero included; if its files have only just landed, run `flux linearize`")
}
