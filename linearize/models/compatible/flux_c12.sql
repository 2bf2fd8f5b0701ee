-- One row per PRM entry in C12, with the first situation of its first event
-- block. contrats has every block and situation.
--
-- kind: document
-- by: pdl
-- not null: pdl, date_debut
-- column date_evenement: Day of the event.
-- column date_debut: First day of the situation.
-- column date_fin: Last day of the situation as sent, included when the supply ends; contrats.fin is always excluded.
-- column date_premiere_mise_en_service: Day on which the point was first put in service.
-- column nature_evenement: First nature of the event, such as MES, CFN or CPS; contrats.evenement_debut has them all.
-- column numero_affaire: Id of the SGE case.
-- column option_tarifaire_turpe: Network tariff option.
-- column profil: Load profile.
-- column domaine_de_tension: Voltage range of the main supply: BTINF, BTSUP or HTA.
-- column raison_sociale: Name of the business that uses the point.
-- column code_ape: Its activity code.
-- column puissance_souscrite_kva: Power subscribed for the class Base, so NULL on a tariff with time classes: see
--   contrats.puissance_souscrite_kva.
-- column puissance_souscrite_hpb_kva: Power subscribed for the class HPE.
-- column puissance_souscrite_hcb_kva: Power subscribed for the class HCE.
-- column puissance_souscrite_*_kva: Power subscribed for this class. contrats.puissances_par_classe also has Pointe and
--   the others.
select
    pdl, date_evenement, date_debut, date_fin, date_premiere_mise_en_service,
    natures[1] as nature_evenement,
    numero_affaire, option_tarifaire_turpe, profil, domaine_de_tension, raison_sociale, code_ape,
    c12_power(puissances, 'Base') as puissance_souscrite_kva,
    c12_power(puissances, 'HP') as puissance_souscrite_hp_kva,
    c12_power(puissances, 'HC') as puissance_souscrite_hc_kva,
    c12_power(puissances, 'HPH') as puissance_souscrite_hph_kva,
    c12_power(puissances, 'HCH') as puissance_souscrite_hch_kva,
    c12_power(puissances, 'HPE') as puissance_souscrite_hpb_kva,
    c12_power(puissances, 'HCE') as puissance_souscrite_hcb_kva,
    'flux_C12' as source,
    _document_id
from stg_c12
join documents using (_document_id)
where block = 1 and situation = 1 and not superseded
