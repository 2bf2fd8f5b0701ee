-- Each rate that a running contract pays, that ends within a month of $1, and that nothing follows.
with prices as (
    select *, if(composante in ('cta', 'accise'), composante, 'TURPE') as rate
    from flux_staging.int_prices
    where composante <> 'remise' and fin > $1::timestamptz::date and debut <= $1::timestamptz::date + interval 1 month
),

going_on as (select distinct pdl, contrat, formule, debut as fin from prices),

followed as (select distinct pdl, composante, classe, debut as fin from prices where prix is not null),

-- A change of terms may change the kind of a charge, so only the end of a rate counts.
rate_ends as (
    select 'TURPE' as rate, fin from flux_enedis.tarifs_turpe union select taxe, fin from flux_enedis.tarifs_taxes
)

select
    null, format('{}: no rate is known from {}', rate, fin),
    format('take a newer flux, or land the rates in a file named tarifs_{}.csv', if(rate = 'TURPE', 'turpe', 'taxes')),
    fin::timestamptz
from prices
semi join going_on using (pdl, contrat, formule, fin)
semi join rate_ends using (rate, fin)
anti join followed on followed.pdl = prices.pdl and followed.fin = prices.fin
    and followed.composante = prices.composante and followed.classe is not distinct from prices.classe
where prix is not null
group by rate, fin
order by fin, rate
