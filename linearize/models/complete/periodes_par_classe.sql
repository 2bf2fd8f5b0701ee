-- One row per period, grid and time class. Each grid has the period's whole energy, so choose one: customers
-- are billed on the supplier's. A period with no energy has no row.
--
-- kind: view
-- by: pdl
-- column energie_wh: Energy consumed in this class, in Wh.
-- column index_debut_wh: Opening index; NULL if no reading opens the period, or none has this class.
-- column index_fin_wh: Closing index; NULL likewise.
-- column qualite: As in periodes, and also incomplet if some days lack this grid, or douteux if this index fell.
-- column energie_fournie_wh: The part that the supplier gave, as in periodes.
select
    pdl, ref_situation_contractuelle, mois, jour_debut, jour_fin, class.grille, class.id_calendrier,
    class.classe_temporelle, class.energie_wh, class.index_debut_wh, class.index_fin_wh, class.qualite,
    class.energie_fournie_wh
from (select * exclude (classes), unnest(classes) as class from int_billed)
