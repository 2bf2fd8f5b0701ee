-- One row per measure and day that it is shared over. A grid's day is kept from one measure only.
--
-- kind: step
-- column jour_facture: The day that it is billed with: its own, or the eve for the hours before an event.
-- column covers_day: False if the measure starts and ends within the day.
-- column days: The number of days that the measure is shared over.
with all_days as (
    select
        *, each_day(jour_debut, jour_fin) as jour, jour - with_eve::integer as jour_facture,
        jour_fin > jour_debut as covers_day
    from int_measure_totals
),

-- A fill-in only has the days that the indexes leave.
fill_ins as (
    select * from all_days where precedence = 0
    union all
    select *
    from (select * from all_days where precedence > 1)
    anti join (select * from all_days where precedence = 1 and covers_day and total_wh is not null)
        using (pdl, grille, jour_facture)
),

-- Of those that overlap, the second keeps the days that the first leaves. A day in whole kWh gives way to a curve.
ranked_fill_ins as (
    select
        *,
        count(*) over (partition by measure) as days,
        with_eve or row_number() over (
            partition by pdl, grille, jour, with_eve
            order by precedence > 0, qualite = 'incomplet', jour_fin - jour_debut = 1 and is_rounded,
                is_curve, precedence, debut, fin desc
        ) = 1 as is_kept
    from fill_ins
),

-- A step gives way to a correction and, if it has no energy, to any fill-in.
filled as (
    select pdl, grille, jour_facture, bool_or(precedence = 0) as is_corrected from fill_ins group by all
),

measure_days as (
    select
        all_days.*, greatest(jour_fin - jour_debut, 1) as days,
        is_corrected is null or not is_corrected and total_wh is not null as is_kept
    from all_days
    left join filled using (pdl, grille, jour_facture)
    where precedence = 1
    union all by name
    select * from ranked_fill_ins
),

-- The shares of a sound measure add up to it, if all are kept.
whole as (
    select measure, min(jour) as first_day, max(jour) + 1 as end_day
    from measure_days
    where days > 1 and qualite = 'réel'
    group by measure
    having bool_and(is_kept)
)

select
    measure, pdl, grille, jour, jour_facture, covers_day, with_eve, days, is_kept,
    debut, fin, jour_debut, jour_fin, ends_at_midnight, precedence, total_wh, first_class, excess,
    if(days > 1, greatest(qualite, as_quality('proraté')), qualite) as qualite,
    coalesce(exact_from, first_day) as exact_from,
    coalesce(exact_until, end_day) as exact_until
from measure_days
left join whole using (measure)
