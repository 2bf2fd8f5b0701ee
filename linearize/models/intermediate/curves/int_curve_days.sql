-- One row per curve, Paris day and document, with its points in force. The last delivery wins.
--
-- kind: keyed
-- by: pdl, jour
-- days: jour
-- batch: 10000
-- key: pdl, jour, source, grandeur_metier, grandeur_physique, etape_metier, unite_source, _document_id
-- not null: grandeur_physique
-- require: has_each_step_once(points)
with sent as not materialized (
    select
        pdl, jour, source, grandeur_metier, grandeur_physique, etape_metier, unite_source, points, _document_id,
        coalesce(unite, base_unit(unite_source)) as unite, entry, series
    from int_curves_sent
    where pdl is not null and jour is not null and len(points) > 0
),

-- Few days come twice or in pieces, so only theirs are taken apart.
repeated as (
    select pdl, jour, source
    from sent
    group by pdl, jour, source, grandeur_metier, grandeur_physique, etape_metier
    having count(*) > 1 or not bool_and(has_each_step_once(points))
),

latest as (
    select * exclude (points, entry, series), plus_minutes(point.debut, point.minutes) as fin
    from (select *, unnest(points) as point from (select * from sent semi join repeated using (pdl, jour, source)))
    join (select _document_id, last_rank from documents) using (_document_id)
    qualify row_number() over (
        partition by pdl, source, grandeur_metier, grandeur_physique, etape_metier, point.debut
        order by last_rank desc, entry desc, series desc, point.point desc
    ) = 1
),

-- A later delivery may have another step: it also replaces the steps that it overlaps.
winners as (
    select
        * exclude (fin, last_rank), max((fin, last_rank)) over (curve rows between unbounded preceding and 1 preceding)
            as reach
    from latest
    window curve as (
        partition by pdl, jour, source, grandeur_metier, grandeur_physique, etape_metier order by point.debut
    )
    qualify (reach[1] > point.debut and reach[2] > last_rank) is not true
        and (lead(point.debut) over curve < fin and lead(last_rank) over curve > last_rank) is not true
),

in_force as (
    select * exclude (entry, series) from sent anti join repeated using (pdl, jour, source)
    union all by name
    select * exclude (point, reach), list_sort(list(point)) as points from winners group by all
)

select *, list_count([1 for p in points if p.vraisemblance = 1]) as flagged
from in_force
