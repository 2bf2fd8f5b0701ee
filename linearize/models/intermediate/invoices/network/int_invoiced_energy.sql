-- One row per line of energy or overrun, with its stretch: the days of its block, and of every block of the contract
-- that bills some of the same. Days whose fixed charges were billed, and no energy, are a stretch with no line.
--
-- kind: keyed
-- by: pdl
-- days: first_day, end_day
-- column ligne_id: The line or, if there is none, a line of the fixed charges of those days.
-- column absence: Set if there is no line: `sure`, or `unsure` if the invoice that has it may not have landed.
with lines as materialized (
    select
        *, min(debut) over block as block_debut, max(fin) over block as block_fin
    from int_network_lines
    where doubt is null and is_variable(composante)
    window block as (partition by pdl, num_facture, num_valorisation, ref_situation_contractuelle)
),

-- A block's last day may be that of its reading, which the next block starts on.
blocks as (
    select
        *, coalesce(block_debut >= max(block_fin) over (
            partition by pdl, ref_situation_contractuelle order by block_debut, block_fin
            rows between unbounded preceding and 1 preceding
        ) - 1, true) as starts_stretch
    from (select distinct pdl, ref_situation_contractuelle, block_debut, block_fin from lines)
),

numbered as (
    select
        *, count_if(starts_stretch) over (partition by pdl, ref_situation_contractuelle order by block_debut, block_fin)
            as stretch
    from blocks
),

stretches as (
    select *, min(block_debut) over stretch as first_day, max(block_fin) over stretch as end_day
    from numbered
    window stretch as (partition by pdl, ref_situation_contractuelle, stretch)
),

fixed_spans as (
    select
        pdl, ref_situation_contractuelle, debut, fin, min(ligne_id) as ligne_id, bool_or(billed_after) as billed_after,
        bool_or(unjudged is null) as is_judged,
        lead(debut) over (partition by pdl, ref_situation_contractuelle order by debut) = fin as goes_on
    from int_invoiced_spans
    where per_day > 0
    group by pdl, ref_situation_contractuelle, debut, fin
),

-- Spans that follow each other have the same `run`.
bare_spans as (
    select *, fin - sum(fin - debut) over (partition by pdl, ref_situation_contractuelle order by debut)::integer as run
    from fixed_spans as spans
    anti join stretches on stretches.pdl = spans.pdl and debut >= first_day and debut < end_day
        and stretches.ref_situation_contractuelle is not distinct from spans.ref_situation_contractuelle
    where is_judged
)

select
    lines.pdl, lines.ref_situation_contractuelle, first_day, end_day, ligne_id, date_facture, composante, classe,
    formule, debut, fin, gives_back, quantite, prix, null as absence
from lines
join stretches on stretches.pdl = lines.pdl and stretches.block_debut = lines.block_debut
    and stretches.block_fin = lines.block_fin
    and stretches.ref_situation_contractuelle is not distinct from lines.ref_situation_contractuelle
union all by name
-- The block that bills the days which follow, or bills these once past, is the one that should have their energy.
select
    pdl, ref_situation_contractuelle, min(debut) as first_day, max(fin) as end_day,
    arg_max(ligne_id, debut) as ligne_id,
    if(arg_max(goes_on is true or billed_after, debut) and pdl in (select pdl from lines), 'sure', 'unsure') as absence
from bare_spans
group by pdl, ref_situation_contractuelle, run
having max(fin) - min(debut) > 1
