-- Two checks on each class of a stretch of int_invoiced_energy: the net of its lines against what is due, in quantity
-- and in price. Its last line bears the difference. One check on each class that is due and absent.
--
-- kind: series
-- by: pdl
-- days: first_read, end_day
-- column is_shown: False if nothing is due of an absent class. Its row stays, as that may change.
with invoiced as materialized (
    select *, concat(pdl, '/', ref_situation_contractuelle, '/', first_day) as stretch from int_invoiced_energy
),

due as materialized (
    select *, concat(pdl, '/', ref_situation_contractuelle, '/', first_day) as stretch from int_due_energy
),

-- A line's price is that of its contract or, with none, of its own option. Its last day may be that of its reading.
contract_prices as (
    select
        ligne_id, arg_max(prices.formule, (prices.formule = lines.formule, prices.debut)) as due_option,
        list(distinct prices.prix) filter (
            prices.composante = lines.composante and prices.classe is not distinct from lines.classe
        ) as listed
    from invoiced as lines
    join int_prices as prices using (pdl)
    where prices.debut < greatest(lines.fin - 1, lines.debut + 1) and prices.fin > lines.debut
        and same_contract(prices.ref_situation_contractuelle, lines.ref_situation_contractuelle)
    group by ligne_id
),

lines as (
    select
        lines.*, due_option,
        case when due_option is null then own.prix when len(listed) = 1 then listed[1] end as due_price
    from invoiced as lines
    left join contract_prices using (ligne_id)
    left join tarifs_turpe as own on own.formule_tarifaire_acheminement = formule and own.composante = lines.composante
        and own.classe_temporelle is not distinct from lines.classe
        and own.debut <= lines.debut and own.fin >= greatest(lines.fin - 1, lines.debut + 1)
    where absence is null
),

billed as (
    select
        stretch, composante, classe,
        arg_max(ligne_id, (not gives_back, date_facture, quantite <> 0, debut, ligne_id)) as ligne_id,
        sum(quantite) as quantite,
        count(distinct (debut, fin)) as cuts,
        arg_min(gives_back, (date_facture, not gives_back)) is true as lacks_original,
        sum(quantite * (prix - due_price)) as price_euros,
        bool_or(due_price is null and quantite <> 0) as lacks_price,
        (sum(quantite) filter (formule <> due_option) <> 0) is true as bills_other_option,
        arg_max(struct_pack(prix, due_price, formule, due_option),
            (not gives_back, prix <> due_price, date_facture, debut, ligne_id)) as shown,
        arg_max(coalesce(due_price, prix), (not gives_back, date_facture, quantite <> 0, debut, ligne_id)) as rate
    from lines
    group by stretch, composante, classe
),

stretches as (
    select
        stretch, pdl, ref_situation_contractuelle, first_day, end_day, absence, min(ligne_id) as any_line,
        stretch in (select stretch from due) as is_measured
    from invoiced
    group by stretch, pdl, ref_situation_contractuelle, first_day, end_day, absence
),

classes as (
    select
        coalesce(billed.stretch, due.stretch) as stretch, coalesce(billed.composante, due.composante) as composante,
        coalesce(billed.classe, due.classe) as classe,
        ligne_id, lacks_original, price_euros, lacks_price, bills_other_option, shown, rate,
        coalesce(billed.quantite, 0) as billed_quantity,
        coalesce(tolerance, 0.5) + coalesce(cuts - 1, 0) as slack,
        coalesce(if(abs(without_last_day - billed_quantity) <= slack, without_last_day, due.quantite), 0)
            as due_quantity
    from billed
    full join due on due.stretch = billed.stretch and due.composante = billed.composante
        and due.classe is not distinct from billed.classe
),

compared as (
    select
        classes.*, pdl, first_day, end_day, absence, any_line, is_measured,
        billed_quantity - due_quantity as excess,
        coalesce(rate, (
            select min(prix) from int_prices as prices
            where prices.pdl = stretches.pdl and prices.composante = classes.composante
                and prices.classe is not distinct from classes.classe and debut <= first_day and fin > first_day
        )) as due_price
    from stretches
    left join classes using (stretch)
)

select
    pdl, coalesce(ligne_id, any_line) as ligne_id, ligne_id is null as is_absent,
    first_day as debut, end_day as fin, first_day - 1 as first_read, end_day,
    ligne_id is not null or (abs(excess) > slack) is true as is_shown,
    unnest(if(ligne_id is not null, [
        verdict(
            if(composante = 'depassement', 'depassement', 'energie'),
            if(is_measured, due_quantity, null), billed_quantity,
            case
                when lacks_original then 'it takes back a line that has not landed'
                when not is_measured then 'no sound reading covers its days'
            end,
            abs(excess) > slack, excess * due_price, 'with the other lines, the quantity is not that of its days'
        ),
        verdict(
            if(bills_other_option, 'formule', 'prix'), shown.due_price, shown.prix,
            case
                when lacks_original then 'it takes back a line that has not landed'
                when lacks_price and not bills_other_option then 'tarifs_turpe has no one price for all its days'
            end,
            bills_other_option or abs(price_euros) >= 0.005, price_euros,
            if(bills_other_option,
                format('it bills {}, and the contract has {}', shown.formule, shown.due_option),
                'the price is not that of tarifs_turpe')
        )
    ], [
        verdict(
            'absente', due_quantity, 0,
            case when absence = 'unsure' then 'energy is due, and the invoice that bills it may not have landed' end,
            true, excess * due_price, concat_ws(' ', composante, classe, 'is due, and no line bills it')
        )
    ]), recursive := true)
from compared
