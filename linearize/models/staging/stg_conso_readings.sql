-- One row per usable reading, with each grid summed up. It holds no list of
-- dials, since lists cannot spill to disk.
--
-- kind: view
-- by: pdl
-- The hashes are short enough for their sum to be exact.
with dials as (
    select *, (hash(classe_temporelle) >> 16)::double as class_hash
    from stg_conso_dials
),

readings as (
    select
        pdl, source, date_releve, cote, motif_releve, lecture, occasional,
        grid_state(grid = 1, valeur, class_hash, calendar) as distributeur,
        grid_state(grid = 2, valeur, class_hash, calendar) as fournisseur,
        grid_state(grid = 3, valeur, class_hash, calendar) as totalisateur,
        max(if(num_compteur is null, null, hash(num_compteur))) as meter,
        bit_or(if(vraisemblance > 0, 1 << grid, 0)::tinyint) as flagged_grids,
        bool_or(coalesce(unite_source, 'Wh') not in ('Wh', 'wh', 'WH')) as coarse,
        bool_or(coalesce(nature, 'estimé') not in ('réel', 'corrigé', 'régularisé')) as estimated,
        count(*)::integer as dials,
        max(nullif(coefficient, 0)) as coefficient,
        sum(if(grid = 1, turn::double, null)) as turn_distributeur,
        sum(if(grid = 2, turn::double, null)) as turn_fournisseur,
        max(_document_id) as _document_id
    from dials
    group by pdl, source, date_releve, cote, motif_releve, lecture, occasional
),

dated as (
    select
        *,
        off_midnight(date_releve, wall) as distance,
        case when distributeur is not null then 1 when fournisseur is not null then 2 when totalisateur is not null then 3 end as best_grid
    from (select *, timezone('Europe/Paris', date_releve) as wall from readings)
)

select
    * exclude (wall, distributeur, fournisseur, totalisateur, meter),
    struct_pack(distributeur, fournisseur, totalisateur, meter) as state,
    quarter_of(wall, distance) as quarter,
    100 * coarse::integer + occasional::integer
        + 10 * list_position(['flux_R64', 'flux_R151', 'flux_R171', 'flux_C15', 'flux_R15', 'flux_R17', 'flux_HDM'], source) as preference
from dated
where best_grid is not null
