-- One row per measure, with its energy in all classes. One that is impossible is doubtful.
--
-- kind: step
-- column first_class: One of its classes, on whose row its days are counted.
-- column excess: How it exceeds the subscribed power, if it does.
with totals as (
    select
        measure, pdl, grille, debut, fin, jour_debut, jour_fin, with_eve, ends_at_midnight, precedence, is_curve,
        qualite, exact_from, exact_until, makes_up,
        sum(energie_wh) as total_wh,
        sum(margin_wh) as margin_wh,
        bool_and(is_rounded) as is_rounded,
        min(classe) as first_class,
        bool_or(index_debut_wh = 0 and energie_wh > 0) as leaves_zero
    from int_measures
    group by all
),

-- Each measure alone, and the doubtful ones that add up to a measured figure together.
stretches as (
    select measure, pdl, grille, null as exact_from, debut, fin, jour_debut, jour_fin, total_wh - margin_wh as least_wh
    from totals
    where total_wh > 24_000 and not makes_up
    union all
    select
        null, pdl, grille, exact_from, min(debut), max(fin), min(jour_debut), max(jour_fin),
        sum(total_wh) - max(margin_wh)
    from totals
    where exact_from is not null
    group by pdl, grille, exact_from
),

-- A reading's hour is not sure within its day, so the power is allowed a day at least.
excesses as (
    select measure, stretches.pdl, grille, exact_from, max(puissance_souscrite_kva) as kva
    from stretches
    join int_periods as terms on terms.pdl = stretches.pdl and puissance_souscrite_kva > 0
        and terms.jour_debut <= greatest(stretches.jour_fin - 1, stretches.jour_debut)
        and terms.jour_fin >= stretches.jour_debut
    group by measure, stretches.pdl, grille, exact_from, least_wh, debut, fin
    having least_wh > 1000 * kva * greatest(hours_between(debut, fin), 23)
),

-- A dial that was wrongly read as zero leaps back to its index, and then counts more than another grid does.
leaps as (
    select distinct leap.measure, true as is_leap
    from totals as leap
    join totals as other using (pdl, debut, fin)
    where leap.leaves_zero and other.qualite = 'réel'
        and leap.total_wh > other.total_wh + leap.margin_wh + other.margin_wh + 1000
)

select
    totals.measure, totals.pdl, totals.grille, debut, fin, jour_debut, jour_fin, with_eve, ends_at_midnight,
    precedence, is_curve, is_rounded, total_wh, first_class,
    if(alone.kva is not null or is_leap, greatest(qualite, as_quality('douteux')), qualite) as qualite,
    if(together.kva is null, totals.exact_from, null) as exact_from,
    if(together.kva is null, exact_until, null) as exact_until,
    case when alone.kva is not null then format(
        '{:.3f} kWh{} is more than {:g} kVA can deliver',
        total_wh::double / 1000, between_readings(debut, fin), alone.kva
    ) end as excess
from totals
left join excesses as alone on alone.measure = totals.measure
left join excesses as together
    on together.pdl = totals.pdl and together.grille = totals.grille and together.exact_from = totals.exact_from
left join leaps on leaps.measure = totals.measure
