-- One row per span of days on which Enedis has billed a contract a fixed charge alike, or has left out one of them.
--
-- kind: keyed
-- by: pdl
-- days: first_day, end_day
-- column ligne_id: The line that answers for it or, if the charge is absent, another line of those days.
-- column absence: Set if no line bills this charge on those days: `sure`, or `unsure` if the invoices may be in part.
with billed as materialized (
    select * from int_invoiced_spans
),

billed_spans as (
    select
        pdl, ref_situation_contractuelle, debut, fin, min(ligne_id) as ligne_id, min(unjudged) as unjudged,
        list(family) as families
    from billed
    where per_day > 0
    group by pdl, ref_situation_contractuelle, debut, fin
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
        spans.pdl, spans.ref_situation_contractuelle, spans.family, spans.debut, fin, ligne_id, unjudged,
        if(
            list_contains(usual, spans.family)
                or spans.family <> 'remise' and len([f for f in families if is_fixed(f)]) = 2
                    and len([f for f in usual if f like 'energie%']) > 0,
            'sure', 'unsure'
        ) as absence
    from (select *, unnest(['gestion', 'comptage', 'puissance', 'remise']) as family from billed_spans) as spans
    join habits on habits.pdl = spans.pdl
        and habits.ref_situation_contractuelle is not distinct from spans.ref_situation_contractuelle
    anti join billed on billed.pdl = spans.pdl and billed.debut = spans.debut and billed.family = spans.family
        and billed.ref_situation_contractuelle is not distinct from spans.ref_situation_contractuelle
)

select
    pdl, ref_situation_contractuelle, family, ligne_id, absence, unjudged,
    coalesce(per_day, 0) as per_day, coalesce(euros, 0) as euros, debut, fin,
    -- The spans of one line are judged together.
    min(debut) over line as first_day, max(fin) over line as end_day
from (select * from billed union all by name select * from absent)
window line as (partition by ligne_id)
