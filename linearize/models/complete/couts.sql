-- One row per period, component and class: what the network tariff, the CTA and the excise come to, before VAT. A rate
-- that changes within a period is shared by days. A rate or a quantity that is not known gives NULL.
--
-- kind: series
-- by: pdl
-- days: jour_debut, jour_fin
-- key: pdl, jour_debut, composante, classe_temporelle
-- column composante: One of tarifs_turpe, or cta or accise.
-- column classe_temporelle: The class whose price applies, for energy.
-- column quantite: What is charged for, in `unite`. A large site's power is its weighted one.
-- column unite: jour, kVA.jour, kWh, h of overrun, € of fixed tariff for the CTA, or MWh supplied for the excise.
-- column prix: Euros for one `unite`: the mean over the period's days.
-- column montant_ht: Quantity times price, rounded to the cent.
with priced_days as materialized (
    select
        pdl, jour_debut, composante, classe, per_day, prix, nb_jours,
        common_days(jour_debut, jour_fin, debut, fin) as days
    from int_billed
    join int_prices using (pdl)
    where debut < jour_fin and fin > jour_debut
),

fixed as (
    select
        pdl, jour_debut, composante, if(composante = 'puissance', 'kVA.jour', 'jour') as unite,
        case when count(per_day) = count(*) then sum(per_day * days) end as quantite,
        case when count(per_day * prix) = count(*) then sum(per_day * days * prix)::double / days_a_year() end
            as euros,
        cents(euros) as montant_ht,
        euros / nullif(quantite, 0) as prix
    from priced_days
    where is_fixed(composante)
    group by pdl, jour_debut, composante
),

-- R17 gives the seconds above the subscribed power for the days of a reading.
overruns as (
    select
        pdl, jour_debut,
        sum((valeur * common_days(jour_debut, jour_fin, day_opened(debut), day_opened(fin))
            / (day_opened(fin) - day_opened(debut)) / 3600)::decimal(18, 6)) as hours
    from int_billed
    join energies using (pdl)
    where grandeur_physique = 'DD' and grille = 'distributeur' and unite = 's' and valeur <> 0
        and formule_tarifaire_acheminement like 'BTSUP%'
        and common_days(jour_debut, jour_fin, day_opened(debut), day_opened(fin)) > 0
    group by pdl, jour_debut
),

-- `factor` turns a rate into euros.
quantities as (
    select
        pdl, jour_debut, composante, classe, (energie_wh * 0.001)::decimal(24, 6) as quantite, 'kWh' as unite,
        1 as factor
    from int_network_energies
    union all
    select pdl, jour_debut, 'depassement', null, hours::decimal(24, 6), 'h', 1 from overruns
    union all
    select
        pdl, jour_debut, 'cta', null, if(count(montant_ht) = count(*), sum(montant_ht), null)::decimal(24, 6), '€', 0.01
    from fixed
    group by pdl, jour_debut
    union all
    select
        periods.pdl, periods.jour_debut, 'accise', null, (grids.energie_fournie_wh * 0.000001)::decimal(24, 6), 'MWh', 1
    from int_billed as periods
    left join int_period_grids as grids
        on grids.pdl = periods.pdl and grids.jour_debut = periods.jour_debut and grille = grille_facturee
),

rates as (
    select pdl, jour_debut, composante, classe, sum(prix * days)::double / nb_jours as rate
    from priced_days
    where not is_fixed(composante)
    group by pdl, jour_debut, composante, classe, nb_jours
    having sum(days) = nb_jours
),

variable as (
    select
        quantities.pdl, quantities.jour_debut, quantities.composante, quantities.classe, unite,
        quantite,
        rate * factor as prix,
        cents(quantite::double * prix) as montant_ht
    from quantities
    left join rates on rates.pdl = quantities.pdl and rates.jour_debut = quantities.jour_debut
        and rates.composante = quantities.composante and rates.classe is not distinct from quantities.classe
    -- A dial that the option has no price for, and that counted nothing, is no charge.
    qualify (quantities.quantite = 0 and rate is null
        and count(rate) over (partition by quantities.pdl, quantities.jour_debut, quantities.composante) > 0
    ) is not true
)

select
    pdl, contrat, mois, jour_debut, jour_fin, composante, classe as classe_temporelle,
    try_cast(quantite as decimal(18, 6)) as quantite, unite, prix::decimal(18, 8) as prix, montant_ht
from (select * replace (quantite::decimal(24, 6) as quantite) from fixed union all by name select * from variable)
join int_billed using (pdl, jour_debut)
