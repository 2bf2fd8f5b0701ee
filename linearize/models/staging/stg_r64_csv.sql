-- One row per index value of an R64 in CSV. `entry` is its line.
--
-- kind: document
with documents_read as (
    select _document_id, _first_position, from_json(content, '{"lignes": [["VARCHAR"]]}').lignes as lignes
    from raw_r64
    where _is_csv
),

headed as (
    select *, csv_names(lignes[header]) as names
    from (select *, csv_header(lignes, 'identifiant prm') as header from documents_read)
),

lines as (
    select * exclude (lignes), unnest(lignes) as line, generate_subscripts(lignes, 1) as n from headed
),

cells as (
    select
        _document_id, csv_line(_first_position, n) as entry,
        cell(line, names, 'identifiant prm') as prm,
        upper(cell(line, names, 'etape metier')) as etape_metier,
        upper(cell(line, names, 'contexte de releve')) as contexte_releve,
        upper(cell(line, names, 'type de releve')) as type_releve,
        cell(line, names, 'motif de releve') as motif_releve,
        upper(cell(line, names, 'grandeur metier')) as grandeur_metier,
        upper(cell(line, names, 'grandeur physique')) as grandeur_physique,
        cell(line, names, 'unite') as unite_source,
        cell(line, names, 'grille') as libelle_grille,
        upper(cell(line, names, 'identifiant calendrier')) as id_calendrier,
        cell(line, names, 'libelle calendrier') as libelle_calendrier,
        cell(line, names, 'identifiant classe temporelle') as classe_temporelle,
        cell(line, names, 'cadran') as cadran,
        cell(line, names, 'horodate') as horodate,
        cell(line, names, 'valeur') as valeur,
        cell(line, names, 'indice de vraisemblance') as iv
    from lines
    where n > header
),

typed as (
    select
        *, as_pdl(prm) as pdl, as_instant(horodate) as date_releve, as_flag(iv) as vraisemblance,
        case when not maybe_thousands(valeur, unite_source) then as_decimal(valeur) end as valeur_source
    from cells
    where coalesce(prm, horodate, valeur) is not null
)

select
    _document_id, entry, pdl, etape_metier, contexte_releve, type_releve, motif_releve,
    grandeur_metier, grandeur_physique, unite_source, r64_grille(libelle_grille, id_calendrier) as grille,
    id_calendrier, classe_temporelle, cadran, date_releve, valeur_source, vraisemblance,
    is_consumption(grandeur_metier, grandeur_physique) and r64_compatible(id_calendrier, libelle_calendrier) as compatible,
    'line ' || entry || ': ' || faults(
        bad('Identifiant PRM', coalesce(prm, ''), pdl), bad('Horodate', coalesce(horodate, ''), date_releve), bad('Valeur', valeur, valeur_source),
        bad('Indice de vraisemblance', iv, vraisemblance), bad('Unité', unite_source, base_unit(unite_source))
    ) as _fault
from typed
