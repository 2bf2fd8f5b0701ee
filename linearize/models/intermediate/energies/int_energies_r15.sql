-- The energies of R15 that are in force, with the indexes of the same reading. One that names no
-- previous reading gives a period with no start. One class on several dials is added up.
--
-- kind: step
with dials as (
    select * exclude (dials), unnest(dials, recursive := true) from int_r15_readings
),

indexed as (
    select
        *, sum(valeur_precedente) filter (classe_mesure = 1) over class as opening,
        sum(valeur) filter (classe_mesure = 1) over class as closing
    from dials
    window class as (partition by _document_id, entry, reading, sens_mesure, grille, classe_temporelle)
),

summed as (
    select
        pdl, debut, fin, direction(sens_mesure) as grandeur_metier,
        ['EA', 'EAAUTO', 'EAALLO', 'EAAUTOCONSO', 'EASURPLUS'][classe_mesure - 1] as grandeur_physique,
        grille, classe_temporelle, id_releve, motif_rectif, is_rectified, _document_id, entry, reading,
        if(grille = 'distributeur', id_calendrier_distributeur, id_calendrier_fournisseur) as id_calendrier,
        reading_nature(coalesce(nature_consommation, nature_index)) as nature,
        if(classe_mesure = 2, opening, null) as opening, if(classe_mesure = 2, closing, null) as closing,
        case when count(valeur) = count(*) and min(unite) = max(unite) then try_cast(sum(valeur) as decimal(18, 3)) end
            as valeur_source,
        max(unite) as unite_source
    from indexed
    where classe_mesure between 2 and 6
    group by all
)

select *, 'flux_R15' as source
from summed
qualify row_number() over (
    partition by pdl, debut, fin, grandeur_metier, grandeur_physique, grille, classe_temporelle
    order by entry desc, reading desc
) = 1
