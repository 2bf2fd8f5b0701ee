-- One row per region and instant of RTE's éCO2mix, as published by ODRÉ. A day
-- holds exactly one reply: the fullest, then definitive before consolidated before real-time, then the latest. Powers
-- are in MW, at steps of a quarter of an hour (real time) or half an hour (consolidated and definitive).
--
-- kind: keyed
-- by: date
-- key: date, code_insee_region, date_heure
-- column code_insee_region: INSEE's code for the region.
-- column libelle_region: The region's name.
-- column nature: Whether the figures are real-time, consolidated or definitive.
-- column date: The Paris day of date_heure.
-- column heure: The Paris time, as sent.
-- column date_heure: The instant.
-- column consommation: Consumption, in MW.
-- column thermique: Fossil production, in MW.
-- column nucleaire: Nuclear production, in MW.
-- column eolien: Wind production, in MW.
-- column solaire: Solar production, in MW.
-- column hydraulique: Hydraulic production, in MW.
-- column pompage: Pumping, in MW; zero or negative.
-- column bioenergies: Production from bioenergies, in MW.
-- column ech_physiques: Exchanges with the neighbours, in MW; positive for imports.
-- column stockage_batterie: Charge of batteries, in MW.
-- column destockage_batterie: Discharge of batteries, in MW.
-- column eolien_*: The onshore or offshore part of eolien, in MW. Not in real-time
--   data, and at times 0 although eolien is not.
-- column tco_*: This production as a percentage of the region's consumption.
-- column tch_*: This production as a percentage of its installed capacity.
with latest as (
    select *
    from stg_eco2mix
    semi join int_eco2mix_days using (_document_id, date)
    where code_insee_region is not null
)

select
    code_insee_region, libelle_region, nature, date, heure, date_heure,
    measures[1]::bigint as consommation, measures[2]::bigint as thermique, measures[3]::bigint as nucleaire,
    measures[4]::bigint as eolien, measures[5]::bigint as solaire, measures[6]::bigint as hydraulique,
    measures[7]::bigint as pompage, measures[8]::bigint as bioenergies, measures[9]::bigint as ech_physiques,
    measures[10]::bigint as stockage_batterie, measures[11]::bigint as destockage_batterie,
    measures[12]::bigint as eolien_terrestre, measures[13]::bigint as eolien_offshore, measures[14] as tco_thermique,
    measures[15] as tch_thermique, measures[16] as tco_nucleaire, measures[17] as tch_nucleaire,
    measures[18] as tco_eolien, measures[19] as tch_eolien, measures[20] as tco_solaire, measures[21] as tch_solaire,
    measures[22] as tco_hydraulique, measures[23] as tch_hydraulique, measures[24] as tco_bioenergies,
    measures[25] as tch_bioenergies,
    _document_id
from latest
-- In March ODRÉ fills the hour that the clock skips with copies of the next.
qualify row_number() over (
    partition by code_insee_region, date_heure
    order by heure = strftime(timezone('Europe/Paris', date_heure), '%H:%M') desc nulls last, entry
) = 1
