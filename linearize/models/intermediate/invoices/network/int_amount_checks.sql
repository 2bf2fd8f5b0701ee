-- One check on each network line: its amount against its own figures.
--
-- kind: keyed
-- by: pdl
with computed as (
    select
        *, round(quantite::decimal(24, 5) * prix, 2) as expected,
        if(abs(montant_ht - expected) > 0.01, montant_ht - expected, 0) as excess
    from int_network_lines
)

select
    pdl, ligne_id, false as is_absent, true as is_shown, debut, fin,
    unnest(verdict(
        'montant', expected, montant_ht, doubt,
        -- A line that cancels it may have put it right.
        excess <> 0 and sum(excess) over (partition by pdl, charge_family(composante), classe, debut, fin) <> 0,
        excess, 'the amount is not the quantity times the price'
    ))
from computed
