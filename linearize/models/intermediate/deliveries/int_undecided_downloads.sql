-- One row per meter and set of downloads that give it different values, where only their hashes decide.
--
-- kind: keyed
-- by: pdl
with measures as not materialized (
    select
        pdl, source,
        concat_ws(' ', grandeur_metier, grandeur_physique, if(is_curve(grandeur_physique), etape_metier, ''))
            as quantity,
        debut as instant, valeur, finest, reach, _document_id
    from int_customer_points
    where sent
    union all
    select
        pdl, 'flux_HDM', concat_ws(' ', grandeur_metier, grandeur_physique, etape_metier), point.debut, point.valeur,
        finest, reach, _document_id
    from (select *, unnest(points) as point from int_hdm_curve)
    union all
    select pdl, 'flux_HDM', grandeur_metier || ' PMA', midnight(jour), valeur, finest, reach, _document_id
    from int_hdm_peaks
    union all
    select
        pdl, 'flux_HDM', concat_ws(' ', grandeur_metier, cadran, type_releve), date_releve, valeur, finest, reach,
        _document_id
    from int_hdm_dials
),

-- Few meters have two downloads that end together, so only theirs are compared.
rivals as (
    select pdl, source
    from measures
    group by pdl, source, quantity, finest, reach
    having min(_document_id) <> max(_document_id)
),

-- Points of the repeated autumn hour have one instant here, so a download's values are compared as a list.
offers as (
    select
        pdl, source, quantity, instant, _document_id, file_name, list_sort(list(valeur)) as offered,
        download_rank(finest, reach, published_at, last_landed_at) as precedence
    from measures
    semi join rivals using (pdl, source)
    join documents using (_document_id)
    where pdl is not null and instant is not null
    group by all
),

best as (
    select *
    from offers
    qualify rank() over (partition by pdl, source, quantity, instant order by precedence desc nulls first) = 1
),

disputes as (
    select pdl, instant, joined(list_sort(list(file_name)), ' and ') as files, max(_document_id) as _document_id
    from best
    where precedence is not null
    group by pdl, source, quantity, instant
    having count(distinct offered) > 1
)

select
    pdl, paris_day(min(instant)) as jour, _document_id,
    format(
        '{} differ on {} value(s), and nothing says which is the later: {} counts; `flux forget` the wrong one',
        files, count(*), _document_id[:12]
    ) as detail
from disputes
group by pdl, files, _document_id
