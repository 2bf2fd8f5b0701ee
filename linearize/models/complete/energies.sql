-- One row per energy measured over [debut, fin) in R65, R67, R15, R17, the portal and Data Connect, by
-- time class. The last delivery wins, a correction replaces the original and a
-- cancellation removes it. Sources and grids overlap, so never add them together.
--
-- kind: keyed
-- by: pdl, fin
-- days: _since, fin
-- key: pdl, source, debut, fin, grandeur_metier, grandeur_physique, grille, classe_temporelle
-- not null: pdl, debut, fin, grandeur_physique
-- warn: fin >= debut
-- column debut: Start of the period: a Paris midnight where the flux gives days.
-- column fin: End of the period, excluded.
-- column classe_temporelle: Time class, such as BASE, HP or HCH; NULL for a daily total.
-- column nature: How the value was obtained: réel, estimé, régularisé or corrigé.
-- column valeur: The quantity, in `unite`. It is negative where Enedis takes back an earlier estimate.
-- column grandeur_physique: What is measured, in Enedis's codes: EA active energy, ER, ERI, ERC and ERN reactive
--   energy, EAALLO the share of EA that the supplier gave in collective self-consumption. PA is the power reached.
-- column index_debut: Opening index of the class, in `unite`, where R15 or R17 gives it. A forfait or a correction is
--   in `valeur` and not in the indexes.
-- column index_fin: Its closing index.
-- column id_releve: Id of the R15 reading, which lignes_facture.ids_releve quotes.
-- column motif_rectif: Why the figure corrects an earlier one, in R15 and R17.
-- column num_sous_lot: In R17, the block of the invoice that bills it: lignes_facture.num_valorisation.
-- column tarif_souscrit: In R17, the network tariff option.
-- column _is_rectified: R15 or R17 sent it as a RECTIFICATIF.
-- column _has_forfait: R17 includes a forfait in it.
-- column _since: Its start or, if it has none, its end.
with sources as (
    select * from int_energies_r67
    union all by name
    select * from int_daily_energies
    union all by name
    select * from int_energies_r15
    union all by name
    select * from int_energies_r17
)

select
    pdl, source, debut, fin, grandeur_metier, grandeur_physique, grille, id_calendrier, classe_temporelle, nature,
    index_value(valeur_source, unite_source) as valeur, base_unit(unite_source) as unite, valeur_source, unite_source,
    in_base_unit(try_cast(opening as decimal(18, 3)), unite_source) as index_debut,
    in_base_unit(try_cast(closing as decimal(18, 3)), unite_source) as index_fin,
    id_releve, motif_rectif, num_sous_lot, tarif_souscrit, _document_id,
    is_rectified as _is_rectified, has_forfait as _has_forfait, least(debut, fin) as _since
from sources
