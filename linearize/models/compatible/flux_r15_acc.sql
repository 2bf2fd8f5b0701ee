-- One row per reading in R15, with its collective self-consumption figures, if
-- any. Despite their names they are energies over the period, not indexes;
-- energies has those in force, for every time class and both grids.
--
-- kind: document
-- key: _document_id, occurrence_id
-- not null: pdl, date_releve, releve_id, nature_index, id_releve
-- column date_releve: Instant of the reading.
-- column id_calendrier: The supplier's calendar.
-- column id_calendrier_distributeur: The distributor's calendar.
-- column motif_releve: Why the meter was read, such as CYCL or CFNS.
-- column statut_releve: INITIAL, ANNULE or RECTIFICATIF.
-- column autoconsommation_collective: Enedis's code for the meter's part in a collective self-consumption.
-- column unite: NULL, since R15's header has no unit. Values are in kWh.
-- column ea_alloproduite_index_*_kwh: Energy that came from the supplier in this time class: EAALLO in energies.
-- column ea_autoconsommee_index_*_kwh: Energy self-consumed in this time class: EAAUTOCONSO in energies.
-- column ea_autoproduite_index_*_kwh: Energy self-produced in this time class: EAAUTO in energies.
-- column ea_surplus_index_*_kwh: Surplus energy in this time class: EASURPLUS in energies.
with readings as (
    select *, r15_named(list_filter(distributeur, lambda d: d.classe_mesure > 2)) as dials
    from stg_r15
)

select
    identity_hash('flux_R15', pdl, wall_time(date_releve), 'false') as releve_id,
    id_releve,
    nature_index(nature_index) as nature_index,
    pdl, date_releve,
    id_calendrier_fournisseur as id_calendrier,
    id_calendrier_distributeur, ref_situation_contractuelle, type_compteur, motif_releve, id_affaire,
    statut_releve, autoconsommation_collective,
    unite_index as unite,
    file_name || '#' || entry || '#' || reading as occurrence_id,
    r15_values(dials, 4, 'base')[1] as ea_alloproduite_index_base_kwh,
    r15_values(dials, 4, 'hc')[1] as ea_alloproduite_index_hc_kwh,
    r15_values(dials, 4, 'hcb')[1] as ea_alloproduite_index_hcb_kwh,
    r15_values(dials, 4, 'hch')[1] as ea_alloproduite_index_hch_kwh,
    r15_values(dials, 4, 'hp')[1] as ea_alloproduite_index_hp_kwh,
    r15_values(dials, 4, 'hpb')[1] as ea_alloproduite_index_hpb_kwh,
    r15_values(dials, 4, 'hph')[1] as ea_alloproduite_index_hph_kwh,
    r15_values(dials, 5, 'base')[1] as ea_autoconsommee_index_base_kwh,
    r15_values(dials, 5, 'hc')[1] as ea_autoconsommee_index_hc_kwh,
    r15_values(dials, 5, 'hcb')[1] as ea_autoconsommee_index_hcb_kwh,
    r15_values(dials, 5, 'hch')[1] as ea_autoconsommee_index_hch_kwh,
    r15_values(dials, 5, 'hp')[1] as ea_autoconsommee_index_hp_kwh,
    r15_values(dials, 5, 'hpb')[1] as ea_autoconsommee_index_hpb_kwh,
    r15_values(dials, 5, 'hph')[1] as ea_autoconsommee_index_hph_kwh,
    r15_values(dials, 3, 'base')[1] as ea_autoproduite_index_base_kwh,
    r15_values(dials, 3, 'hc')[1] as ea_autoproduite_index_hc_kwh,
    r15_values(dials, 3, 'hcb')[1] as ea_autoproduite_index_hcb_kwh,
    r15_values(dials, 3, 'hch')[1] as ea_autoproduite_index_hch_kwh,
    r15_values(dials, 3, 'hp')[1] as ea_autoproduite_index_hp_kwh,
    r15_values(dials, 3, 'hpb')[1] as ea_autoproduite_index_hpb_kwh,
    r15_values(dials, 3, 'hph')[1] as ea_autoproduite_index_hph_kwh,
    r15_values(dials, 6, 'base')[1] as ea_surplus_index_base_kwh,
    r15_values(dials, 6, 'hc')[1] as ea_surplus_index_hc_kwh,
    r15_values(dials, 6, 'hcb')[1] as ea_surplus_index_hcb_kwh,
    r15_values(dials, 6, 'hch')[1] as ea_surplus_index_hch_kwh,
    r15_values(dials, 6, 'hp')[1] as ea_surplus_index_hp_kwh,
    r15_values(dials, 6, 'hpb')[1] as ea_surplus_index_hpb_kwh,
    r15_values(dials, 6, 'hph')[1] as ea_surplus_index_hph_kwh,
    _document_id
from readings
join documents using (_document_id)
