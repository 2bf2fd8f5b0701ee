-- One row per reading in R15, with its collective self-consumption figures, if
-- any. Despite their names they are energies over the period, not indexes;
-- energies has those in force, for every time class and both grids.
--
-- kind: document
-- by: pdl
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
    select *, fin as date_releve, [d for d in dials if d.grille = 'distributeur' and d.classe_mesure > 2] as shared,
        [concat(d.classe_mesure, lower(d.classe_temporelle)) for d in shared] as names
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
    shared[list_position(names, '4base')].valeur::bigint as ea_alloproduite_index_base_kwh,
    shared[list_position(names, '4hc')].valeur::bigint as ea_alloproduite_index_hc_kwh,
    shared[list_position(names, '4hcb')].valeur::bigint as ea_alloproduite_index_hcb_kwh,
    shared[list_position(names, '4hch')].valeur::bigint as ea_alloproduite_index_hch_kwh,
    shared[list_position(names, '4hp')].valeur::bigint as ea_alloproduite_index_hp_kwh,
    shared[list_position(names, '4hpb')].valeur::bigint as ea_alloproduite_index_hpb_kwh,
    shared[list_position(names, '4hph')].valeur::bigint as ea_alloproduite_index_hph_kwh,
    shared[list_position(names, '5base')].valeur::bigint as ea_autoconsommee_index_base_kwh,
    shared[list_position(names, '5hc')].valeur::bigint as ea_autoconsommee_index_hc_kwh,
    shared[list_position(names, '5hcb')].valeur::bigint as ea_autoconsommee_index_hcb_kwh,
    shared[list_position(names, '5hch')].valeur::bigint as ea_autoconsommee_index_hch_kwh,
    shared[list_position(names, '5hp')].valeur::bigint as ea_autoconsommee_index_hp_kwh,
    shared[list_position(names, '5hpb')].valeur::bigint as ea_autoconsommee_index_hpb_kwh,
    shared[list_position(names, '5hph')].valeur::bigint as ea_autoconsommee_index_hph_kwh,
    shared[list_position(names, '3base')].valeur::bigint as ea_autoproduite_index_base_kwh,
    shared[list_position(names, '3hc')].valeur::bigint as ea_autoproduite_index_hc_kwh,
    shared[list_position(names, '3hcb')].valeur::bigint as ea_autoproduite_index_hcb_kwh,
    shared[list_position(names, '3hch')].valeur::bigint as ea_autoproduite_index_hch_kwh,
    shared[list_position(names, '3hp')].valeur::bigint as ea_autoproduite_index_hp_kwh,
    shared[list_position(names, '3hpb')].valeur::bigint as ea_autoproduite_index_hpb_kwh,
    shared[list_position(names, '3hph')].valeur::bigint as ea_autoproduite_index_hph_kwh,
    shared[list_position(names, '6base')].valeur::bigint as ea_surplus_index_base_kwh,
    shared[list_position(names, '6hc')].valeur::bigint as ea_surplus_index_hc_kwh,
    shared[list_position(names, '6hcb')].valeur::bigint as ea_surplus_index_hcb_kwh,
    shared[list_position(names, '6hch')].valeur::bigint as ea_surplus_index_hch_kwh,
    shared[list_position(names, '6hp')].valeur::bigint as ea_surplus_index_hp_kwh,
    shared[list_position(names, '6hpb')].valeur::bigint as ea_surplus_index_hpb_kwh,
    shared[list_position(names, '6hph')].valeur::bigint as ea_surplus_index_hph_kwh,
    _document_id
from readings
join documents using (_document_id)
where not superseded
