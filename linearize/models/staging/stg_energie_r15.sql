-- The energies of R15 that are in force. A reading that names no previous one
-- gives a period with no start. One class on several dials is added up.
--
-- kind: view
-- by: pdl
with dials as (
    select * exclude (dials), unnest(dials, recursive := true)
    from stg_r15_in_force
),

energies as (
    select
        pdl, date_releve_precedent as debut, date_releve as fin,
        direction(sens_mesure) as grandeur_metier,
        ['EA', 'EAAUTO', 'EAALLO', 'EAAUTOCONSO', 'EASURPLUS'][classe_mesure - 1] as grandeur_physique,
        grille, classe_temporelle,
        if(grille = 'distributeur', id_calendrier_distributeur, coalesce(id_calendrier_fournisseur, id_structure_horosaisonniere)) as id_calendrier,
        reading_nature(coalesce(nature_consommation, nature_index)) as nature,
        valeur, unite, _document_id, entry, reading
    from dials
    where classe_mesure between 2 and 6
),

summed as (
    select
        * exclude (valeur, unite),
        case when count(valeur) = count(*) and min(unite) = max(unite) then try_cast(sum(valeur) as decimal(18, 3)) end as valeur_source,
        max(unite) as unite_source
    from energies
    group by all
)

select
    * exclude (entry, reading), 'flux_R15' as source,
    in_base_unit(valeur_source, unite_source) as valeur, base_unit(unite_source) as unite
from summed
qualify row_number() over (
    partition by pdl, debut, fin, grandeur_metier, grandeur_physique, grille, classe_temporelle order by entry desc, reading desc
) = 1
