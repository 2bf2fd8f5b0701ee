-- Each closed month whose figures have changed.
with contracts as (
    select
        mois, date_cloture, pdl, max(ecart_total_wh) as ecart_wh, max(ecart_jours) as ecart_jours,
        max(date_reception) as came
    from flux_enedis.regularisations
    group by mois, date_cloture, pdl, ref_situation_contractuelle
)
select
    null, format('{}: {} contract(s) changed since the closing of {}, by {:+.3f} kWh and {:+d} day(s) in all',
        strftime(mois, '%Y-%m'), count(*), max(date_cloture)::date, sum(ecart_wh)::double / 1000,
        sum(ecart_jours)::bigint),
    '`flux query regularisations` has each, with its cause; once it is billed, `flux month YYYY-MM --close` settles it',
    max(coalesce(came, date_cloture))
from contracts
group by mois
order by mois
