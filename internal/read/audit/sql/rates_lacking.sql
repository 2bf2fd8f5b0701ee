-- Each month with periods that have no rate: with $1 because it has run out, else because flux never had it.
with unpriced as (
    select
        mois, pdl, jour_debut, jour_fin, composante, formule_tarifaire_acheminement as formule,
        if(composante in ('cta', 'accise'), composante, 'TURPE') as rate
    from flux_enedis.couts
    join flux_staging.int_billed using (pdl, mois, jour_debut, jour_fin)
    where prix is null and (quantite <> 0 or composante in ('cta', 'accise')) and not list_contains(doubts, 'terms')
),

first_rates as (
    select composante, formule_tarifaire_acheminement as formule, min(debut) as since
    from flux_enedis.tarifs_turpe
    group by all
    union all
    select taxe, null, min(debut) from flux_enedis.tarifs_taxes where pdl is null group by taxe
)

select
    null,
    format('{}: {} period(s) have no rate of {}', strftime(mois, '%Y-%m'), count(distinct (pdl, jour_debut)), rate),
    format('their euros are NULL until you land the rates in a file named tarifs_{}.csv',
        if(rate = 'TURPE', 'turpe', 'taxes')),
    mois::timestamptz
from unpriced
left join first_rates on first_rates.composante = unpriced.composante
    and first_rates.formule is not distinct from if(rate = 'TURPE', unpriced.formule, null)
where coalesce(since <= jour_debut, false) = $1
group by mois, rate
order by mois, rate
