-- The readings of R15 that are in force, with the dials of both grids in one list.
--
-- kind: view
-- by: pdl, date_releve
select * exclude (_fault, distributeur, fournisseur), both_grids(distributeur, fournisseur) as dials
from stg_r15
semi join stg_r15_winners using (pdl, date_releve, _document_id, entry, reading)
