-- One row per billed quantity of an R67, in JSON or CSV. A CSV may have no codes, which are
-- then read from its labels; its `entry` is the line.
--
-- kind: document
with raw as not materialized (select * from raw_r67),

json_documents as (
    select _document_id, _first_position, from_json(sound_dates(content, _layout), '{
        "header": {"idDemande": "VARCHAR", "siDemandeur": "VARCHAR", "codeFlux": "VARCHAR", "format": "VARCHAR"},
        "mesures": [{
            "idPrm": "VARCHAR", "periode": {"dateDebut": "VARCHAR", "dateFin": "VARCHAR"},
            "contexte": [{"idMotifReleve": "VARCHAR", "grandeur": [{
                "grandeurMetier": "VARCHAR", "grandeurPhysique": "VARCHAR", "unite": "VARCHAR",
                "calendrier": [{
                    "codeGrille": "VARCHAR", "libelleGrille": "VARCHAR", "codeCalendrier": "VARCHAR",
                    "classeTemporelle": [{"idClasseTemporelle": "VARCHAR", "quantite": [{
                        "dateCreation": "VARCHAR", "dbtMesure": "VARCHAR", "finMesure": "VARCHAR",
                        "quantite": "VARCHAR", "codeNature": "VARCHAR", "libelleNature": "VARCHAR",
                        "codeStatut": "VARCHAR",
                        "libelleStatut": "VARCHAR"
                    }]}]
                }]
            }]}]
        }]
    }') as document
    from raw
    where not _is_csv
),

entries as (
    select
        _document_id, document.header.idDemande as id_demande, document.header.siDemandeur as si_demandeur,
        document.header.codeFlux as code_flux, document.header.format as format,
        unnest(document.mesures) as mesure, _first_position - 1 + generate_subscripts(document.mesures, 1) as entry
    from json_documents
),

contexts as (
    select
        * exclude (mesure), mesure.idPrm as prm, mesure.periode.dateDebut as date_debut,
        mesure.periode.dateFin as date_fin,
        unnest(mesure.contexte) as contexte
    from entries
),

quantities as (
    select
        * exclude (contexte), contexte.idMotifReleve as id_motif_releve, unnest(contexte.grandeur) as grandeur
    from contexts
),

calendars as (
    select
        * exclude (grandeur), as_code(grandeur.grandeurMetier) as grandeur_metier,
        as_code(grandeur.grandeurPhysique) as grandeur_physique,
        grandeur.unite as unite_source, unnest(grandeur.calendrier) as calendrier
    from quantities
),

classes as (
    select
        * exclude (calendrier), calendrier.codeGrille as code_grille, calendrier.libelleGrille as libelle_grille,
        calendrier.codeCalendrier as code_calendrier, unnest(calendrier.classeTemporelle) as classe
    from calendars
),

json_items as (
    select * exclude (classe), classe.idClasseTemporelle as classe_temporelle, unnest(classe.quantite) as q from classes
),

items as (
    select
        * exclude (q), false as from_csv, q.dateCreation as creation, q.dbtMesure as dbt_mesure,
        q.finMesure as fin_mesure, given(q.quantite) as v, q.codeNature as code_nature,
        q.libelleNature as libelle_nature,
        q.codeStatut as code_statut, q.libelleStatut as libelle_statut
    from json_items
    union all by name
    select
        _document_id, entry, true as from_csv, 'CSV' as format,
        cell(line, names, 'identifiant_prm') as prm,
        cell(line, names, 'date_de_debut') as date_debut,
        cell(line, names, 'date_de_fin') as date_fin,
        upper(cell(line, names, 'grandeur_metier')) as grandeur_metier,
        upper(cell(line, names, 'grandeur_physique')) as grandeur_physique,
        cell(line, names, 'unite') as unite_source,
        cell(line, names, 'horodate_de_creation') as creation,
        cell(line, names, 'debut_de_la_mesure') as dbt_mesure,
        cell(line, names, 'fin_de_la_mesure') as fin_mesure,
        cell(line, names, 'identifiant_motif_de_releve') as id_motif_releve,
        cell(line, names, 'identifiant_classe_temporelle') as classe_temporelle,
        cell(line, names, 'libelle_grille') as libelle_grille,
        upper(coalesce(cell(line, names, 'code_grille'), libelle_grille)[1]) as code_grille,
        upper(cell(line, names, 'code_calendrier')) as code_calendrier,
        cell(line, names, 'libelle_nature') as libelle_nature,
        coalesce(upper(cell(line, names, 'code_nature')), r67_nature_code(libelle_nature)) as code_nature,
        cell(line, names, 'libelle_statut') as libelle_statut,
        upper(coalesce(cell(line, names, 'code_statut'), libelle_statut)[1]) as code_statut,
        cell(line, names, 'quantite') as v
    from csv_lines(raw)
),

typed as (
    select
        *, as_pdl(prm) as pdl, as_day(dbt_mesure) as debut, as_day(fin_mesure) as fin,
        as_instant(creation) as date_creation,
        as_instant(date_debut) as periode_debut, as_instant(date_fin) as periode_fin,
        try_cast(as_integer(if(from_csv, csv_number(v, unite_source), v)) as decimal(18, 3)) as valeur_source,
        case upper(coalesce(code_grille, libelle_grille)[1]) when 'D' then 'distributeur' when 'F'
            then 'fournisseur' end as grille,
        case upper(coalesce(code_statut, libelle_statut)[1]) when 'I' then 'initial' when 'A' then 'annulé' when 'R'
            then 'rectifié' end as statut
    from items
    where coalesce(prm, dbt_mesure, v) is not null
)

select
    _document_id, entry, from_csv, id_demande, si_demandeur, code_flux, format, prm as pdl, periode_debut, periode_fin,
    id_motif_releve, grandeur_metier, grandeur_physique, code_grille, grille, code_calendrier, classe_temporelle, debut,
    fin,
    date_creation,
    code_nature, r67_nature(coalesce(code_nature, r67_nature_code(libelle_nature))) as nature, code_statut, statut,
    v is not null as sent, in_base_unit(valeur_source, unite_source) as valeur, base_unit(unite_source) as unite,
    valeur_source, unite_source,
    case when from_csv then 'line ' || entry || ': ' else '' end || faults(
        needed('Identifiant PRM', prm, pdl), needed('Début de la mesure', dbt_mesure, debut),
        needed('Fin de la mesure', fin_mesure, fin), bad('Date de début', date_debut, periode_debut),
        bad('Date de fin', date_fin, periode_fin),
        bad('Horodate de création', creation, date_creation),
        bad('Grille', coalesce(libelle_grille, code_grille), grille),
        bad('Statut', coalesce(libelle_statut, code_statut), statut),
        bad_code(
            'Nature', coalesce(code_nature, r67_nature_code(libelle_nature), libelle_nature), ['R', 'E', 'C', 'I']
        ),
        bad_measure('Quantité', v, 'Unité', unite_source, valeur_source, valeur)
    ) as _fault
from typed
