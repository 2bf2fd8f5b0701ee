-- Every interval that a meter's consumption can be read from. Those `in_force`
-- never overlap: differences of indexes, then energies where these say nothing.
-- The others are the remaining energies, which may better fit a given period.
--
-- kind: view
-- by: pdl
with sources as (
    select *, 'index' as origin from stg_conso_indexes
    union all by name
    select * exclude (source), source as origin, source as source_debut, source as source_fin from stg_conso_energies
),

-- Placing an energy at its end puts before it every interval that it might overlap.
free as (
    select *, origin <> 'index' and coalesce(quarter_debut + 1 >= max(if(origin = 'index' and energie_wh is not null, quarter_fin, null)) over (
        partition by pdl order by if(origin = 'index', quarter_debut + 1, quarter_fin), origin = 'index', quarter_debut rows unbounded preceding
    ), true) as fills
    from sources
),

-- Among energies that overlap each other, the earliest wins, then the longest.
settled as (
    select
        *,
        origin = 'index' and (energie_wh is not null or coalesce(quarter_fin <= lead(if(fills, quarter_debut, null) ignore nulls) over meter + 1, true))
            or fills and coalesce(quarter_debut >= max(if(fills, quarter_fin, null)) over earlier, true) as in_force
    from free
    window
        meter as (partition by pdl order by quarter_debut - (origin = 'index')::integer, origin <> 'index', quarter_fin desc, margin_wh, origin desc, debut, fin),
        earlier as (meter rows between unbounded preceding and 1 preceding)
),

powers as (
    select pdl, min(puissance_souscrite_kva) as least_kva, list({'debut': debut, 'fin': fin, 'kva': puissance_souscrite_kva}) as spans
    from contrats
    where puissance_souscrite_kva > 0
    group by pdl
),

-- A regularisation makes up for earlier periods, so no power bounds it.
limited as (
    select
        settled.*,
        (energie_wh::double - margin_wh) / ((epoch_ms(fin) - epoch_ms(debut)) / 3600) as mean_kw,
        case when mean_kw > least_kva and makes_up is not true then
            list_max([s.kva for s in spans if s.debut < settled.fin and (s.fin is null or s.fin > settled.debut)])
        end as kva
    from settled
    left join powers using (pdl)
)

select
    pdl, origin, in_force, debut, fin, quarter_debut, quarter_fin,
    first_day(quarter_debut) as jour_debut, end_day(quarter_debut, quarter_fin) as jour_fin,
    energie_wh, if(mean_kw > kva, 'douteux', qualite) as qualite, case when mean_kw > kva then kva end as exceeded_kva,
    origin = 'index' and energie_wh < if(mixed_units, -margin_wh, 0) as falls,
    grid, source_debut, source_fin, lecture_debut, lecture_fin, mixed_units, coefficient, _document_id
from limited
