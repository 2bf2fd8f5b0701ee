package store

import "context"

// toFormat3 gives the script of that format the periods of format 2, of which there is no table
// until the models have run. A large site's contrat is the key that the models give its first stay.
func toFormat3(ctx context.Context, q Querier) error {
	var hasClosings bool
	if err := q.QueryRowContext(ctx, "select exists (from flux_private.closings)").Scan(&hasClosings); err != nil {
		return err
	}
	const table = "flux_private.format2_periods"
	err := Exec(ctx, q, "create table "+table+` (
		pdl varchar, jour_debut date, jour_fin date, puissances_par_classe varchar, id_calendrier_fournisseur varchar, contrat varchar)`)
	if err != nil || !hasClosings {
		return err
	}
	return Exec(ctx, q, "insert into "+table+`
		select pdl, jour_debut, jour_fin, puissances_par_classe, id_calendrier_fournisseur,
			pdl || '-' || left(md5(concat(pdl, trim(regexp_replace(lower(strip_accents(titulaire)), '[^\pL\pN]+', '_', 'g'), '_'))), 6)
		from flux_staging.int_periods`)
}
