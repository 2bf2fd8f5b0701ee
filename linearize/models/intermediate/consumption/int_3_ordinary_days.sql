-- The intervals of nearly every day: between two sound midnight readings to the Wh, with the same dials, none of which
-- falls on that day or the days around it. The steps that follow would give them too, at five times the cost.
--
-- kind: step
with midnights as not materialized (
    select *
    from int_2_ranked
    anti join (select * from int_2_ranked where cote is not null) using (pdl, grandeur_metier, grandeur_physique, jour)
    where at_midnight and not (is_flagged or is_estimated or in_kwh) and coefficient is null and meter is null
),

-- A set of dials must have a class for each, and one calendar for each grid.
dial_sets as (
    select
        dial_set, best_grid as grille, grid_calendar(dials, 'distributeur', 'max') as id_calendrier_distributeur,
        grid_calendar(dials, 'fournisseur', 'max') as id_calendrier_fournisseur
    from (select dial_set, max(best_grid) as best_grid, first(dials) as dials from midnights group by dial_set)
    where list_bool_and(
        [d.grille is not null and (d.classe_temporelle is null) = (d.grille = 'totalisateur') for d in dials]
    )
        and best_grid = list_min([d.grille for d in dials])
        and id_calendrier_distributeur is not distinct from grid_calendar(dials, 'distributeur', 'min')
        and id_calendrier_fournisseur is not distinct from grid_calendar(dials, 'fournisseur', 'min')
),

openings as (
    select
        pdl, grandeur_metier, grandeur_physique, dial_set, jour as jour_debut, jour + 1 as jour, date_releve as debut,
        source as source_debut, [d.valeur for d in dials] as opened
    from midnights
),

days as (
    select
        pdl, grandeur_metier, grandeur_physique, debut, date_releve as fin, jour_debut, jour as jour_borne, dial_sets.*,
        source_debut, source as source_fin, _document_id, list_transform(dials, lambda d, i:
            class_energy(d.grille, upper(d.classe_temporelle), d.valeur - opened[i], opened[i], d.valeur)
        ) as classes
    from midnights
    join openings using (pdl, grandeur_metier, grandeur_physique, dial_set, jour)
    join dial_sets using (dial_set)
    where list_bool_and(
        list_transform(dials, lambda d, i: (d.valeur = opened[i] or d.valeur > opened[i] and opened[i] > 0) is true)
    )
)

select
    * exclude (dial_set) replace (
        if(grille = 'totalisateur', classes, [c for c in classes if c.grille <> 'totalisateur']) as classes
    ),
    grid_energy(classes, grille) as energie_wh, 'réel' as qualite, jour_debut as jour_facture, true as ends_at_midnight,
    0::double as margin_wh, true as resumes
from days
semi join (select pdl, grandeur_metier, grandeur_physique, jour_borne as jour_debut from days)
    using (pdl, grandeur_metier, grandeur_physique, jour_debut)
semi join (select pdl, grandeur_metier, grandeur_physique, jour_debut as jour_borne from days)
    using (pdl, grandeur_metier, grandeur_physique, jour_borne)
