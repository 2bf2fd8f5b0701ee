-- One row per contract, span of unchanged terms and rates, component and class: what it is charged, and at what
-- price. couts and controles_facture both read it.
--
-- kind: keyed
-- by: pdl
-- days: debut, fin
-- key: pdl, debut, composante, classe
-- column per_day: For a fixed charge, what each day counts for: 1, or the kVA.
-- column prix: As in tarifs_turpe or tarifs_taxes; NULL if it is not known.
-- column is_stated: The contract says which kind of this charge is due.
with spans as materialized (
    select *, formule_tarifaire_acheminement as formule from int_rate_spans
),

rates as materialized (
    select pdl, spans.debut, composante, classe_temporelle as classe, prix
    from spans
    join tarifs_turpe as tarifs on tarifs.formule_tarifaire_acheminement = formule
        and tarifs.debut <= spans.debut and spans.debut < tarifs.fin
),

daily_charges as (
    select pdl, debut, 1 as per_day, unnest([
        {'is_stated': tells_production, 'composante': case
            when autoproducteur then 'gestion_autoproducteur'
            when autoconsommation_collective then 'gestion_collective'
            else 'gestion'
        end},
        {'is_stated': tells_meter, 'composante': if(has_no_meter, 'comptage_sans_compteur', 'comptage')},
        {'is_stated': true, 'composante': 'remise'}
    ], recursive := true)
    from spans
    union all
    select pdl, debut, puissance_souscrite_kva, true, 'puissance' from spans where puissances_par_classe is null
),

-- A large site pays for each class the power that it adds to the class before.
class_powers as (
    select
        pdl, debut, priced_class(null, class_name(split_part(item, '=', 1))) as classe,
        try_cast(split_part(item, '=', 2) as integer) as kva,
        list_position(['HPH', 'HCH', 'HPB', 'HCB'], classe) as place
    from (select pdl, debut, unnest(string_split(puissances_par_classe, ', ')) as item from spans)
),

added_powers as (
    select
        pdl, debut, classe, place, prix, kva,
        kva - lag(kva, 1, 0) over (partition by pdl, debut order by place) as added_kva
    from (select * from class_powers where place is not null)
    left join (select * from rates where composante = 'puissance') using (pdl, debut, classe)
),

-- Enedis bills the sum as one weighted power, at the first class's price.
weighted_powers as (
    select
        pdl, debut, any_value(prix) filter (place = 1) as first_price,
        case
            when count(kva) < 4 or min(added_kva) < 0 then null
            when min(kva) = max(kva) then min(kva)
            when bool_and(added_kva = 0 or prix is not null) then sum(added_kva * prix)::double / first_price
        end as weighted_kva
    from added_powers
    group by pdl, debut
),

taxes as (
    select spans.pdl, spans.debut, taxe, arg_max(taux, meter is not null) as taux
    from spans
    join int_tax_rates as tarifs on tarifs.debut <= spans.debut and spans.debut < coalesce(tarifs.fin, never())
    where coalesce(meter = spans.pdl, true)
        and (categorie is null or categorie = excise_category(puissance_souscrite_kva))
    group by spans.pdl, spans.debut, taxe
),

charges as (
    select pdl, debut, composante, per_day, is_stated, prix
    from daily_charges
    -- A large site with one power pays the first class's price for it.
    left join (select * from rates where coalesce(classe, 'HPH') = 'HPH') using (pdl, debut, composante)
    union all by name
    select pdl, debut, 'puissance' as composante, weighted_kva as per_day, true as is_stated, first_price as prix
    from spans
    left join weighted_powers using (pdl, debut)
    where puissances_par_classe is not null
    union all by name
    select pdl, debut, composante, classe, prix from rates where is_variable(composante)
    union all by name
    select pdl, debut, taxe as composante, taux as prix from taxes
)

select
    pdl, contrat, ref_situation_contractuelle, formule, debut, fin,
    composante, classe, per_day::decimal(18, 6) as per_day, prix::decimal(18, 6) as prix, is_stated
from charges
join spans using (pdl, debut)
