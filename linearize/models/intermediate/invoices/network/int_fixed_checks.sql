-- Two checks on each line of a fixed charge: the net of the days that it answers for against what is due, in quantity
-- and in price. One check on each charge that is due and absent.
--
-- kind: series
-- by: pdl
-- days: first_day, end_day
-- column is_shown: False if nothing is due of an absent charge. Its row stays, as that may change.
with spans as materialized (
    select fixed.*, composante as billed_component, formule as billed_option, prix as line_price
    from int_invoiced_fixed as fixed
    join int_network_lines using (pdl, ligne_id)
),

changes as materialized (
    select pdl, unnest([debut, fin]) as day from int_prices
    union
    select pdl, known_since from int_contract_lives
    union
    select pdl, day
    from (select distinct pdl from spans)
    cross join (select distinct unnest([debut, fin]) as day from tarifs_turpe)
),

-- Nothing that is due changes within a piece of a span.
pieces as materialized (
    select
        row_number() over () as piece, *,
        lead(jour, 1, fin) over (partition by ligne_id, family, debut order by jour) - jour as days
    from (
        select *, debut as jour from spans
        union all
        select spans.*, day from spans join changes using (pdl) where day > debut and day < fin
    )
),

known as materialized (
    select distinct piece, true as is_known
    from pieces
    join int_contract_lives as lives using (pdl)
    where same_contract(lives.ref_situation_contractuelle, pieces.ref_situation_contractuelle) and jour >= known_since
),

contract_prices as materialized (
    select piece, composante, formule, is_stated, prices.per_day as contract_per_day, prix
    from pieces
    join (select *, charge_family(composante) as family from int_prices) as prices using (pdl, family)
    where jour >= prices.debut and jour < prices.fin
        and same_contract(prices.ref_situation_contractuelle, pieces.ref_situation_contractuelle)
),

-- With no contract, a line is held to the price of its own code. Those that name no option are the same for all.
own_prices as (
    select piece, tarifs.prix as own_price
    from (select * from pieces anti join known using (piece))
    join tarifs_turpe as tarifs on tarifs.composante = billed_component and tarifs.debut <= jour and jour < tarifs.fin
        and formule_tarifaire_acheminement = coalesce(billed_option, 'BTINFCU4')
    where absence is null and coalesce(classe_temporelle, 'HPH') = 'HPH'
),

due as (
    select
        *,
        if(composante is null, 0, contract_per_day) as due_per_day,
        euros / nullif(per_day, 0) as billed_price,
        if(family = 'remise', -1, 1) * coalesce(prix, own_price) / days_a_year() as listed_price,
        -- The year may have 366 days. The supplier's fee follows inflation, so it is only known within a tenth.
        abs(billed_price - listed_price) <= if(family = 'remise', abs(listed_price) / 10, 0.0000101)
            or (may_be_leap(first_day) or may_be_leap(end_day))
                and abs(billed_price - listed_price * 365 / 366) <= 0.0000101 as has_right_price,
        if(has_right_price, billed_price, coalesce(listed_price, billed_price, line_price)) as due_price
    from pieces
    left join known using (piece)
    left join contract_prices using (piece)
    left join own_prices using (piece)
),

judged as (
    select
        *,
        case
            when unjudged is not null then unjudged
            when is_known is null then 'no contract gives the terms of its days'
            when due_per_day is null then 'the power that is due is not known'
        end as quantity_doubt,
        case
            when unjudged is not null then unjudged
            when is_known and due_per_day = 0 then null
            when listed_price is null then 'tarifs_turpe has no price for its days'
            when has_right_price is not false then null
            when is_stated is not true
                and (billed_component <> composante or billed_option like 'BTSUP%' and family = 'gestion')
                then 'the contract does not say which kind of this charge is due'
            -- TURPE 6's yearly figures may be meant for twelfths.
            when jour < date '2025-08-01' and billed_price / listed_price between 365 / 372.1 and 365 / 335.9
                and list_bool_or([abs(billed_price - listed_price * 365 / 12 / n) <= 0.00001 for n in [28, 29, 30, 31]])
                then 'it may be billed by twelfths'
        end as price_doubt
    from due
),

lines as (
    select
        pdl, ligne_id, family, absence, first_day, end_day, min(jour) as debut, max(jour + days::integer) as fin,
        if(count(quantity_doubt) = count(*), min(quantity_doubt), null) as quantity_doubt,
        if(count(price_doubt) = count(*), min(price_doubt), null) as price_doubt,
        sum(days * due_per_day) filter (judged.quantity_doubt is null) as due_quantity,
        sum(days * per_day) filter (judged.quantity_doubt is null) as net_quantity,
        bool_or(abs(per_day - due_per_day) > 0.011) filter (judged.quantity_doubt is null) as has_wrong_quantity,
        sum((days * (per_day - due_per_day) * due_price)::decimal(24, 10)) filter (judged.quantity_doubt is null)
            as quantity_euros,
        sum((days * (euros - per_day * due_price))::decimal(24, 10)) filter (judged.price_doubt is null)
            as price_euros,
        arg_max(listed_price, (has_right_price is false, jour)) as listed_price,
        arg_max(coalesce(billed_price, line_price), (has_right_price is false, jour)) as billed_price,
        max(case when billed_component <> composante and billed_component like '%\_%' escape '\'
            then format('it bills {}, and {} is due', billed_component, composante) end) as other_component,
        max(case when billed_option <> formule and family = 'puissance'
            then format('it bills {}, and the contract has {}', billed_option, formule) end) as other_option,
        bool_or(due_per_day > 0) as is_due
    from judged
    group by pdl, ligne_id, family, absence, first_day, end_day
)

select
    pdl, ligne_id, absence is not null as is_absent, debut, fin, first_day, end_day,
    absence is null or is_due is true and (absence = 'sure' or family <> 'remise') as is_shown,
    unnest(if(absence is null, [
        verdict(
            if(family = 'puissance', 'puissance', 'jours'), due_quantity, net_quantity, quantity_doubt,
            has_wrong_quantity, quantity_euros,
            if(family = 'puissance', 'with the other lines, the kVA billed are not the contract''s on all its days',
                'with the other lines, the days billed are not those supplied')
        ),
        verdict(
            if(other_option is null, 'prix', 'formule'), abs(listed_price), abs(billed_price), price_doubt,
            abs(price_euros) >= 0.005, price_euros,
            coalesce(other_option, other_component, 'the price is not that of tarifs_turpe')
        )
    ], [
        verdict(
            'absente', due_quantity, 0,
            coalesce(quantity_doubt, price_doubt,
                case when absence <> 'sure' then family || ' is due, and no invoice at hand has it' end),
            true, quantity_euros, family || ' is due, and no line bills it'
        )
    ]), recursive := true)
from lines
