-- One row per quantity and instant of an R64 in CSV, as in stg_r64. `entry` is its first line.
--
-- kind: document
-- by: pdl
-- days: jour
-- not null: grandeur_metier, grandeur_physique
-- warn: list_count([d.grille for d in dials]) = len(dials)
with raw as (select * from raw_r64),

cells as (
    select
        _document_id, entry,
        cell(line, names, 'identifiant_prm') as prm,
        upper(cell(line, names, 'etape_metier')) as etape_metier,
        upper(cell(line, names, 'contexte_de_releve')) as contexte_releve,
        upper(cell(line, names, 'type_de_releve')) as type_releve,
        cell(line, names, 'motif_de_releve') as motif_releve,
        upper(cell(line, names, 'grandeur_metier')) as grandeur_metier,
        upper(cell(line, names, 'grandeur_physique')) as grandeur_physique,
        cell(line, names, 'unite') as unite_source,
        cell(line, names, 'grille') as libelle_grille,
        upper(cell(line, names, 'identifiant_calendrier')) as id_calendrier,
        cell(line, names, 'libelle_calendrier') as libelle_calendrier,
        cell(line, names, 'identifiant_classe_temporelle') as classe,
        cell(line, names, 'cadran') as cadran,
        cell(line, names, 'horodate') as horodate,
        cell(line, names, 'valeur') as v,
        cell(line, names, 'indice_de_vraisemblance') as iv
    from csv_lines(raw)
),

typed as (
    select
        *, as_instant(horodate) as date_releve, as_decimal(csv_number(v, unite_source)) as valeur_source,
        as_flag(iv) as flag, unit_factor(unite_source) as factor, r64_grid(libelle_grille, id_calendrier) as grille
    from cells
    where coalesce(prm, horodate, v) is not null
),

staged as (
    select
        _document_id, min(entry) as entry, prm as pdl, date_releve, etape_metier, contexte_releve, type_releve,
        motif_releve,
        grandeur_metier, grandeur_physique, unite_source,
        list(dial(
            grille, id_calendrier, classe, cadran, valeur_source, factor, flag,
            r64_compatible(id_calendrier, libelle_calendrier)
        ) order by entry) as dials,
        'line ' || entry || ': ' || faults(
            bad_pdl('Identifiant PRM', prm), needed('Horodate', horodate, date_releve), bad('Valeur', v, valeur_source),
            bad('Indice de vraisemblance', iv, flag), bad('Unité', unite_source, factor),
            bad('Grille', libelle_grille, grille)
        ) as _fault
    from typed
    group by all
)

select * from described_readings(staged)
