-- One row per meter, day, period, grid and time class, so that any range of days can be summed. Each grid has the
-- whole energy: choose one, or the rows that are `retenue`. periodes_par_classe is its sum.
--
-- kind: view
-- by: pdl
-- column jour: The Paris day.
-- column contrat: As in periodes; NULL outside a contract.
-- column periode_debut: First day of the period that bills it; NULL outside a contract. What an old meter or calendar
--   counted on its last day goes to the period that ends.
-- column energie_wh: Energy consumed, in Wh. A measure of several days is shared over them.
-- column energie_fournie_wh: The part that the supplier gave, as in periodes.
-- column qualite: That of the day alone. A period may be better, since a doubt can cancel out within it.
-- column retenue: True on the grid that gives the meter's energy that day: the first sound one.
select
    days.pdl,
    jour,
    contrat,
    periode_debut,
    grille::varchar as grille,
    classe as classe_temporelle,
    sum(energie_wh)::decimal(18, 3) as energie_wh,
    sum(if(is_shared, supplied_wh, energie_wh))::decimal(18, 3) as energie_fournie_wh,
    max(greatest(qualite, supplied_quality))::varchar as qualite,
    is_reference as retenue
from int_days as days
left join int_periods as periods on periods.pdl = days.pdl and periods.jour_debut = periode_debut
where energie_wh is not null
group by days.pdl, jour, contrat, periode_debut, grille, classe, is_reference
