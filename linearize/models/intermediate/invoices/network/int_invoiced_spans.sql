-- One row per contract, family of fixed charge and span of days that Enedis has billed alike, net of what it took back.
-- The last line to bill a span answers for it.
--
-- kind: step
-- column per_day: The quantity billed for each day, and `euros` its amount.
-- column unjudged: Why the net of those days may not be final.
with lines as materialized (
    select *, min(debut) over (partition by pdl, num_facture, num_valorisation, is_advance, gives_back) as block_debut
    from int_network_lines
    where doubt is null
),

invoices as (
    select
        pdl, ref_situation_contractuelle, date_facture, min(debut) as first_day,
        max(if(is_advance, debut, fin)) as passed_until
    from lines
    group by pdl, ref_situation_contractuelle, date_facture
),

exits as (
    select ligne_id, case when count(ended_on) = count(*) then max(ended_on) end as ended_on
    from lines
    join int_contract_lives as lives using (pdl)
    where is_advance and same_contract(lives.ref_situation_contractuelle, lines.ref_situation_contractuelle)
    group by ligne_id
),

-- An advance may rightly carry terms that then change. Its days are judged once the next invoice has gone past them or
-- settled the exit, or if it was issued well after the exit.
advances as (
    select
        lines.ligne_id,
        greatest(
            max(if(passed_until >= ended_on, fin, passed_until)),
            case when ended_on + 7 < lines.date_facture then fin end,
            debut
        ) as judged_until
    from lines
    left join exits using (ligne_id)
    left join invoices as later on later.pdl = lines.pdl
        and later.ref_situation_contractuelle is not distinct from lines.ref_situation_contractuelle
        and later.date_facture > lines.date_facture and later.first_day <= fin
    where is_advance
    group by lines.ligne_id, lines.date_facture, debut, fin, ended_on
),

-- No line of a meter starts or ends within one of its spans.
spans as materialized (
    select pdl, day as since, lead(day) over (partition by pdl order by day) as until
    from (select distinct pdl, unnest([debut, fin, judged_until]) as day from lines left join advances using (ligne_id))
    where day is not null
),

pieces as (
    select
        pdl, ref_situation_contractuelle, charge_family(composante) as family, ligne_id, date_facture, gives_back,
        is_advance, judged_until, block_debut, since, until,
        (quantite / (fin - debut))::decimal(24, 10) as per_day,
        (quantite * prix / (fin - debut))::decimal(24, 10) as euros
    from lines
    left join advances using (ligne_id)
    join spans using (pdl)
    where not is_variable(composante) and since >= debut and since < fin
)

select
    pdl, ref_situation_contractuelle, family, since as debut, until as fin,
    sum(per_day) as per_day, sum(euros) as euros,
    arg_max(ligne_id, (not gives_back, date_facture, not is_advance, ligne_id)) as ligne_id,
    bool_or(not is_advance and not gives_back) as billed_after,
    arg_min(gives_back, (date_facture, block_debut, not gives_back)) as starts_with_credit,
    case
        when starts_with_credit and (min(date_facture) = max(date_facture) or sum(per_day) <= 0)
            then 'it takes back a line that has not landed'
        when arg_max(since >= judged_until is true, (date_facture, is_advance and not gives_back))
            then 'it is an advance, and no later invoice has passed its days'
    end as unjudged
from pieces
group by pdl, ref_situation_contractuelle, family, since, until
