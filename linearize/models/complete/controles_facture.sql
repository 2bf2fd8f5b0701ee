-- One row per check on a network line of F15. The rules come from Enedis's guide, and no real line has been seen:
-- an écart is a question to ask, and whatever is not known is non vérifié. No check stops a run.
--
-- kind: view
-- by: pdl
-- column ligne_id: The line, in lignes_facture.
-- column controle: What is checked: montant, prix, quantite, formule, puissance, jours or energie.
-- column attendu: The figure expected: euros, a unit price, a quantity, kVA, days or kWh. NULL for formule.
-- column facture: The figure billed.
-- column ecart_ht: What the difference costs in euros, positive if Enedis billed too much. A line's checks add up, as
--   a wrong quantity is counted at the right price. NULL if it is not checked, or cannot be priced.
-- column statut: conforme, écart or non vérifié.
-- column detail: What differs, or why it is not checked.
-- column id_ev: Enedis's code of what is billed.
-- column debut: First day billed.
-- column fin: Day after the last one billed.
select
    num_facture, ligne_id, pdl, controle, attendu, facture, ecart_ht, statut, detail, id_ev, debut, fin, date_facture,
    _document_id
from (
    select * from int_price_checks
    union all by name
    select * from int_contract_checks
    union all by name
    select * from int_energy_checks
)
