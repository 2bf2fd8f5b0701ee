-- One row per span of a C12 contract. Enedis sends a situation when it opens and
-- again when it ends, so the first account says why it opened, and the latest
-- gives its terms and its end.
--
-- kind: keyed
-- by: pdl
with accounts as (
    select
        stg_c12.*,
        row_number() over (partition by pdl, date_debut order by date_evenement nulls first, last_rank, entry, block, situation) as account,
        -- CFN names a change of supplier in either direction.
        case
            when list_contains(natures, 'RES') then 'RES'
            when list_contains(natures, 'CFN') and date_fin is not null then 'CFN'
        end as sortie
    from stg_c12
    join documents using (_document_id)
    where pdl is not null and date_debut is not null
),

situations as (
    select
        *,
        first_value(list_filter(natures, lambda n: n is distinct from sortie)) over same as opened_by,
        first_value(numero_affaire) over same as id_affaire,
        -- Date_Fin is the last day supplied.
        coalesce(date_fin + 1, case when sortie = 'RES' then date_evenement end) as own_end
    from accounts
    window same as (partition by pdl, date_debut order by account)
    qualify account = count(*) over (partition by pdl, date_debut)
),

spans as (
    select
        *,
        least(own_end, lead(date_debut) over meter) as end_day,
        list_aggregate(opened_by, 'string_agg', ', ') as evenement_debut,
        list_filter(opened_by, lambda n: n in ('MES', 'PMES', 'CFN'))[1] as motif_entree,
        case when lead(date_debut) over meter = end_day then {
            'opened_by': lead(list_aggregate(opened_by, 'string_agg', ', ')) over meter,
            'sortie': lead(case when own_end <= date_debut then sortie end) over meter
        } end as following
    from situations
    window meter as (partition by pdl order by date_debut)
)

select
    pdl,
    timezone('Europe/Paris', date_debut::timestamp) as debut,
    timezone('Europe/Paris', end_day::timestamp) as fin,
    evenement_debut, motif_entree,
    coalesce(case when sortie = 'RES' or following is null then sortie end, following.sortie) as motif_sortie,
    coalesce(motif_sortie, following.opened_by) as evenement_fin,
    list_max(list_transform(puissances, lambda p: p.puissance))::double as puissance_souscrite_kva,
    list_aggregate(list_transform(puissances, lambda p: concat(p.classe, '=', p.puissance)), 'string_agg', ', ') as puissances_par_classe,
    option_tarifaire_turpe as formule_tarifaire_acheminement,
    raison_sociale as titulaire,
    id_calendrier_fournisseur, type_compteur, num_compteur, id_affaire, _document_id
from spans
