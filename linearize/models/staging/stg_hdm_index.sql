-- One row per index value of an HDM, with the time class that the block's
-- calendars give to its dial at that instant. `entry` is its line.
--
-- kind: document
with cells as (
    select
        _document_id, block, entry, pdl, grandeur_metier, grandeur_physique, etape_metier, unite_source,
        coalesce(unite_source, case when grandeur_physique = 'EA' then 'Wh' else 'VArh' end) as unit,
        cell(line, names, 'horodate') as d, cell(line, names, 'type de releve') as type_releve,
        unnest(names) as name, unnest(line) as text
    from stg_hdm
    where content = 'index'
),

-- Dials are headed EAS F1 to EAS F10, EAS D1 to EAS D4, and EAS T.
typed as (
    select
        *, given(text) as v, case when not maybe_thousands(v, unit) then as_decimal(v) end as valeur_source, as_instant(d) as date_releve,
        case regexp_extract(name, '^e[ar][si] ([fd]\d+|t)$', 1)[1]
            when 'f' then 'fournisseur' when 'd' then 'distributeur' when 't' then 'totalisateur'
        end as grille
    from cells
    where v is not null and coalesce(name, '') not in ('horodate', 'type de releve')
),

calendar_cells as (
    select _document_id, block, entry, names, line, cell(line, names, 'periode') as periode, unnest(names) as name
    from stg_hdm
    where content = 'calendrier'
),

-- A period is written "Du <instant> au <instant>", the last with no end.
calendars as (
    select
        _document_id, block, entry as calendar_line, lower(cell(line, names, name)) as dial,
        as_instant(regexp_extract(periode, '(?i)^du (\S+)', 1)) as debut,
        as_instant(regexp_extract(periode, '(?i) au (\S+)', 1)) as fin,
        cell(line, names, replace(name, 'cadran', 'identifiant')) as classe_temporelle,
        nullif(cell(line, names, 'identifiant calendrier ' || if(name like '%distributeur%', 'distributeur', 'fournisseur')), 'INCONNU') as id_calendrier
    from calendar_cells
    where name like 'cadran %'
),

-- On the bound between two periods, the one that begins applies.
classed as (
    select typed.*, id_calendrier, classe_temporelle
    from typed
    left join calendars
        on calendars._document_id = typed._document_id and calendars.block = typed.block and dial = name
        and date_releve between debut and coalesce(fin, 'infinity')
    qualify row_number() over (partition by typed._document_id, entry, name order by debut desc, calendar_line desc, v) = 1
)

select
    _document_id, entry, case when grille is not null then pdl end as pdl, date_releve,
    case when type_releve ilike 'arr%quotidien' then 'AQ' else type_releve end as type_releve,
    etape_metier, grandeur_metier, grandeur_physique, grille, id_calendrier, classe_temporelle,
    'IDX_' || upper(replace(name, ' ', '_')) as cadran,
    in_base_unit(valeur_source, unit) as valeur, base_unit(unit) as unite, valeur_source, unite_source,
    'line ' || entry || ': ' || faults(
        needed('Horodate', d, date_releve), needed('the name of a dial', name, grille),
        measure_fault(coalesce(upper(name), 'a value'), v, 'Unite', unit, valeur_source, valeur)
    ) as _fault
from classed
