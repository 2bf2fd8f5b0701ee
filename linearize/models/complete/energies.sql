-- One row per energy measured over [debut, fin) in R65, R67, R15 and R17, by
-- time class. The last delivery wins, a correction replaces the original and a
-- cancellation removes it. Sources and grids overlap, so never add them together.
--
-- kind: view
-- by: pdl
-- key: pdl, source, debut, fin, grandeur_metier, grandeur_physique, grille, classe_temporelle
-- not null: pdl, debut, fin, grandeur_physique
-- warn: fin >= debut
-- column debut: Start of the period: a Paris midnight where the flux gives days.
-- column fin: End of the period, excluded.
-- column classe_temporelle: Time class, such as BASE, HP or HCH; NULL for the daily totals of R65.
-- column nature: How the value was obtained: réel, estimé, régularisé or corrigé.
-- column valeur: The quantity, in `unite`. It is negative where Enedis takes back an earlier estimate.
with sources as (
    select * from stg_energie_r67
    union all by name
    select * from stg_energie_r65
    union all by name
    select * from stg_energie_r15
    union all by name
    select * from stg_energie_r17
)

select
    pdl, source, debut, fin, grandeur_metier, grandeur_physique, grille, id_calendrier, classe_temporelle, nature,
    valeur, unite, valeur_source, unite_source, _document_id
from sources
