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
        coalesce(unite, base_unit(unite_source)) as unite, entry, series, finest, reach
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

ranked as (
    select sent.*, dense_rank() over (
        partition by pdl, jour, source
        order by download_rank(finest, reach, published_at, last_landed_at) nulls last, last_rank
    ) as delivery
    from sent
    semi join repeated using (pdl, jour, source)
    join documents using (_document_id)
),

latest as (
    select * exclude (points, entry, series, finest, reach), plus_minutes(point.debut, point.minutes) as fin
    from (select *, unnest(points) as point from ranked)
    qualify row_number() over (
        partition by pdl, source, grandeur_metier, grandeur_physique, etape_metier, point.debut
        order by delivery desc, entry desc, series desc, point.point desc
    ) = 1
),

-- A later delivery may have another step: it also replaces the steps that it overlaps.
winners as (
    select
        * exclude (fin, delivery),
        max((fin, delivery)) over (curve rows between unbounded preceding and 1 preceding) as earlier
    from latest
    window curve as (
        partition by pdl, jour, source, grandeur_metier, grandeur_physique, etape_metier order by point.debut
    )
    qualify (earlier[1] > point.debut and earlier[2] > delivery) is not true
        and (lead(point.debut) over curve < fin and lead(delivery) over curve > delivery) is not true
),

in_force as (
    select * exclude (entry, series, finest, reach) from sent anti join repeated using (pdl, jour, source)
    union all by name
    select * exclude (point, earlier), list_sort(list(point)) as points from winners group by all
)

select *, list_count([1 for p in points if p.vraisemblance = 1]) as flagged
from in_force
