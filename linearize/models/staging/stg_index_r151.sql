-- The indexes of R151 that are in force.
--
-- kind: view
-- by: pdl
with in_force as not materialized (
    select r.*
    from stg_r151 as r
    left join stg_r151_repeats as winner using (pdl, date_releve)
    where r.pdl is not null and r.date_releve is not null
        and (winner.entry is null or (r._document_id = winner._document_id and r.entry = winner.entry and r.reading = winner.reading))
),

dials as (
    select pdl, date_releve, unite_index, _document_id, 'distributeur' as grille, id_calendrier_distributeur as id_calendrier, unnest(distributeur) as dial
    from in_force
    union all
    select pdl, date_releve, unite_index, _document_id, 'fournisseur', id_calendrier_fournisseur, unnest(fournisseur)
    from in_force
)

select
    pdl, 'flux_R151' as source, date_releve, 'réel' as nature, 'CONS' as grandeur_metier, 'EA' as grandeur_physique,
    grille, id_calendrier, dial.classe_temporelle, dial.cadran, dial.valeur as valeur_source, unite_index as unite_source,
    dial.vraisemblance, _document_id
from dials
