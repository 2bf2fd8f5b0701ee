-- One row per day of a measure that spans several, with the weight by which it shares them. A day that a shorter
-- measure knows weighs what it used, and the others share what is left.
--
-- kind: step
with long_days as (
    select measure, pdl, jour, days, total_wh from int_measure_days where days > 1 and total_wh is not null
),

-- The measure that tells most about each of those days: a sound one, the shortest, then the distributor's.
guides as (
    select pdl, jour, measure, days, is_sound(qualite) as is_sound
    from int_measure_days
    semi join long_days using (pdl, jour)
    where covers_day and total_wh is not null
    qualify row_number() over (
        partition by pdl, jour order by not is_sound(qualite), days, precedence, grille, debut, measure
    ) = 1
),

-- It gives each class equally to the days of its season.
guide_classes as (
    select
        measure, pdl, jour, energie_wh, days,
        in_season(measures.grille, classe, jour) as is_in_season,
        count_if(is_in_season) over (partition by measure, classe) as days_in_season
    from (select measure, jour, days from int_measure_days semi join guides using (measure))
    join int_measures as measures using (measure)
),

guesses as (
    select pdl, jour, is_sound, days, greatest(0, sum(round(1_000_000 * case
        when days_in_season = 0 then energie_wh / days
        when is_in_season then energie_wh / days_in_season
        else 0
    end)::hugeint)) as guess
    from guide_classes
    join guides using (measure, pdl, jour, days)
    group by pdl, jour, is_sound, days
),

guided as (
    select measure, jour, guess, total_wh, is_sound and guesses.days < long_days.days as is_known
    from long_days
    join guesses using (pdl, jour)
)

select
    measure, jour,
    case
        when is_known then guess
        else round(
            greatest(0, 1_000_000 * total_wh - coalesce(sum(guess) filter (is_known) over whole, 0))
            * coalesce(guess / nullif(sum(guess) over alike, 0), 1 / count(*) over alike)
        )
    end::hugeint as weight
from guided
window whole as (partition by measure), alike as (partition by measure, is_known)
