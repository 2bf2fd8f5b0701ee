-- One row per measure and day that is kept, with its period. The totaliser's are kept only if they give the meter's
-- energy.
--
-- kind: step
-- column is_reference: It is on the grid that gives the meter's energy that day.
-- column interval_debut: On those, the start of the row of consommations that it is part of.
with kept as (
    select
        days.*, days.grille = reference.grille as is_reference,
        if(days.jour = jour_debut, debut, midnight(days.jour)) as own_debut,
        -- What follows another measure starts no earlier than that one's closing reading.
        if(is_reference and eve.fin > own_debut and eve.fin < days.fin, eve.fin, own_debut) as day_debut,
        if(days.jour + 1 >= jour_fin, days.fin, midnight(days.jour + 1)) as day_fin
    from int_measure_days as days
    join int_day_grids as reference using (pdl, jour)
    left join int_day_grids as eve on eve.pdl = days.pdl and eve.jour = days.jour - 1
    where is_kept and (is_reference or days.grille <> 'totalisateur' and total_wh is not null)
),

-- A long measure may give the meter's energy on only some runs of its days.
runs as (
    select
        measure, jour, min(day_debut) over run as run_debut, min(jour) over run as run_from,
        max(jour) over run + 1 as run_until
    from (
        select measure, jour, day_debut, jour - row_number() over (partition by measure order by jour)::integer as start
        from kept
        where is_reference and jour_fin - jour_debut > 1
    )
    window run as (partition by measure, start)
),

-- A doubt no longer cancels out if another measure has taken some of its days.
broken_doubts as (
    select pdl, grille, exact_from, true as is_broken
    from kept
    where not is_sound(qualite) and exact_from is not null
    group by pdl, grille, exact_from, exact_until
    having bool_or(is_reference) and not bool_and(is_reference) or count(distinct jour) < exact_until - exact_from
)

select
    measure, kept.pdl, grille, jour, jour_facture, covers_day, first_class, is_reference, excess,
    day_debut as debut, day_fin as fin,
    jour = kept.jour_debut as opens_measure, jour + 1 >= kept.jour_fin as closes_measure,
    qualite, if(is_broken, null, exact_from) as exact_from, exact_until,
    if(is_reference, coalesce(run_debut, day_debut), null) as interval_debut,
    quality_within(qualite, exact_from, exact_until, coalesce(run_from, jour), coalesce(run_until, jour + 1))
        as interval_quality,
    covers_day and closes_measure and not ends_at_midnight as ends_next_day,
    periods.jour_debut as periode_debut, periods.jour_fin as periode_fin,
    autoconsommation_collective is true as shares_energy
from kept
left join runs using (measure, jour)
left join broken_doubts using (pdl, grille, exact_from)
left join int_periods as periods on periods.pdl = kept.pdl and periods.mois = month_of(jour_facture)
    and jour_facture >= periods.jour_debut and jour_facture < periods.jour_fin
