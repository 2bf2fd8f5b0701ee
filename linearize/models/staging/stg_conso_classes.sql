-- The rows of stg_conso_intervals, split by time class.
--
-- kind: view
-- by: pdl
with ends as (
    select
        * exclude (lecture_debut, lecture_fin, falls),
        unnest(case
            when energie_wh is null then [{'lecture': null::ubigint, 'sign': 1}]
            when origin = 'index' then [{'lecture': lecture_debut, 'sign': -1}, {'lecture': lecture_fin, 'sign': 1}]
            else [{'lecture': hash(origin, debut, fin), 'sign': 1}]
        end, recursive := true)
    from stg_conso_intervals
),

parts as (
    select pdl, lecture, grid, classe_temporelle, valeur, turn
    from stg_conso_dials
    union all
    select pdl, hash(source, debut, fin), grid_rank(grille), upper(classe_temporelle), valeur, null
    from energies
    where grandeur_metier = 'CONS' and grandeur_physique = 'EA'
),

classes as (
    select
        ends.pdl, origin, in_force, debut, fin, quarter_debut, quarter_fin, jour_debut, jour_fin, qualite, ends.grid,
        mixed_units, coefficient, _document_id, classe_temporelle,
        sum(sign * valeur::decimal(28, 3)) as difference,
        sum(turn) filter (sign = 1) as turn
    from ends
    left join parts on ends.pdl = parts.pdl and ends.lecture = parts.lecture and ends.grid is not distinct from parts.grid
    group by all
)

select
    * exclude (difference, turn, coefficient, mixed_units, qualite),
    advance(difference, turn, coalesce(coefficient, 1)) as energie_wh,
    origin = 'index' and if(mixed_units, energie_wh <= -1000 * coefficient, energie_wh < 0) as falls,
    if(falls, 'douteux', qualite) as qualite
from classes
