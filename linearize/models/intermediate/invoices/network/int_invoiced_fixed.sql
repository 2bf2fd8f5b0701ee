-- One row per run of days on which Enedis has billed a contract a fixed charge alike, or has left out one of them.
--
-- kind: keyed
-- by: pdl
-- days: first_day, end_day
-- column ligne_id: The line that answers for it or, if the charge is absent, another line of those days.
-- column absence: Set if no line bills this charge on those days: `sure`, or `unsure` if the invoices may be in part.
with billed as materialized (
    select * from int_invoiced_days
),

billed_days as (
    select
        pdl, ref_situation_contractuelle, jour, min(ligne_id) as ligne_id, min(unjudged) as unjudged,
        list(family) as families
    from billed
    where per_day > 0
    group by pdl, ref_situation_contractuelle, jour
),

habits as (
    select pdl, ref_situation_contractuelle, list(distinct charge_family(composante)) as usual
    from int_network_lines
    where doubt is null
    group by pdl, ref_situation_contractuelle
),

-- A charge is surely absent if the contract has it on other days, or has all the rest of an invoice.
absent as (
    select
        days.pdl, days.ref_situation_contractuelle, family, jour, ligne_id, unjudged,
        if(
            list_contains(usual, family) or family <> 'remise' and len([f for f in families if is_fixed(f)]) = 2
                and len([f for f in usual if f like 'energie%']) > 0,
            'sure', 'unsure'
        ) as absence
    from (select *, unnest(['gestion', 'comptage', 'puissance', 'remise']) as family from billed_days) as days
    join habits on habits.pdl = days.pdl
        and habits.ref_situation_contractuelle is not distinct from days.ref_situation_contractuelle
    where not exists (
        from billed
        where billed.pdl = days.pdl and billed.jour = days.jour and billed.family = days.family
            and billed.ref_situation_contractuelle is not distinct from days.ref_situation_contractuelle
    )
),

days as (
    select
        pdl, ref_situation_contractuelle, family, ligne_id, absence, unjudged, jour,
        coalesce(per_day, 0) as per_day, coalesce(euros, 0) as euros,
        jour - row_number() over (
            partition by ligne_id, family, absence, unjudged, per_day, euros order by jour
        )::integer as run
    from (select * from billed union all by name select * from absent)
)

select
    pdl, ref_situation_contractuelle, family, ligne_id, absence, unjudged, per_day, euros,
    min(jour) as debut, max(jour) + 1 as fin,
    -- The runs of one line are judged together.
    min(min(jour)) over line as first_day, max(max(jour)) over line + 1 as end_day
from days
group by pdl, ref_situation_contractuelle, family, ligne_id, absence, unjudged, per_day, euros, run
window line as (partition by ligne_id)
