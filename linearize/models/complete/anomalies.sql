-- One row per finding that needs a person's eye. It follows the data in force:
-- once Enedis corrects a reading or an invoice, the finding goes. An unreadable
-- value stays listed, as its document does.
--
-- kind: view
-- by: pdl
-- column type: valeur_illisible, index_decroissant, consommation_excessive, valeur_douteuse, index_manquant or ecart_facture.
-- column pdl: Delivery point (PRM); NULL for a whole invoice.
-- column jour: Day of the reading or the invoice; for an unreadable value, of its document's publication.
-- column detail: What was found, in words.
-- column _document_id: SHA-256 of the document that shows it; NULL for a missing index.
with unreadable as (
    select distinct 'valeur_illisible' as type, pdl, published_at::date as jour, detail || ' in ' || file_name as detail, _document_id
    from faults
    join documents using (_document_id)
    where family <> 'eco2mix' or _document_id in (select _document_id from flux_eco2mix) -- not a reply that a replay has replaced
),

-- One dial may fall while the total rises. Joining every interval to its dials
-- would not fit in memory, so the few falls are found first, source by source.
dial_steps as (
    select pdl, grid, classe_temporelle, lecture, turn, lag(lecture) over dial as previous, (lag(valeur) over dial)::double - valeur::double as lost_wh
    from stg_conso_dials
    window dial as (partition by pdl order by hash(source, grid, classe_temporelle, cadran, occasional), date_releve, cote desc, lecture, valeur)
    qualify lag(hash(source, grid, classe_temporelle, cadran, occasional)) over dial = hash(source, grid, classe_temporelle, cadran, occasional)
),

dial_falls as (
    select
        pdl, grid, previous as lecture_debut, lecture as lecture_fin,
        string_agg(format('{} fell by {:.3f} kWh', coalesce(classe_temporelle, 'the index'), lost_wh / 1000), ', ' order by classe_temporelle, lost_wh) as dials
    from dial_steps
    where lost_wh > 0 and turn is null and previous <> lecture
    group by all
),

intervals as (
    select
        pdl, fin::date as jour, _document_id, exceeded_kva, energie_wh as total_wh,
        ' between ' || strftime(debut, '%Y-%m-%d %H:%M') || ' and ' || strftime(fin, '%Y-%m-%d %H:%M') as period,
        coalesce(dials, case when falls then format('the index fell by {:.3f} kWh', -energie_wh / 1000) end) as fallen
    from stg_conso_intervals
    left join dial_falls using (pdl, grid, lecture_debut, lecture_fin)
    where in_force and (falls or dials is not null or exceeded_kva is not null)
),

impossible as (
    select pdl, jour, _document_id, unnest([
        {'type': 'index_decroissant', 'detail': fallen || period},
        {'type': 'consommation_excessive', 'detail': format('{:.3f} kWh{} is more than {:g} kVA can deliver', total_wh / 1000, period, exceeded_kva)}
    ], recursive := true)
    from intervals
),

doubts as (
    select pdl, source, date_releve::date as jour, 'index' as what, vraisemblance, _document_id
    from mesures_index
    where vraisemblance > 0
    union all
    select pdl, source, debut::date, 'curve', vraisemblance, _document_id
    from courbes
    where vraisemblance = 1 -- 2 only points to an outage or a clock correction
),

flagged as (
    select
        'valeur_douteuse' as type, pdl, jour,
        format('Enedis flags {} {} value{} in {} (vraisemblance {})', count(*), what, if(count(*) > 1, 's', ''), source[6:],
            string_agg(distinct vraisemblance::varchar, ', ' order by vraisemblance::varchar)) as detail,
        max(_document_id) as _document_id
    from doubts
    group by pdl, source, jour, what
),

missing as (
    select
        'index_manquant' as type, pdl, jour,
        'no index on ' || jour || coalesce('; last reading on ' || strftime(last_reading, '%Y-%m-%d %H:%M'), '; no earlier reading') as detail
    from stg_missing_indexes
),

invoices as (
    select
        'ecart_facture' as type, date_facture as jour,
        concat('invoice ', num_facture, ' declares ', montant_ht_declare, ' and its lines add up to ', montant_ht_lignes, ': a difference of ', ecart) as detail,
        _document_id
    from factures
    where ecart <> 0
)

select * from unreadable
union all by name
select * from impossible where detail is not null
union all by name
select * from flagged
union all by name
select * from missing
union all by name
select * from invoices
