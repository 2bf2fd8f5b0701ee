-- One row per price of the network tariff at low voltage, tariff option and period of validity, before tax. A landed
-- file named tarifs_turpe*.csv, with these columns, adds prices or replaces them on the days that it covers. A yearly
-- price with no option is that of all the options up to 36 kVA.
--
-- key: formule_tarifaire_acheminement, composante, classe_temporelle, debut
-- column debut: First day.
-- column fin: The day after the last.
-- column composante: gestion, gestion_autoproducteur, gestion_collective, comptage, comptage_sans_compteur, puissance,
--   energie, depassement or, in collective self-consumption, energie_autoproduite and energie_alloproduite. Not in
--   couts: remise, the supplier's fee, and an old meter's compteur_non_communicant and absence_de_releve.
-- column classe_temporelle: The distributor's time class, for energy and for a large site's power.
-- column prix: The price, in `unite`.
-- column unite: €/an, €/kVA/an, €/kWh or €/h.
-- column source: Where the figure comes from.
-- column _document_id: SHA-256 of the user's file; NULL for a price that flux comes with.
with given as (
    select *, 0 as rank from int_turpe_c5
    union all by name
    select *, 0 as rank from int_turpe_c4
    union all by name
    select * replace (coalesce(source, member) as source) from stg_turpe join int_user_files using (_document_id)
    where _fault is null
),

prices as (
    select given.* replace (options.formule as formule)
    from given
    join (select distinct formule from given) as options
        on coalesce(given.formule = options.formule, options.formule like 'BTINF%')
),

spans as (
    select *, lead(day) over (partition by formule, composante, classe order by day) as next_day
    from (select distinct formule, composante, classe_temporelle as classe, unnest([debut, fin]) as day from prices)
)

select
    day as debut, next_day as fin, prices.formule as formule_tarifaire_acheminement, prices.composante,
    classe_temporelle, prix, price_unit(prices.composante) as unite, source, fiabilite, _document_id
from spans
join prices on prices.formule = spans.formule and prices.composante = spans.composante
    and classe_temporelle is not distinct from classe and prices.debut <= day and day < prices.fin
qualify row_number() over (
    partition by prices.formule, prices.composante, classe, day order by rank desc, member desc, entry desc
) = 1
