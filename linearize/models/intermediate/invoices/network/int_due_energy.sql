-- One row per stretch of int_invoiced_energy, component and class, with the quantity that is due: that of the readings
-- which Enedis bills if they cover just those days, else what the contract's days used.
--
-- kind: step
-- column without_last_day: The quantity if the last day is not meant to count, which is not known.
-- column tolerance: How far rounding may move it.
with billed as (
    select pdl, ref_situation_contractuelle, first_day, end_day, min(formule) as billed_option
    from int_invoiced_energy
    group by all
),

-- A left join on same_contract() would compare every row with every other, so it only joins on the meter.
known as (
    select
        billed.*,
        bool_or(same_contract(lives.ref_situation_contractuelle, billed.ref_situation_contractuelle)
            and known_since <= first_day) is true as is_known
    from billed
    left join int_contract_lives as lives using (pdl)
    group by all
),

with_terms as (
    select
        known.*, since, formule_tarifaire_acheminement,
        since is not null and same_contract(terms.ref_situation_contractuelle, known.ref_situation_contractuelle)
            as is_own,
        common_days(first_day, end_day, since, until) as days
    from known
    left join int_terms as terms on terms.pdl = known.pdl and since < end_day and until > first_day
),

stretches as materialized (
    select
        pdl, ref_situation_contractuelle, first_day, end_day, is_known,
        coalesce(arg_min(formule_tarifaire_acheminement, since) filter (is_own), min(billed_option)) as formule,
        coalesce(sum(days) filter (is_own), 0) as supplied_days
    from with_terms
    group by all
),

readings as (
    select
        stretches.*, day_opened(debut) as since, day_opened(fin) as until, source,
        case grandeur_physique
            when 'EA' then if(formule like '%ACC', null, 'energie')
            when 'EAAUTO' then if(formule like '%ACC', 'energie_autoproduite', null)
            when 'EAALLO' then if(formule like '%ACC', 'energie_alloproduite', null)
            when 'DD' then if(formule like 'BTSUP%', 'depassement', null)
        end as composante,
        if(composante = 'depassement', null, priced_class(formule, class_name(classe_temporelle))) as classe,
        valeur / if(composante = 'depassement', 3600, 1000) as quantite
    from stretches
    join energies using (pdl)
    where source in ('flux_R15', 'flux_R17') and grandeur_metier = 'CONS' and grille = 'distributeur'
        and composante is not null and since >= first_day - 1 and until <= end_day + 1
        and since < end_day - 1 and until > first_day + 1 - (end_day - first_day = 1)::integer
        and (not is_known or supplied_days >= end_day - first_day - 1)
),

-- They must cover the stretch, give or take the day on which they were made.
covered as (
    select pdl, ref_situation_contractuelle, first_day
    from (select distinct pdl, ref_situation_contractuelle, first_day, end_day, since, until from readings)
    group by pdl, ref_situation_contractuelle, first_day, end_day
    having min(since) <= first_day + 1 and max(until) >= end_day - 1 and sum(until - since) = max(until) - min(since)
),

from_readings as (
    select
        readings.pdl, readings.ref_situation_contractuelle, readings.first_day, composante, classe,
        sum(quantite::decimal(24, 6)) as quantite, if(composante = 'depassement', 0.05, 0.5) as tolerance
    from readings
    semi join covered on covered.pdl = readings.pdl and covered.first_day = readings.first_day
        and covered.ref_situation_contractuelle is not distinct from readings.ref_situation_contractuelle
    group by all
),

uncovered as materialized (
    select stretches.*
    from stretches
    anti join covered on covered.pdl = stretches.pdl and covered.first_day = stretches.first_day
        and covered.ref_situation_contractuelle is not distinct from stretches.ref_situation_contractuelle
    where is_known and formule like '%ACC' is not true
),

supplied_days as materialized (
    select uncovered.*, each_day(greatest(first_day, since), least(end_day, until)) as jour_facture
    from uncovered
    join int_terms as terms using (pdl)
    where since < end_day and until > first_day
        and same_contract(terms.ref_situation_contractuelle, uncovered.ref_situation_contractuelle)
),

from_days as (
    select
        pdl, ref_situation_contractuelle, first_day, supplied_days, 'energie' as composante,
        priced_class(formule, classe) as priced,
        sum(energie_wh) * 0.001 as quantite,
        coalesce(sum(energie_wh) filter (jour_facture < end_day - 1), 0) * 0.001 as without_last_day,
        count_if(counts_day) as days,
        max(quality_within(qualite, exact_from, exact_until, first_day, end_day)) as worst
    from supplied_days
    join int_days using (pdl, jour_facture)
    where grille = 'distributeur'
    group by all
)

select pdl, ref_situation_contractuelle, first_day, composante, classe, quantite, tolerance from from_readings
union all by name
select
    pdl, ref_situation_contractuelle, first_day, composante, priced as classe, quantite, without_last_day,
    1 as tolerance
from from_days
window stretch as (partition by pdl, ref_situation_contractuelle, first_day)
qualify range_quality(max(worst) over stretch, sum(days) over stretch, supplied_days) = 'réel'
union all by name
-- Nothing is due for days on which the contract was not supplied.
select pdl, ref_situation_contractuelle, first_day, 'energie' as composante, 0 as quantite, 0 as tolerance
from stretches
where is_known and supplied_days = 0
