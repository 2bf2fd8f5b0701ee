-- One row per index value of an HDM, with the time class that the block's
-- calendars give to its dial at that instant. `entry` is its line.
--
-- kind: document
-- by: pdl
with cells as (
    select
        _document_id, block, entry, pdl, grandeur_metier, grandeur_physique, etape_metier, unite_source,
        coalesce(unite_source, case when grandeur_physique = 'EA' then 'Wh' else 'VArh' end) as unit,
        cell(line, names, 'horodate') as d, cell(line, names, 'type_de_releve') as type_releve,
        unnest(names) as name, unnest(line) as text
    from stg_hdm
    where content = 'index'
),

-- Dials are headed EAS F1 to EAS F10, EAS D1 to EAS D4, and EAS T.
typed as (
    select
        *, given(text) as v, as_decimal(csv_number(v, unit)) as valeur_source,
        type_releve ilike 'arr%quotidien' as is_daily,
        -- A daily index is that of the start of its stamp's day, whose hour follows the season of the export.
        if(is_daily, midnight(paris_day(as_instant(d))), as_instant(d)) as date_releve,
        case regexp_extract(name, '^e[ar][si]_([fd]\d+|t)$', 1)[1]
            when 'f' then 'fournisseur' when 'd' then 'distributeur' when 't' then 'totalisateur'
        end as grille
    from cells
    where v is not null and coalesce(name, '') not in ('horodate', 'type_de_releve')
),

calendar_cells as (
    select _document_id, block, entry, names, line, cell(line, names, 'periode') as periode, unnest(names) as name
    from stg_hdm
    where content = 'calendrier'
),

-- A period is written "Du <instant> au <instant>", the last with no end.
calendars as (
    select
        _document_id, block, entry as calendar_line, fold_name(cell(line, names, name)) as dial,
        midnight(paris_day(as_instant(regexp_extract(periode, '(?i)^du (\S+)', 1)))) as debut,
        as_instant(regexp_extract(periode, '(?i) au (\S+)', 1)) as fin,
        cell(line, names, replace(name, 'cadran', 'identifiant')) as classe_temporelle,
        nullif(
            cell(
                line, names, 'identifiant_calendrier_' || if(name like '%distributeur%', 'distributeur', 'fournisseur')
            ), 'INCONNU'
        ) as id_calendrier
    from calendar_cells
    where starts_with(name, 'cadran_')
),

-- On the bound between two periods, the one that begins applies.
classed as (
    select typed.*, id_calendrier, classe_temporelle
    from typed
    left join calendars
        on calendars._document_id = typed._document_id and calendars.block = typed.block and dial = name
        and date_releve between debut and coalesce(fin, 'infinity')
    qualify row_number() over (
        partition by typed._document_id, entry, name order by debut desc, calendar_line desc, v
    ) = 1
)

select
    _document_id, entry, case when grille is not null then pdl end as pdl, date_releve,
    if(is_daily, 'AQ', type_releve) as type_releve,
    etape_metier, grandeur_metier, grandeur_physique, grille, id_calendrier, classe_temporelle,
    'IDX_' || upper(name) as cadran, in_base_unit(valeur_source, unit) as valeur, base_unit(unit) as unite,
    valeur_source, unite_source,
    min(resolution(v, unit)) over download as finest, max(date_releve) over download as reach,
    'line ' || entry || ': ' || faults(
        needed('Horodate', d, date_releve), needed('the name of a dial', name, grille),
        bad_measure(coalesce(upper(replace(name, '_', ' ')), 'a value'), v, 'Unite', unit, valeur_source, valeur)
    ) as _fault
from classed
window download as (partition by _document_id, classed.pdl, grandeur_metier, grandeur_physique)
