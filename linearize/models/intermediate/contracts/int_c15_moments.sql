-- The moments at which a C15 contract may change: its events, and the days that these point to when the
-- event itself has not landed. A cancelled contract has none, nor has one for injection.
--
-- kind: step
with events as (
    select
        *, if(is_entry(event), event, null) as entree, if(is_exit(event), event, null) as sortie,
        -- An event that names no contract belongs to the last one in service.
        if(entree is not null or etat_contractuel is distinct from 'RESILIE', ref_situation_contractuelle, null)
            as in_service,
        coalesce(ref_situation_contractuelle, last_value(in_service ignore nulls) over (
            partition by pdl order by date_evenement, sortie nulls last, num_sequence, published_at, _document_id, entry
        )) as contract,
        coalesce(formule_tarifaire_acheminement, puissance_souscrite_kva::varchar) is not null as has_tariff,
        -- An event published late shows terms that its day had not reached.
        if(has_tariff and (date_sequence > paris_day(date_evenement)) is not true,
            struct_pack(puissance_souscrite_kva, formule_tarifaire_acheminement), null) as tariff,
        if(has_tariff, struct_pack(
            id_calendrier_distributeur, id_calendrier_fournisseur, heures_creuses, autoconsommation_collective
        ), null) as calendars
    from int_c15_events
    where not is_cancelled and not (is_injection and (is_entry(event) or is_exit(event)))
),

-- Without its entry, a contract starts on Date_Mise_En_Service, as its first event shows it but for what that changed.
starts as (
    select
        pdl, contract, midnight(date_mise_en_service) as date_evenement, true as is_start, 0 as entry, _document_id,
        segment_clientele, categorie, titulaire, niveau_ouverture_services, autoproducteur,
        if(num_sequence = 1 or date_sequence <= date_mise_en_service, tariff, null) as tariff,
        if(event in ('MCT', 'MCF', 'PHC', 'CMAT'), null, calendars) as calendars,
        if(event = 'CMAT', null, type_compteur) as type_compteur, if(event = 'CMAT', null, num_compteur) as num_compteur
    from events
    window history as (
        partition by pdl, contract order by events.date_evenement, num_sequence, _document_id, events.entry
    )
    qualify row_number() over history = 1 and count(entree) over (partition by pdl, contract) = 0
        and midnight(date_mise_en_service) < events.date_evenement
),

-- A power and a tariff option hold from Date_Debut_Num_Sequence.
sequences as (
    select
        pdl, contract, midnight(min(date_sequence)) as date_evenement, 0 as entry, num_sequence,
        first(_document_id order by events.date_evenement, _document_id) as _document_id,
        first(struct_pack(puissance_souscrite_kva, formule_tarifaire_acheminement)
            order by events.date_evenement, _document_id, events.entry) as tariff
    from events
    where has_tariff and num_sequence > 1
    group by pdl, contract, num_sequence
    having not bool_or(paris_day(events.date_evenement) = date_sequence and tariff is not null) and count(entree) = 0
        and min(date_sequence) > max(date_mise_en_service)
)

select
    pdl, contract, date_evenement, entry, _document_id, event, entree, sortie, id_affaire, etat_contractuel,
    date_resiliation, num_sequence, tariff, calendars, segment_clientele, categorie, titulaire, type_compteur,
    num_compteur, niveau_ouverture_services, autoproducteur, published_at
from events
where coalesce(contract, entree, sortie) is not null
union all by name
select * from starts
union all by name
select * from sequences
