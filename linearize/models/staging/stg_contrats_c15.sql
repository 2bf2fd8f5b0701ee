-- One row per span of a C15 contract, from an entry or a change of terms to the
-- next change or the exit.
--
-- kind: keyed
-- by: pdl
with events as (
    select
        *,
        case when evenement_declencheur in ('MES', 'PMES', 'CFNE') then evenement_declencheur end as entree,
        case when evenement_declencheur in ('RES', 'CFNS') then evenement_declencheur end as sortie,
        -- An event that names no contract belongs to the last one in service.
        case when entree is not null or etat_contractuel is distinct from 'RESILIE' then ref_situation_contractuelle end as in_service,
        coalesce(ref_situation_contractuelle, last_value(in_service ignore nulls) over (
            partition by pdl order by date_evenement, sortie nulls last, num_sequence, _document_id, entry
        )) as contract,
        case when coalesce(formule_tarifaire_acheminement, puissance_souscrite_kva::varchar) is not null then struct_pack(
            puissance_souscrite_kva, formule_tarifaire_acheminement, id_calendrier_distributeur, id_calendrier_fournisseur, heures_creuses
        ) end as tariff
    from stg_c15_events
),

-- What an event leaves out stays as it was. Of the events of one instant, the
-- last gives the terms.
instants as (
    select
        pdl, contract, date_evenement, etat_contractuel, _document_id,
        max(entree) over instant as entree,
        max(sortie) over instant as sortie,
        coalesce(evenement_declencheur, type_evenement) as event,
        id_affaire,
        max(date_resiliation) over (partition by pdl, contract order by date_evenement desc) as date_resiliation,
        {
            'tariff': last_value(tariff ignore nulls) over history,
            'segment': last_value(segment_clientele ignore nulls) over history,
            'categorie': last_value(categorie ignore nulls) over history,
            'titulaire': last_value(titulaire ignore nulls) over history,
            'type_compteur': last_value(type_compteur ignore nulls) over history,
            'num_compteur': last_value(num_compteur ignore nulls) over history,
            'niveau': last_value(niveau_ouverture_services ignore nulls) over history
        } as terms
    from events
    where coalesce(contract, events.entree, events.sortie) is not null
    window
        instant as (partition by pdl, contract, date_evenement),
        history as (partition by pdl, contract order by date_evenement, num_sequence nulls first, _document_id, entry)
    qualify lead(date_evenement) over history is distinct from date_evenement
),

-- The state alone cannot tell whether the point is supplied, since a re-sent
-- entry says RESILIE. It decides only when no entry or exit is known.
states as (
    select
        *,
        row_number() over history = 1 as is_first,
        case when entree is not null and not (is_first and sortie is not null) then true when sortie is not null then false end as turn
    from instants
    window history as (partition by pdl, contract order by date_evenement)
),

supplies as (
    select *, coalesce(
        last_value(turn ignore nulls) over (partition by pdl, contract order by date_evenement),
        etat_contractuel is distinct from 'RESILIE' or count(sortie) over (partition by pdl, contract) > 0
    ) as supplied
    from states
),

changes as (
    select *
    from supplies
    qualify coalesce(entree, sortie) is not null
        or supplied and terms is distinct from lag(terms) over (partition by pdl, contract order by date_evenement)
),

spans as (
    select
        pdl, contract, terms, id_affaire, _document_id,
        date_evenement as debut,
        -- The date of termination stands in for an exit that has not come.
        least(lead(date_evenement) over history, case when lead(sortie) over history is null then date_resiliation end) as fin,
        coalesce(entree, event) as evenement_debut,
        lead(coalesce(sortie, entree, event)) over history as evenement_fin,
        entree as motif_entree,
        lead(sortie) over history as motif_sortie
    from changes
    window history as (partition by pdl, contract order by date_evenement)
    qualify supplied and (fin is null or fin > debut)
    union all by name
    -- A meter whose history opens with an exit was supplied since an unknown day.
    select pdl, contract, terms, _document_id, date_evenement as fin, sortie as evenement_fin, sortie as motif_sortie
    from changes
    qualify row_number() over (partition by pdl order by date_evenement, supplied, contract) = 1 and entree is null and sortie is not null
)

-- A contract whose exit is missing ends where the next one starts.
select
    pdl, contract as ref_situation_contractuelle, debut,
    least(spans.fin, lead(debut) over meter) as fin,
    evenement_debut, evenement_fin, motif_entree, motif_sortie,
    unnest(terms.tariff),
    terms.segment, terms.categorie, terms.titulaire, terms.type_compteur, terms.num_compteur,
    terms.niveau as niveau_ouverture_services,
    id_affaire, _document_id
from spans
window meter as (partition by pdl order by debut nulls first, spans.fin, contract)
