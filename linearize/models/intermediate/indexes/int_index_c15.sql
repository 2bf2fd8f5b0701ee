-- The indexes read before and after each C15 event.
--
-- kind: keyed
-- by: pdl
-- days: jour
-- key: pdl, date_releve, cote, motif_releve, grandeur_metier, grille, classe_temporelle, cadran
-- not null: grandeur_metier, grandeur_physique, grille
with readings as (
    select
        pdl, date_evenement, event as motif_releve, is_cancelled, num_compteur as meter, _document_id, entry,
        unnest(releves) as releve, generate_subscripts(releves, 1) as reading
    from int_c15_events
),

dials as (
    select
        * exclude (releve), coalesce(releve.date_releve, date_evenement) as date_releve, releve.cote,
        releve.nature_index,
        releve.id_calendrier_distributeur,
        coalesce(releve.id_calendrier_fournisseur, releve.id_structure_horosaisonniere) as id_calendrier_fournisseur,
        unnest(releve.dials, recursive := true)
    from readings
)

select
    pdl, 'flux_C15' as source, date_releve, cote, motif_releve,
    -- A reading late on the eve of its event is that of the event's midnight.
    reading_day(date_releve, paris_day(date_evenement) <= paris_day(date_releve)) as jour,
    reading_nature(nature_index) as nature, direction(sens_mesure) as grandeur_metier, 'EA' as grandeur_physique,
    grille,
    if(grille = 'distributeur', id_calendrier_distributeur, id_calendrier_fournisseur) as id_calendrier,
    classe_temporelle, rang as cadran, in_base_unit(valeur, unite) as valeur, base_unit(unite) as unite,
    valeur as valeur_source, unite as unite_source, nb_chiffres, passage_a_zero, coefficient, _document_id,
    -- An event names the meter that it leaves in place.
    case when cote = 'apres' or motif_releve in ('RES', 'CFNS') then meter end as meter
from dials
where classe_mesure = 1
qualify row_number() over (
    partition by pdl, date_releve, cote, motif_releve, grandeur_metier, grille, classe_temporelle, rang
    order by is_cancelled, date_evenement, entry, reading, valeur desc, _document_id
) = 1
