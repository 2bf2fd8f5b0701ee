-- Checks of network lines against the contract: the tariff option, the power and the days.
--
-- kind: series
-- by: pdl
-- days: _first_day, _end_day
with lines as (
    select
        * replace (_first_day - 62 as _first_day), fin - debut as nb_jours,
        if(composante = 'remise', -sign, sign) as way,
        if(composante = 'puissance', coalesce(puissance_souscrite_kva, quantite / nb_jours), 1) as kva,
        split_part(composante, '_', 1) as family
    from int_network_lines
    where doubt is null and pdl is not null
),

-- An advance may rightly carry terms that then change, or that had changed lately.
terms as (
    select
        ligne_id, sum(greatest(least(jour_fin, fin) - greatest(jour_debut, debut), 0)) as supplied_days,
        max(jour_fin) as supplied_until,
        bool_or(formule_tarifaire_acheminement = formule) as had_option,
        bool_or(abs(periods.puissance_souscrite_kva - kva) < 0.01) as had_power,
        arg_min(formule_tarifaire_acheminement, jour_debut) filter (jour_fin > debut) as option,
        arg_min(periods.puissance_souscrite_kva, jour_debut) filter (jour_fin > debut) as power,
        bool_and(formule_tarifaire_acheminement = formule) filter (jour_fin > debut and jour_debut < fin - 1)
            as keeps_option,
        sum((kva - periods.puissance_souscrite_kva) * greatest(least(jour_fin, fin) - greatest(jour_debut, debut), 0))
            as excess_kva_days
    from lines
    join int_periods as periods on periods.pdl = lines.pdl and jour_debut < fin and jour_fin > _first_day
        and coalesce(periods.ref_situation_contractuelle = lines.ref_situation_contractuelle, true)
    group by ligne_id
),

-- A day is judged once a later block has gone past it, or if it was billed after it had passed or after the exit.
judged as (
    select
        lines.*, terms.* exclude (ligne_id),
        suffix in ('E', 'R', 'A') or type_facturation = 'ANNUL' as may_differ,
        greatest(
            (
                select max(if(later.suffix = 'E', later.debut, later.fin)) from lines as later
                where later.pdl = lines.pdl and later.date_facture > lines.date_facture
                    and later.debut <= lines.fin and later.fin >= lines.debut and later.family <> 'energie'
            ),
            case when suffix <> 'E' or supplied_until <= debut and supplied_until + 7 < date_facture then fin end, debut
        ) as judged_until
    from lines
    left join terms using (ligne_id)
),

days as (
    select
        pdl, family, day, sum(way) as billed, sum(way * kva) as billed_kva, max(judged_until) > day as is_judged,
        arg_max(ligne_id, (date_facture, suffix <> 'R', ligne_id)) filter (way > 0) as ligne_id,
        -- An advance that is taken back may not have landed.
        arg_min(way, (date_facture, way)) > 0 as starts_whole
    from (select *, debut + unnest(range(nb_jours))::integer as day from judged where family <> 'energie')
    group by pdl, family, day
),

nets as (
    select
        ligne_id, count_if(is_judged and starts_whole) as judged_days,
        sum(billed) filter (is_judged and starts_whole) as net_days,
        count(periods.pdl) filter (is_judged and starts_whole) as due_days,
        sum(billed_kva - periods.puissance_souscrite_kva) filter (is_judged and starts_whole and billed = 1)
            as net_kva_days
    from days
    left join int_periods as periods on periods.pdl = days.pdl and day >= jour_debut and day < jour_fin
    group by ligne_id
),

checks as (
    select *, [
        case when family <> 'energie' then verdict(
            'quantite', nb_jours * kva, quantite,
            if(abs(quantite - (nb_jours - 1) * kva) < 0.001, 'its last day may not be meant to count', null),
            abs(quantite - nb_jours * kva) > 0.01, sign * (quantite - nb_jours * kva) * prix,
            'the quantity is not that of its days'
        ) end,
        case when formule is not null then verdict(
            'formule', null, null,
            case
                when option is null then 'no contract gives the terms of its days'
                when option <> formule and had_option and may_differ then 'it has the terms of before a change'
            end,
            option <> formule or not keeps_option and not may_differ, null,
            concat(
                'it bills ', formule, ', and the contract has ', if(option = formule, 'another on some days', option)
            )
        ) end,
        case when family = 'puissance' then verdict(
            'puissance', power, kva,
            case
                when power is null then 'no contract gives the terms of its days'
                when abs(power - kva) > 0.01 and had_power and may_differ and coalesce(net_kva_days, 0) = 0
                    then 'it has the terms of before a change'
            end,
            abs(if(may_differ and had_power, coalesce(net_kva_days, 0), excess_kva_days)) > 0.01,
            if(may_differ and had_power, net_kva_days, sign * excess_kva_days) * prix,
            'the power is not that of the contract on all its days'
        ) end,
        case when family <> 'energie' and way > 0 then verdict(
            'jours', due_days, net_days,
            case
                when supplied_until is null then 'no contract gives the terms of its days'
                when judged_days is null then 'a later line bills the same days, and is checked instead'
                when judged_days = 0 then 'no later block has passed its days'
            end,
            net_days <> due_days, (net_days - due_days) * sign * kva * prix,
            'with the other lines, the days billed are not those supplied'
        ) end
    ] as verdicts
    from judged
    left join nets using (ligne_id)
)

select
    num_facture, date_facture, ligne_id, pdl, id_ev, debut, fin, _document_id, _first_day, _end_day,
    unnest([v for v in verdicts if v is not null], recursive := true)
from checks
