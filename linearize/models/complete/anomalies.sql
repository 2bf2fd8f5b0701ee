-- One row per finding that needs a person's eye. It follows the data in force:
-- once Enedis corrects a reading or an invoice, the finding goes. An unreadable
-- value stays listed, as its document does.
--
-- by: pdl
-- column type: valeur_illisible, code_inconnu, date_impossible, index_decroissant, consommation_excessive,
--   ecart_releve, valeur_douteuse, index_manquant, ecart_facture or ecart_telechargement.
-- column pdl: Delivery point (PRM), as sent if that is what is wrong; NULL for a whole invoice.
-- column jour: Day of the reading or the invoice; for an unreadable value, of its document's publication.
-- column detail: What was found, in words.
-- column _document_id: SHA-256 of the document that shows it; NULL for a missing index.
with unreadable as (
    select distinct
        'valeur_illisible' as type, pdl, paris_day(published_at) as jour, detail || ' in ' || file_name as detail,
        _document_id
    from bad_values
    join documents using (_document_id)
    -- Not a reply, or a file of the user's, that another has replaced.
    where family <> 'eco2mix' and family not in user_families()
        or _document_id in (select _document_id from flux_eco2mix union all select _document_id from int_user_files)
),

misdated as (
    select
        'date_impossible' as type, pdl, paris_day(published_at) as jour, _document_id,
        format('{} has a measure dated {}, which counts for nothing', source[6:], paris_day(min(date_releve))) as detail
    from int_left_out
    left join int_documents using (document)
    join documents using (_document_id)
    where motif = misdated()
    group by pdl, source, published_at, _document_id
),

-- The first grid that shows a fall, or an excess, tells it.
falls as (
    select
        'index_decroissant' as type, pdl, paris_day(fin) as jour, _document_id,
        concat(nullif(grandeur, 'CONS EA') || ': ', joined(list_sort(list(format(
            '{} fell by {:.3f} {}', coalesce(classe, 'the index'), -energie_wh::double / 1000,
            if(grandeur like '% EA', 'kWh', 'kVArh')
        ))), ', '), between_readings(debut, fin)) as detail
    from int_steps
    left join int_documents using (document)
    where is_fall
    group by pdl, grandeur, grille, debut, fin, _document_id
    qualify grille = min(grille) over (partition by pdl, grandeur, fin)
),

excesses as (
    select distinct 'consommation_excessive' as type, pdl, paris_day(fin) as jour, _document_id, excess as detail
    from int_days
    left join int_documents using (document)
    where excess is not null
    qualify grille = min(grille) over (partition by pdl, fin)
),

contradictions as (
    select distinct 'ecart_releve' as type, pdl, jour_fin as jour, contradiction as detail, _document_id
    from int_fill_ins
    left join int_documents using (document)
    where contradiction is not null
    qualify rank() over (partition by pdl, jour_fin order by source_rank, debut, grille) = 1
),

doubts as (
    select pdl, source, paris_day(date_releve) as jour, 'index' as what, dial.vraisemblance, 1 as count, _document_id
    from (select *, unnest(dials) as dial from int_index_readings where is_flagged)
    where dial.vraisemblance > 0
    union all
    select pdl, source, jour, 'curve', 1, flagged, _document_id from int_curve_days where flagged > 0
),

flagged as (
    select
        'valeur_douteuse' as type, pdl, jour, max(_document_id) as _document_id,
        format('Enedis flags {} {} value{} in {} (vraisemblance {})', sum(count), what, if(sum(count) > 1, 's', ''),
            source[6:],
            string_agg(distinct vraisemblance::varchar, ', ' order by vraisemblance::varchar)) as detail
    from doubts
    group by pdl, source, jour, what
),

missing as (
    select
        'index_manquant' as type, days.pdl, jour, 'no index on ' || jour
            || coalesce('; last reading on ' || strftime(max(newest), '%Y-%m-%d %H:%M'), '; no earlier reading')
                as detail
    from int_missing_days as days
    left join int_coverage as earlier on earlier.pdl = days.pdl and earlier.donnee = 'index' and mois < jour
    where days.donnee = 'index' and day(jour) = 1
    group by days.pdl, jour
),

invoices as (
    select
        'ecart_facture' as type, date_facture as jour, _document_id,
        concat('invoice ', num_facture, ' declares ', montant_ht_declare, ' and its lines add up to ',
            montant_ht_lignes,
            ': a difference of ', ecart) as detail
    from factures
    where ecart <> 0
)

select * from unreadable
union all by name
select 'code_inconnu' as type, * from int_unknown_codes
union all by name
select 'ecart_telechargement' as type, * from int_undecided_downloads
union all by name
select * from misdated
union all by name
select * from falls
union all by name
select * from excesses
union all by name
select * from contradictions
union all by name
select * from flagged
union all by name
select * from missing
union all by name
select * from invoices
