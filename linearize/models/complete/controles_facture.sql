-- One row per check on a network line of F15 or F12, or line that is due and absent. What a contract has been billed,
-- net of cancellations and advances, is held against what is due for those days, and the last line to bill them bears
-- the difference. An écart is a question to ask, and whatever is not known is non vérifié. No check stops a run.
--
-- kind: view
-- by: pdl
-- column num_facture: The invoice of the line or, if it is absent, of another line of those days.
-- column ligne_id: The line, in lignes_facture; NULL if it is absent.
-- column controle: What is checked: montant, prix, formule, jours, puissance, energie, depassement or absente.
-- column attendu: The figure expected: euros, a unit price, days, kVA times days, kWh or hours.
-- column facture: The figure billed, net of the other lines of those days.
-- column ecart_ht: What the difference costs in euros, positive if Enedis billed too much. A contract's checks add up,
--   as a wrong quantity is counted at the right price. NULL if it is not checked, or cannot be priced.
-- column statut: conforme, écart or non vérifié.
-- column detail: What differs, or why it is not checked.
-- column id_ev: Enedis's code of what is billed; NULL if it is absent.
-- column debut: First day checked.
-- column fin: Day after the last one checked.
with checks as (
    select * from int_amount_checks
    union all by name
    select * from int_fixed_checks
    union all by name
    select * from int_energy_checks
)

select
    num_facture, if(is_absent, null, ligne_id) as ligne_id, checks.pdl, controle, attendu, facture, ecart_ht, statut,
    detail, if(is_absent, null, id_ev) as id_ev, checks.debut, checks.fin, date_facture, source, _document_id
from checks
join int_network_lines using (ligne_id)
where is_shown
