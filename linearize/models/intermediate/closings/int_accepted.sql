-- One row per doubt that a person has accepted for a month, in a closing which is not cancelled.
--
-- column meter: The meter, and `contract` the contract, for which it is accepted; NULL for all.
-- column motif: One of periodes.motif, or `all`.
select distinct mois as closed_month, pdl as meter, contrat as contract, motif
from acceptances
semi join (select * from closings where date_annulation is null) using (mois, numero)
