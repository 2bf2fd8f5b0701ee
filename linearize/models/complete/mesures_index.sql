-- One row per index value in R64, R151, R15, C15, R171, R17 and HDM: every
-- quantity, grid and dial. The last delivery wins, a correction replaces the
-- original and a cancellation removes it. Sources and grids overlap, so never
-- add them together; consommations has the differences.
--
-- kind: view
-- by: pdl
-- inherited key: pdl, source, date_releve, contexte_releve, type_releve, motif_releve, id_releve, cote, num_compteur,
--   grandeur_metier, grandeur_physique, grille, id_calendrier, classe_temporelle, cadran
-- column date_releve: Instant of the reading. For R151, the Paris midnight that ends the day named; for R17 and HDM's
--   daily index, the one that starts it.
-- column cadran: The dial: a code such as IDX_EAS_D1 in R64 and HDM, a rank in R151, R15 and C15, `phase 1` to `phase
--   3` or `forfait` in R17.
-- column type_releve: Kind of reading in R64 and HDM, such as AQ (daily).
-- column cote: avant or apres, for a reading taken before or after an event.
-- column nature: réel, estimé, auto-relevé, régularisé or corrigé; NULL if not given.
-- column contexte_releve: How R64's value was collected, such as COL or TOP.
-- column motif_releve: Why the meter was read; for C15, the event.
-- column num_compteur: The meter's serial number in R15, the metering installation's in R17.
-- column nb_chiffres: Number of digits on the dial, in R15 and C15.
-- column passage_a_zero: Whether the dial went past zero since the previous reading, in R15 and C15.
-- column coefficient: What a difference of indexes is multiplied by to give an energy, in R15 and C15.
-- column motif_rectif: Why the reading corrects an earlier one, in R15 and R17.
with dials as (
    select * exclude (dials), unnest(dials) as dial from int_index_readings
),

sent as (
    select * exclude (dial), dial.*, coalesce(dial.unscaled, dial.valeur) as valeur_source from dials
    union all by name
    select * from int_index_values
    union all by name
    select * from int_index_r17
)

select
    pdl, source, date_releve, grandeur_metier, grandeur_physique, grille, id_calendrier, classe_temporelle, cadran,
    valeur, unite, valeur_source, unite_source, type_releve, cote, vraisemblance, nature, etape_metier, contexte_releve,
    motif_releve, id_releve, num_compteur, nb_chiffres, passage_a_zero, coefficient, motif_rectif, _document_id
from sent
