-- The rows of consommations, split by time class.
--
-- kind: view
-- by: pdl
-- column debut: Instant of the opening reading.
-- column fin: Instant of the closing reading.
-- column classe_temporelle: Time class, in capitals; NULL where only a total is known.
-- column energie_wh: Energy consumed in this class, in Wh; NULL if the readings share no grid.
-- column qualite: As in consommations, and also douteux if this class's index fell.
-- column jour_debut: First day of the interval, as in consommations.
-- column jour_fin: The day after its last.
-- column grille: The grid used: distributeur, else fournisseur, else totalisateur.
-- column _document_id: SHA-256 of the document that the closing reading comes from.
select pdl, debut, fin, classe_temporelle, energie_wh, qualite, jour_debut, jour_fin, grid_name(grid) as grille, _document_id
from stg_conso_classes
where in_force
