-- One row per contract and month, which is the unit of a closing. A closing takes it if it is changed, and has no
-- open doubt.
--
-- kind: step
-- column is_changed: It has never been closed, or some figure is no longer that of its last closing.
-- column open_doubts: The motifs of its periods that nobody has accepted.
with supplied as (
    select
        pdl, mois, contrat, max(ref_situation_contractuelle) as ref_situation_contractuelle,
        sum(energie_wh) as energie_wh, list_sort(list_distinct(flatten(list(doubts)))) as doubts
    from int_billed
    group by pdl, mois, contrat
),

-- A contract that has been cancelled has no period left.
contracts as (
    select pdl, mois, contrat, ref_situation_contractuelle from supplied
    union
    select pdl, mois, contrat, ref_situation_contractuelle from int_closed_contracts
),

accepted as (
    select pdl, mois, contrat, list(motif) as accepted
    from contracts
    join int_accepted on closed_month = mois
    where coalesce(meter = pdl, true) and coalesce(contract = contrat, true)
    group by pdl, mois, contrat
),

changed as (
    select pdl, mois, contrat, true as has_changes from int_item_changes
    union
    select pdl, mois, contrat, true from int_class_changes where is_changed
)

select
    pdl, mois, contrat, contracts.ref_situation_contractuelle,
    closed.numero is not null as is_closed,
    closed.date_cloture,
    closed.numero is null or has_changes is true and not is_erased as is_changed,
    case when is_erased then [] else unaccepted(coalesce(doubts, []), accepted) end as open_doubts,
    (coalesce(supplied.energie_wh, 0) - coalesce(closed.energie_wh, 0))::decimal(18, 3) as ecart_total_wh
from contracts
left join supplied using (pdl, mois, contrat)
left join int_closed_contracts as closed using (pdl, mois, contrat)
left join accepted using (pdl, mois, contrat)
left join changed using (pdl, mois, contrat)
