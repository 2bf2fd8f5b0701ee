-- What is known of meter $pdl from $first to $last (excluded), in time order.
-- With $fold, a daily series takes one line a month, which shows its last day.
with indexes as (
    select date_releve, source, _document_id, motif_releve, cote,
        max(nature) as nature, max(vraisemblance) as doubt,
        (grandeur_metier <> 'CONS' or grandeur_physique <> 'EA', as_grid(grille)) as preference,
        concat(
            if(
                grandeur_metier = 'CONS' and grandeur_physique = 'EA', '',
                concat(grandeur_metier, ' ', grandeur_physique, ' ')
            ),
            string_agg(concat_ws('=', coalesce(classe_temporelle, cadran),
                coalesce(rtrim(rtrim(valeur::varchar, '0'), '.'), 'unreadable')), ' '
                order by classe_temporelle, cadran, valeur),
            ' ', max(unite)) as dials
    from mesures_index
    where pdl = $pdl
    group by date_releve, source, _document_id, motif_releve, cote, grille, grandeur_metier, grandeur_physique
),

-- Every value that was sent, with the one in force for the same thing.
sent_indexes as (
    select source, date_releve, grandeur_metier, grandeur_physique, _document_id, unnest(dials, recursive := true)
    from (
        select 'flux_R64' as source, * from int_r64_readings where pdl = $pdl
        union all by name
        select 'flux_R151' as source, * from stg_r151 where pdl = $pdl
    )
    union all by name
    select
        'flux_R15' as source, fin as date_releve, direction(sens_mesure) as grandeur_metier, 'EA' as grandeur_physique,
        _document_id, grille, classe_temporelle, index_value(valeur, unite) as valeur
    from (
        select
            fin, _document_id, unnest(dials, recursive := true) from stg_r15
            where pdl = $pdl and statut_releve <> 'ANNULE'
    )
    where classe_mesure = 1
),

sent_points as (
    select source, jour, grandeur_metier, grandeur_physique, etape_metier, _document_id, unnest(points) as point
    from int_curves_sent where pdl = $pdl
),

versions as (
    select
        date_releve as date, 'mesures_index' as table_name, source, sent._document_id, now._document_id as successor,
        if(grille = 'distributeur', classe_temporelle, concat_ws(' ', grille, classe_temporelle)) as what,
        sent.valeur as was, now.valeur as is_now, now.unite
    from sent_indexes as sent
    join (select * rename (classe_temporelle as class) from mesures_index where pdl = $pdl) as now
        using (source, date_releve, grandeur_metier, grandeur_physique, grille)
    where class is not distinct from classe_temporelle
    union all
    select
        jour, 'courbes', source, sent._document_id, now._document_id, strftime(debut, '%H:%M'), point.valeur,
        now.valeur,
        now.unite
    from sent_points as sent
    join (from courbes where pdl = $pdl) as now using (source, grandeur_metier, grandeur_physique)
    where point.debut = debut and sent.etape_metier is not distinct from now.etape_metier
    union all
    select debut, 'energies', source, sent._document_id, now._document_id, 'energy', sent.valeur, now.valeur, now.unite
    from stg_r65 as sent
    join energies as now using (pdl, debut, grandeur_metier, grandeur_physique)
    where pdl = $pdl and source = 'flux_R65'
    union all
    select
        jour, 'puissances_max', source, sent._document_id, now._document_id, 'peak', sent.valeur, now.valeur, now.unite
    from stg_r66 as sent
    join puissances_max as now using (pdl, jour, grandeur_metier, grandeur_physique)
    where pdl = $pdl and source = 'flux_R66'
),

replaced as (
    select
        date, table_name, source, versions._document_id, concat(
            'replaced: ', array_to_string(
                list_sort(list(distinct concat(what, ' ', was::bigint, ' → ', is_now::bigint)))[:4], ', '
            ),
            if(count(distinct what) > 4, ', …', ''), ' ', max(unite), ', by ', left(successor, 12), ', which came on ',
            strftime(max(landed_at), '%Y-%m-%d')
        ) as summary
    from versions
    join documents on documents._document_id = successor
    where versions._document_id <> successor and was <> is_now
    group by date, table_name, source, versions._document_id, successor
),

facts as (
    select date_evenement as date, 'flux_c15' as table_name, 'flux_C15' as source, _document_id,
        concat_ws(', ', evenement_declencheur, printf('%g kVA', puissance_souscrite_kva),
            formule_tarifaire_acheminement,
            'contract ' || ref_situation_contractuelle, 'case ' || id_affaire) as summary
    from flux_c15 where pdl = $pdl

    union all
    select coalesce(date_evenement, date_debut), 'flux_c12', 'flux_C12', _document_id,
        concat_ws(', ', coalesce(nature_evenement, 'contract terms'), option_tarifaire_turpe, 'case ' || numero_affaire)
    from flux_c12 where pdl = $pdl

    union all
    select jalon_date_heure, 'flux_affaires', source, _document_id,
        concat_ws(', ', 'case ' || affaire_id, prestation, coalesce(affaire_etat_libelle, affaire_etat))
    from flux_affaires where pdl = $pdl

    union all
    select date_facture, 'lignes_facture', source, _document_id,
        concat('invoice ', num_facture, ', ', type_facturation || ', ', count(*),
            if(count(*) = 1, ' line, ', ' lines, '),
            coalesce(sum(montant_ht) || ' EUR before VAT', 'no amount'))
    from lignes_facture where pdl = $pdl
    group by date_facture, source, _document_id, num_facture, type_facturation

    union all
    select date_releve, 'mesures_index', source, _document_id,
        concat_ws(', ', concat_ws(' ', 'index', cote, first(dials order by preference, dials)),
            motif_releve, nullif(max(nature), 'réel'), if(max(doubt) > 0, 'doubtful', null))
    from indexes
    group by date_releve, source, _document_id, motif_releve, cote

    -- mesures_index has only what is in force.
    union all
    select fin, 'flux_r15', 'flux_R15', _document_id, concat('reading ', id_releve, ' sent as ', statut_releve)
    from stg_r15 where pdl = $pdl and upper(statut_releve) <> 'INITIAL'

    union all
    select debut, 'energies', source, _document_id,
        concat(
            'energy ', grandeur_metier, ' ', if(count(valeur) = count(*), sum(valeur)::bigint || ' Wh', 'unreadable'),
            ' up to ', fin::date
        )
    from energies where pdl = $pdl and grandeur_physique = 'EA'
    group by debut, fin, source, _document_id, grandeur_metier, grille
    qualify grille = min(grille) over (partition by debut, fin, source, _document_id, grandeur_metier)

    union all
    select
        jour, 'puissances_max', source, _document_id,
        concat('peak ', grandeur_metier, ' ', coalesce(valeur::bigint || ' ' || unite, 'unreadable'))
    from puissances_max where pdl = $pdl and grandeur_physique = 'PMA'

    union all
    select min(debut), 'courbes', source, _document_id, concat('load curve, ', count(*), ' points')
    from courbes where pdl = $pdl
    group by debut::date, source, _document_id

    union all
    select * from replaced

    union all
    select
        date_releve, 'releves_ecartes', source, _document_id,
        concat(donnee, ' left out (', string_agg(distinct grille, ', ' order by grille), '): ', motif)
    from releves_ecartes where pdl = $pdl
    group by date_releve, source, _document_id, donnee, motif

    union all
    select published_at, 'flux_c68', 'flux_C68', _document_id, 'contract and metering details'
    from flux_c68 join documents using (_document_id) where pdl = $pdl
),

lines as (
    select table_name, source, count(*) as facts,
        last({date: date, id: _document_id, summary: summary} order by date, summary, _document_id) as shown
    from facts
    where date is null or (date >= $first and date < $last)
    group by table_name, source, if(
        $fold and summary not like 'replaced%' and source in (select source from int_sources where is_daily),
        concat(date_trunc('month', date), if(table_name = 'releves_ecartes', summary, '')),
        concat(date, _document_id, summary))
)

select shown.date, table_name, source, shown.summary, facts, shown.id, file_name, source_zip, landed_at
from lines
left join documents on _document_id = shown.id
order by shown.date nulls first, table_name, source, first_rank, shown.summary like 'index apres%', shown.summary
