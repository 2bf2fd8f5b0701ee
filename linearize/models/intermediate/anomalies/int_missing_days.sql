-- One row per supplied day that lacks an index at its midnight, or a whole curve, within the span that the flux of
-- readings cover. `is_usual` says that the meter has that kind of data on most days, or has had until lately.
--
-- kind: step
with horizons as (
    select donnee, first_day, last_day from int_spans where donnee <> 'énergie'
),

habits as (
    select
        pdl, donnee, sum(bit_count(daily_days)) as days_given, min(first_day) as first_day, max(last_day) as last_day,
        days_given > 1 and 2 * days_given > max(last_day) - min(first_day)
            or max(bit_count(daily_days)) >= 20 as is_usual
    from int_coverage
    group by pdl, donnee
),

-- A meter that is only read for its bills, or only has a curve, is not expected to have daily indexes.
otherwise_measured as (
    select pdl from int_coverage group by pdl
    having bool_or(is_billed or donnee <> 'index') and not bool_or(donnee = 'index' and daily_days > 0)
),

short_months as (
    select
        periods.pdl, horizons.donnee, coalesce(is_usual, false) as is_usual, coalesce(days, 0) as days,
        greatest(jour_debut, horizons.first_day) as first, least(jour_fin - 1, horizons.last_day) as last
    from int_periods as periods
    cross join horizons
    left join habits on habits.pdl = periods.pdl and habits.donnee = horizons.donnee
    left join int_coverage as coverage
        on coverage.pdl = periods.pdl and coverage.mois = periods.mois and coverage.donnee = horizons.donnee
    where first <= last and bit_count(coalesce(days, 0)) < day(last_day(periods.mois))
        and (is_usual or horizons.donnee = 'index' and periods.pdl not in (select pdl from otherwise_measured))
)

select pdl, donnee, is_usual, jour
from (select *, first + unnest(range(last - first + 1))::integer as jour from short_months)
where days & day_bit(jour) = 0
