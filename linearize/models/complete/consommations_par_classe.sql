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
select
    pdl, debut, fin, class.classe_temporelle, class.energie_wh,
    case when fall is not null and class.energie_wh < 0 then 'douteux' else qualite end as qualite, jour_debut,
    case when ends_at_midnight and jour_borne > jour_debut then jour_borne else jour_borne + 1 end as jour_fin,
    grille, _document_id
from (select * exclude (classes), unnest(classes) as class from int_consumption)
where class.grille is not distinct from grille
