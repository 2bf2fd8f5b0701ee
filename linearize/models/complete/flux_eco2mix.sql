-- One row per region and instant of RTE's éCO2mix, as published by ODRÉ. A day
-- holds exactly the latest reply that covers it. Powers are in MW, at steps of a
-- quarter of an hour (real time) or half an hour (consolidated and definitive).
--
-- kind: keyed
-- by: date
-- key: code_insee_region, date_heure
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
    select stg_eco2mix.*
    from stg_eco2mix
    join documents using (_document_id)
    where code_insee_region is not null and date_heure is not null
    qualify last_rank = max(last_rank) over (partition by date)
)
select
    code_insee_region, libelle_region, nature, date, heure, date_heure,
    consommation, thermique, nucleaire, eolien, solaire, hydraulique, pompage, bioenergies, ech_physiques,
    stockage_batterie, destockage_batterie, eolien_terrestre, eolien_offshore,
    tco_thermique, tch_thermique, tco_nucleaire, tch_nucleaire, tco_eolien, tch_eolien,
    tco_solaire, tch_solaire, tco_hydraulique, tch_hydraulique, tco_bioenergies, tch_bioenergies,
    _document_id
from latest
-- In March ODRÉ fills the hour that the clock skips with copies of the next.
qualify row_number() over (
    partition by code_insee_region, date_heure
    order by heure = strftime(timezone('Europe/Paris', date_heure), '%H:%M') desc nulls last, entry
) = 1
