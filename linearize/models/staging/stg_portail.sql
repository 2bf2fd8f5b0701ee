-- One row per line of a sheet from the household portal. The cells above its header give the meter.
--
-- kind: document
with raw as not materialized (select * from raw_portail),

headings as (
    select
        _document_id, content ->> 'feuille' as sheet, array_to_string(flatten(
            from_json(content, '{"lignes": [["VARCHAR"]]}').lignes[:(_layout ->> 'header')::integer - 1]
        ), '|') as cells
    from raw
),

-- A sheet's name gives the direction, unless its user has renamed it after both or neither.
sheets as (
    select
        _document_id, given(regexp_extract(cells, '\(PRM\)[\s\x{a0}:|]*([^|]*)', 1)) as prm,
        coalesce(given(regexp_extract(cells, '(?i)type de comptage[\s\x{a0}:|]*([^|]*)', 1)), sheet) as title,
        coalesce(
            case when not (sheet ilike '%conso%' and sheet ilike '%prod%') then direction_named(sheet) end,
            direction_named(title)
        ) as direction,
        case when cells ilike '%|corrig%' then 'BEST' when cells ilike '%|brutes%' then 'BRUT' end as etape_metier
    from headings
),

lines as (
    select
        _document_id, entry as point, list_filter(names, lambda name: name like 'valeur_en_%')[1] as value_name,
        case when 'fin' in names then 'PA' when 'date' in names then 'EA' else 'PMA' end as grandeur_physique,
        coalesce(cell(line, names, 'fin'), cell(line, names, 'date'), cell(line, names, 'date_et_heure')) as d,
        cell(line, names, 'debut') as first, nullif(nullif(cell(line, names, value_name), 'NA'), '-') as v
    from csv_lines(raw)
    where coalesce(d, first, v) is not null
),

-- Début is Fin less the step, on the wall clock. Some daily sheets say kW over their kWh.
typed as (
    select
        *, as_pdl(prm) as pdl, as_instant(d) as instant, as_decimal(v) as valeur_source,
        coalesce(direction, case when grandeur_physique = 'PMA' then 'CONS' end) as grandeur_metier,
        grandeur_physique = 'EA' and regexp_matches(title, '(?i)hebdo|mensuel|annuel') is true as is_not_daily,
        date_diff('minute', coalesce(try_cast(first as timestamp), spelled_time(first)),
            coalesce(try_cast(d as timestamp), spelled_time(d))) as on_the_clock,
        step_minutes((on_the_clock + case
            when on_the_clock <= 0 and change_night(d, instant, 10) is not null then 60
            when on_the_clock > 60 and change_night(d, instant, 3) is not null then -60
            else 0
        end)::varchar) as minutes,
        replace(replace(value_name[11:], 'w', 'W'), 'va', 'VA')
            || if(grandeur_physique = 'EA' and value_name not like '%h', 'h', '') as unite_source
    from lines
    join sheets using (_document_id)
)

select
    _document_id, 0 as entry, 0 as series, point, pdl, grandeur_metier, grandeur_physique, etape_metier, d, instant,
    minutes, v is not null as sent, valeur_source, unite_source, resolution(v, unite_source) as resolution,
    is_not_daily,
    'line ' || point || ': ' || faults(
        needed('Point Référence Mesure (PRM)', prm, pdl),
        needed('Type de comptage', title, case when not is_not_daily then grandeur_metier end),
        needed('the date', d, instant), case when grandeur_physique = 'PA' then needed('Début', first, minutes) end,
        bad_measure('Valeur', v, 'the unit', unite_source, valeur_source, in_base_unit(valeur_source, unite_source))
    ) as _fault
from typed
