-- One row per span of a C15 contract, from an entry or a change of terms to the next change or the exit.
--
-- kind: step
with stays as (
    select *, count(entree) over (partition by pdl, contract order by date_evenement) as stay from int_c15_moments
),

-- Num_Sequence only rises, so an event that shows a lower one was written before the change was known.
current as (
    select *, coalesce(num_sequence < max(num_sequence) filter (tariff is not null) over (
        partition by pdl, contract, stay order by date_evenement
    ), false) as is_stale
    from stays
),

-- What an event leaves out stays as it was. Of the events of one instant, the last gives the terms.
instants as (
    select
        pdl, contract, date_evenement, etat_contractuel, _document_id, event, id_affaire,
        max(entree) over instant as entree, max(sortie) over instant as sortie,
        bool_or(is_start) over instant as is_start,
        max(date_resiliation) over (partition by pdl, contract order by date_evenement desc) as date_resiliation,
        {
            'tariff': last_value(if(is_stale, null, tariff) ignore nulls) over history,
            'calendars': last_value(if(is_stale and event not in ('MCF', 'PHC'), null, calendars) ignore nulls)
                over history,
            'segment': last_value(segment_clientele ignore nulls) over history,
            'categorie': last_value(categorie ignore nulls) over history,
            'titulaire': last_value(titulaire ignore nulls) over history,
            'type_compteur': last_value(type_compteur ignore nulls) over history,
            'num_compteur': last_value(num_compteur ignore nulls) over history,
            'niveau_ouverture_services': last_value(niveau_ouverture_services ignore nulls) over history,
            'autoproducteur': last_value(autoproducteur ignore nulls) over history
        } as terms
    from current
    window
        instant as (partition by pdl, contract, date_evenement),
        history as (
            partition by pdl, contract
                order by date_evenement, num_sequence nulls first, published_at, _document_id, entry
        )
    qualify lead(date_evenement) over history is distinct from date_evenement
),

states as (
    select *, case
        when is_start or entree is not null and not (row_number() over history = 1 and sortie is not null) then true
        when sortie is not null then false
    end as becomes_supplied
    from instants
    window history as (partition by pdl, contract order by date_evenement)
),

-- The state alone cannot tell whether the point is supplied, since a re-sent
-- entry says RESILIE. It decides only when no entry or exit is known.
supplies as (
    select *, coalesce(
        last_value(becomes_supplied ignore nulls) over (partition by pdl, contract order by date_evenement),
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
        pdl, contract, terms, id_affaire, _document_id, date_evenement as debut,
        -- The date of termination stands in for an exit that has not come.
        least(lead(date_evenement) over history, if(lead(sortie) over history is null, date_resiliation, null)) as fin,
        coalesce(entree, event) as evenement_debut, lead(coalesce(sortie, entree, event)) over history as evenement_fin,
        entree as motif_entree, lead(sortie) over history as motif_sortie
    from changes
    window history as (partition by pdl, contract order by date_evenement)
    qualify supplied and (fin is null or fin > debut)
    union all by name
    -- A meter whose history opens with an exit that gives no start was supplied since an unknown day.
    select pdl, contract, terms, _document_id, date_evenement as fin, sortie as evenement_fin, sortie as motif_sortie
    from changes
    qualify row_number() over (partition by pdl order by date_evenement, supplied, contract) = 1
        and entree is null and sortie is not null
)

-- A contract whose exit is missing ends where the next one starts.
select
    pdl, contract as ref_situation_contractuelle, coalesce(contract, pdl) as contrat,
    debut, least(spans.fin, lead(debut) over meter) as fin,
    evenement_debut, evenement_fin, motif_entree, motif_sortie, unnest(terms, recursive := true), id_affaire,
    _document_id
from spans
window meter as (partition by pdl order by debut nulls first, spans.fin, contract)
