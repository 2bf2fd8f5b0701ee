-- One row per line of a user's file of network prices.
--
-- kind: document
with raw as (select * from raw_turpe),

cells as (
    select
        _document_id, entry, cell(line, names, 'debut') as first, cell(line, names, 'fin') as last,
        upper(cell(line, names, 'formule_tarifaire_acheminement')) as formule,
        fold_name(cell(line, names, 'composante')) as composante,
        priced_class(null, class_name(cell(line, names, 'classe_temporelle'))) as classe_temporelle,
        cell(line, names, 'prix') as price,
        cell(line, names, 'source') as source, upper(cell(line, names, 'fiabilite')) as fiabilite
    from csv_lines(raw)
),

typed as (
    select *, as_day(first) as debut, as_day(last) as fin, as_price(price) as prix from cells
)

select
    * exclude (first, last, price),
    'line ' || entry || ': ' || faults(
        needed('debut', first, debut), needed('fin', last, case when fin > debut then fin end),
        needed('composante', composante, price_unit(composante)),
        needed('prix', price, case when prix >= 0 then prix end),
        case when prix >= 0.5 and price_unit(composante) = '€/kWh'
            then bad('prix', price, null) || ', which seems to be in cents, not euros' end,
        case
            when composante like 'energie%' or composante = 'puissance' and formule not like 'BTINF%'
                then needed('classe_temporelle', null, classe_temporelle)
            else bad('classe_temporelle', classe_temporelle, null)
        end,
        case when price_unit(composante) <> '€/an' or formule is not null then needed(
            'formule_tarifaire_acheminement', formule, if(formule like 'BTINF%' or formule like 'BTSUP%', formule, null)
        ) end
    ) as _fault
from typed
