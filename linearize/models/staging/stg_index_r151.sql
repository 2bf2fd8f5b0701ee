-- The indexes of R151 that are in force.
--
-- kind: view
-- by: pdl
with in_force as not materialized (
    select r.*
    from stg_r151_readings as r
    left join stg_r151_repeats as winner using (pdl, date_releve)
    where r.pdl is not null and r.date_releve is not null
        and (winner.entry is null or (r._document_id = winner._document_id and r.entry = winner.entry and r.reading = winner.reading))
),

dials as (
    select
        pdl, date_releve, unite_index, _document_id, id_calendrier_distributeur, id_calendrier_fournisseur,
        generate_subscripts(valeurs, 1) <= distributeur_dials as is_distributeur,
        unnest(cadrans) as classe, unnest(valeurs) as valeur_source,
        if(vraisemblances is null, 0, unnest(vraisemblances)) as vraisemblance
    from in_force
)

select
    pdl, 'flux_R151' as source, date_releve, 'réel' as nature, 'CONS' as grandeur_metier, 'EA' as grandeur_physique,
    if(is_distributeur, 'distributeur', 'fournisseur') as grille,
    if(is_distributeur, id_calendrier_distributeur, id_calendrier_fournisseur) as id_calendrier,
    packed_field(dial, 1) as classe_temporelle, packed_field(dial, 2) as cadran,
    valeur_source, unite_index as unite_source, vraisemblance, _document_id
from (select *, packed_fields(classe) as dial from dials)
