-- The indexes read before and after each C15 event.
--
-- kind: view
-- by: pdl
with readings as (
    select
        pdl, date_evenement, coalesce(evenement_declencheur, type_evenement) as motif_releve, _document_id, entry,
        unnest(releves) as releve, generate_subscripts(releves, 1) as reading
    from stg_c15_events
),

dials as (
    select
        * exclude (releve), coalesce(releve.date_releve, date_evenement) as date_releve, releve.cote, releve.nature_index,
        releve.id_calendrier_distributeur,
        coalesce(releve.id_calendrier_fournisseur, releve.id_structure_horosaisonniere) as id_calendrier_fournisseur,
        unnest(both_grids(releve.distributeur, releve.fournisseur), recursive := true)
    from readings
)

select
    pdl, 'flux_C15' as source, date_releve, cote, motif_releve, reading_nature(nature_index) as nature,
    direction(sens_mesure) as grandeur_metier, 'EA' as grandeur_physique, grille,
    if(grille = 'distributeur', id_calendrier_distributeur, id_calendrier_fournisseur) as id_calendrier,
    classe_temporelle, rang::varchar as cadran, valeur as valeur_source, unite as unite_source,
    nb_chiffres, passage_a_zero, coefficient, _document_id
from dials
where classe_mesure = 1
qualify row_number() over (
    partition by pdl, date_releve, cote, motif_releve, grandeur_metier, grille, classe_temporelle, rang
    order by date_evenement, entry, reading, valeur desc, _document_id
) = 1
