-- One row per daily peak of an HDM.
--
-- kind: document
-- days: jour
-- by: pdl
with cells as (
    select
        _document_id, entry, pdl, grandeur_metier, unite_source, coalesce(unite_source, 'VA') as unit,
        cell(line, names, 'horodate') as d, cell(line, names, 'valeur') as v
    from stg_hdm
    where content = 'pmax'
),

typed as (
    select *, as_instant(d) as horodate, as_decimal(csv_number(v, unit)) as valeur_source
    from cells
    where v is not null
)

select
    _document_id, pdl, paris_day(horodate) as jour, horodate, grandeur_metier, 'PMA' as grandeur_physique,
    in_base_unit(valeur_source, unit) as valeur, base_unit(unit) as unite, valeur_source, unite_source,
    min(resolution(v, unit)) over download as finest, max(horodate) over download as reach,
    'line ' || entry || ': '
        || faults(needed('Horodate', d, horodate), bad_measure('Valeur', v, 'Unite', unit, valeur_source, valeur))
            as _fault
from typed
window download as (partition by _document_id, pdl, grandeur_metier)
