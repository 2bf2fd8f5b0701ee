-- One row per run of days on which a supplied meter lacks a kind of data that it usually has, or an index that a
-- period needs: what to ask Enedis for.
--
-- by: pdl
-- key: pdl, donnee, jour_debut
-- column donnee: index, for the reading at the midnight that opens the day, or courbe, for a whole day of load curve.
with unmeasured_ends as (
    select pdl, unnest([jour_debut, jour_fin]) as jour
    from int_billed
    where qualite >= as_quality('incomplet')
),

read_days as (
    select pdl, min(first_day) as first_read, max(last_day) as last_read
    from int_coverage
    where donnee = 'index'
    group by pdl
),

-- An end that lies between two readings gets its share of them.
needed as (
    select ends.pdl, 'index' as donnee, jour
    from unmeasured_ends as ends
    join int_spans on int_spans.donnee = 'index' and jour between int_spans.first_day and int_spans.last_day
    left join read_days on read_days.pdl = ends.pdl
    left join int_coverage as coverage
        on coverage.pdl = ends.pdl and coverage.donnee = 'index' and coverage.mois = month_of(jour)
    where coalesce(days, 0) & day_bit(jour) = 0 and (jour between first_read and last_read) is not true
),

days as (
    select pdl, donnee, jour from int_missing_days where is_usual or dayofmonth(jour) = 1
    union
    select pdl, donnee, jour from needed
)

select pdl, donnee, min(jour) as jour_debut, max(jour) + 1 as jour_fin, count(*)::integer as nb_jours
from (select *, jour - row_number() over (partition by pdl, donnee order by jour)::integer as run from days)
group by pdl, donnee, run
