-- One row per period, grid and time class, with the readings that a bill must show. Each grid has the period's whole
-- energy, so choose one: periodes.grille_facturee is the one to bill. The totaliser has only the days on which it
-- gives the meter's energy. A period with no energy has no row.
--
-- kind: view
-- by: pdl
-- inherited key: pdl, jour_debut, grille, classe_temporelle
-- column energie_wh: Energy consumed in this class, in Wh.
-- column index_debut_wh: Opening index; NULL if no reading opens the period, or none has this class.
-- column index_fin_wh: Closing index; NULL likewise.
-- column qualite: That of this grid alone, and douteux if the class counts less than nothing.
-- column energie_fournie_wh: The part that the supplier gave, as in periodes.
-- column date_releve_*: Instant of that reading.
-- column nature_*: How that index was obtained: réel, corrigé, régularisé, auto-relevé or estimé.
-- column source_*: The flux of that reading.
select
    classes.pdl, ref_situation_contractuelle, classes.mois, classes.jour_debut, classes.jour_fin,
    grille::varchar as grille, id_calendrier, classe as classe_temporelle, classes.energie_wh,
    opening.index_wh::decimal(18, 3) as index_debut_wh, closing.index_wh::decimal(18, 3) as index_fin_wh,
    classes.qualite::varchar as qualite, classes.energie_fournie_wh, contrat,
    opening.date_releve as date_releve_debut, opening.nature::varchar as nature_debut, opening.source as source_debut,
    closing.date_releve as date_releve_fin, closing.nature::varchar as nature_fin, closing.source as source_fin
from int_period_classes as classes
join int_billed as periods on periods.pdl = classes.pdl and periods.mois = classes.mois
    and periods.jour_debut = classes.jour_debut
