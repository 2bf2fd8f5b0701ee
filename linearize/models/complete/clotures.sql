-- One row per closing, period, grid and time class: the figures that `flux month --close` recorded. Every
-- closing is kept.
--
-- column date_cloture: When the month was closed.
-- column puissance_souscrite_kva: Subscribed power.
-- column energie_wh: Energy consumed in this class, in Wh.
-- column energie_fournie_wh: The part that the supplier gave.
-- column qualite: As in periodes_par_classe, or effacé once `flux forget` has erased the energy.
select * from closings where jour_debut is not null
