-- One row per reading and grid that consumption leaves out for a cause, other than a better reading of the same day.
-- To set some aside yourself, land a file named releves_ecartes*.csv.
--
-- kind: view
-- by: pdl
-- column date_releve: Instant of the reading; for a daily energy or a curve, the start of its day.
-- column motif: Why it is left out.
-- column donnee: index, énergie or courbe.
select pdl, date_releve, source, grille::varchar as grille, motif, donnee, _document_id
from int_left_out
left join int_documents using (document)
where donnee <> 'puissance'
