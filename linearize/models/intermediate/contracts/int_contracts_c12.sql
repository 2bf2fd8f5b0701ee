-- One row per span of a C12 contract. Enedis sends a situation when it opens and
-- again when it ends, so the first account says why it opened, and the latest
-- gives its terms and its end. The meter and the holder are dated by the blocks instead.
--
-- kind: step
with accounts as (
    select
        stg_c12.*, last_rank,
        row_number() over (
            partition by pdl, date_debut order by date_evenement nulls first, last_rank, entry, block, situation
        ) as account,
        -- CFN names a change of supplier in either direction.
        case
            when list_contains(natures, 'RES') then 'RES'
            when list_contains(natures, 'CFN') and date_fin is not null then 'CFN'
        end as sortie
    from stg_c12
    join documents using (_document_id)
    where as_pdl(pdl) is not null and date_debut is not null
),

situations as (
    select
        *,
        first_value(list_filter(natures, lambda n: n is distinct from sortie)) over same as opened_by,
        first_value(numero_affaire) over same as id_affaire,
        first_value(autoconsommation_collective) over same as typed_as_sharing,
        first_value(autoproducteur) over same as opened_as_producer,
        -- Date_Fin is the last day supplied, but for a termination the day on which it takes effect.
        least(date_fin + 1, case when sortie = 'RES' then greatest(date_evenement, date_fin) end) as own_end
    from accounts
    window same as (partition by pdl, date_debut order by account)
    qualify account = count(*) over (partition by pdl, date_debut)
),

spans as (
    select
        *,
        least(own_end, lead(date_debut) over meter) as end_day,
        joined(opened_by, ', ') as evenement_debut,
        list_filter(opened_by, lambda n: n in ('MES', 'PMES', 'CFN'))[1] as motif_entree,
        case when lead(date_debut) over meter = end_day then {
            'opened_by': lead(joined(opened_by, ', ')) over meter,
            'sortie': lead(case when own_end <= date_debut then sortie end) over meter
        } end as following,
        -- The point's Type is that of the day of publication, so the events come first.
        case
            when list_contains(opened_by, 'SOR_ACC') then false
            when list_contains(opened_by, 'ENT_ACC') then true
            when list_contains(lead(opened_by) over meter, 'ENT_ACC') then false
            when typed_as_sharing or list_contains(lead(opened_by) over meter, 'SOR_ACC') then true
            when list_has_any(opened_by, ['MES', 'PMES']) then false
        end as starts_sharing
    from situations
    window meter as (partition by pdl order by date_debut)
),

blocks as (
    select
        pdl, date_evenement as jour, _document_id,
        struct_pack(titulaire := raison_sociale, type_compteur, num_compteur) as site
    from accounts
    where date_evenement is not null
    qualify row_number() over (
        partition by pdl, date_evenement order by last_rank desc, entry desc, block desc, situation desc
    ) = 1
),

-- What a block leaves out stays as it was.
sites as (
    select pdl, jour, _document_id, {
        'titulaire': last_value(site.titulaire ignore nulls) over history,
        'type_compteur': last_value(site.type_compteur ignore nulls) over history,
        'num_compteur': last_value(site.num_compteur ignore nulls) over history
    } as site
    from blocks
    window history as (partition by pdl order by jour)
),

site_spans as (
    select
        pdl, site, _document_id, if(row_number() over history = 1, date '-infinity', jour) as site_from,
        lead(jour) over history as site_to
    from (select * from sites qualify site is distinct from lag(site) over (partition by pdl order by jour))
    window history as (partition by pdl order by jour)
),

cut as (
    select
        spans.*, coalesce(site, struct_pack(titulaire := raison_sociale, type_compteur, num_compteur)) as site,
        coalesce(site_from > date_debut, false) as opens_late,
        coalesce(site_to < coalesce(end_day, 'infinity'), false) as ends_early,
        site_from, site_to, site_spans._document_id as site_document,
        coalesce(case when sortie = 'RES' or following is null then sortie end, following.sortie) as exit,
        last_value(starts_sharing ignore nulls) over (partition by spans.pdl order by date_debut) as is_sharing
    from spans
    left join site_spans on site_spans.pdl = spans.pdl
        and site_from < coalesce(end_day, 'infinity') and coalesce(site_to, 'infinity') > date_debut
),

terms as (
    select
        pdl, midnight(greatest(date_debut, site_from)) as debut, midnight(least(end_day, site_to)) as fin,
        if(opens_late, null, evenement_debut) as evenement_debut, if(opens_late, null, motif_entree) as motif_entree,
        if(ends_early, null, exit) as motif_sortie,
        if(ends_early, null, coalesce(exit, following.opened_by)) as evenement_fin,
        list_max([p.puissance for p in puissances])::double as puissance_souscrite_kva,
        joined([concat(p.classe, '=', p.puissance) for p in puissances], ', ') as puissances_par_classe,
        option_tarifaire_turpe as formule_tarifaire_acheminement, id_calendrier_fournisseur, unnest(site),
        nullif(is_sharing, false) as autoconsommation_collective, opened_as_producer as autoproducteur,
        if(opens_late, null, id_affaire) as id_affaire, if(opens_late, site_document, _document_id) as _document_id
    from cut
),

-- C12 gives no reference. A stay is known by its holder, and by the day of their last exit if they have come back.
stays as (
    select *, max(if(motif_sortie is null, null, paris_day(fin))) over (
        partition by pdl, fold_name(titulaire) order by debut, fin rows between unbounded preceding and 1 preceding
    ) as left_on
    from terms
)

select
    pdl, pdl || '-' || left(md5(concat(pdl, fold_name(titulaire), left_on)), 6) as contrat,
    debut, fin, evenement_debut, evenement_fin, motif_entree, motif_sortie,
    puissance_souscrite_kva, puissances_par_classe, formule_tarifaire_acheminement, id_calendrier_fournisseur,
    titulaire, type_compteur, num_compteur, autoconsommation_collective, autoproducteur, id_affaire, _document_id
from stays
