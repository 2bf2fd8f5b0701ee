-- One row per line of a user's file of rates of the CTA and the excise.
--
-- kind: document
with raw as (select * from raw_taxes),

cells as (
    select
        _document_id, entry,
        fold_name(cell(line, names, 'taxe')) as taxe,
        cell(line, names, 'categorie') as category,
        cell(line, names, 'pdl') as prm,
        cell(line, names, 'debut') as first,
        cell(line, names, 'fin') as last,
        cell(line, names, 'taux') as rate,
        cell(line, names, 'unite') as unit,
        cell(line, names, 'source') as source,
        upper(cell(line, names, 'fiabilite')) as fiabilite
    from csv_lines(raw)
),

typed as (
    select
        *, as_pdl(prm) as pdl, as_day(first) as debut, as_day(last) as fin,
        as_price(if(taxe = 'cta', regexp_replace(rate, '[\s\x{A0}\x{202F}]*%$', ''), rate)) as taux,
        [name for name in excise_categories() if starts_with(fold_name(category) || 's', fold_name(name))][1]
            as categorie
    from cells
)

select
    _document_id, entry, taxe, if(pdl is null, categorie, null) as categorie, pdl, debut, fin, taux, source, fiabilite,
    'line ' || entry || ': ' || faults(
        needed('taxe', taxe, tax_unit(taxe)),
        case when taxe = 'accise' and prm is null then bad('categorie', category, categorie) end,
        bad('pdl', prm, pdl),
        needed('debut', first, debut), bad('fin', last, case when fin > debut then fin end),
        needed('taux', rate, case when taux >= 0 then taux end),
        case when replace(fold_name(unit), 'eur_', '') not in (fold_name(tax_unit(taxe)), 'pourcent')
            then bad('unite', unit, null) || ', and must be ' || tax_unit(taxe) end,
        case when taux > 0 and taux < if(taxe = 'cta', 1, 0.1)
            then bad('taux', rate, null) || ', which is too small to be in ' || tax_unit(taxe) end
    ) as _fault
from typed
