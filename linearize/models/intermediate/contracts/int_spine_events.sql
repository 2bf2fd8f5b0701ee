-- One row per event of flux_c15 that has a contract, in its first publication. `nth` orders a contract's events,
-- and `cuts` says that one bounds a billed period for electricore.
--
-- kind: keyed
-- by: pdl
-- days: _jour
with published as (
    select flux_c15.*, first_rank, num_sequence
    from flux_c15
    join documents using (_document_id)
    join (select _document_id, entry as _entry, num_sequence from stg_c15) using (_document_id, _entry)
    where ref_situation_contractuelle is not null and date_evenement is not null
),

firsts as (
    select *
    from published as later
    where not exists (
        from published as earlier
        where earlier.pdl = later.pdl and earlier.date_evenement = later.date_evenement
            and earlier.ref_situation_contractuelle = later.ref_situation_contractuelle
            and earlier.evenement_declencheur is not distinct from later.evenement_declencheur
            and coalesce(earlier.id_affaire = later.id_affaire, true) and earlier.first_rank < later.first_rank
    )
)

select
    pdl, ref_situation_contractuelle, date_evenement, evenement_declencheur, type_evenement, segment_clientele,
    etat_contractuel, puissance_souscrite_kva, formule_tarifaire_acheminement, type_compteur, num_compteur, categorie,
    ref_demandeur, id_affaire, niveau_ouverture_services, date_changement_niveau_ouverture_services, _document_id,
    _jour,
    row_number() over contract as nth,
    evenement_declencheur in ('MES', 'PMES', 'CFNE') as enters, evenement_declencheur in ('RES', 'CFNS') as leaves,
    (enters or leaves or avant_id_calendrier_distributeur <> apres_id_calendrier_distributeur
        or avant_index_base_kwh <> apres_index_base_kwh
        or avant_index_hp_kwh <> apres_index_hp_kwh or avant_index_hc_kwh <> apres_index_hc_kwh
        or avant_index_hph_kwh <> apres_index_hph_kwh or avant_index_hch_kwh <> apres_index_hch_kwh
        or avant_index_hpb_kwh <> apres_index_hpb_kwh or avant_index_hcb_kwh <> apres_index_hcb_kwh
        or formule_tarifaire_acheminement <> lag(formule_tarifaire_acheminement) over contract) is true as cuts
from firsts
window contract as (
    partition by pdl, ref_situation_contractuelle order by date_evenement, num_sequence, first_rank, _entry
)
