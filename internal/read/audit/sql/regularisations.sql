-- Each closed month that its next closing would add to.
with contracts as (
    select
        mois, pdl, contrat, max(date_cloture) as date_cloture, max(ecart_total_wh) as ecart_wh,
        max(ecart_jours) as ecart_jours, max(ecart_ht) as euros, max(date_reception) as came
    from flux_enedis.regularisations
    group by mois, pdl, contrat
)
select
    null, format('{}: {} contract(s) changed since the closing of {}, by {:+.3f} kWh and {:+d} day(s) in all{}',
        strftime(mois, '%Y-%m'), count(*), max(date_cloture)::date, sum(ecart_wh)::double / 1000,
        sum(ecart_jours)::bigint,
        if(sum(euros) <> 0, format(', and {:+.2f} € of network and taxes', sum(euros)::double), '')),
    format('`flux query regularisations` has each, with its cause; `flux month {} --close` bills it',
        strftime(mois, '%Y-%m')),
    max(coalesce(came, date_cloture))
from contracts
group by mois
order by mois
