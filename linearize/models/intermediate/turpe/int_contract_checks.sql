-- Checks of network lines against the contract: the tariff option, the power and the days.
--
-- kind: series
-- by: pdl
-- days: _first_day, _end_day
with lines as (
    select
        *, fin - debut as nb_jours, if(composante = 'remise', -sign, sign) as way,
        if(composante = 'puissance', coalesce(puissance_souscrite_kva, quantite / nb_jours), 1) as kva,
        split_part(composante, '_', 1) as family,
        -- An advance may rightly carry terms that then change, or that had changed lately.
        suffix in ('E', 'R', 'A') or type_facturation is not distinct from 'ANNUL' as may_differ
    from int_network_lines
    where doubt is null and pdl is not null
),

spans as (
    select
        pdl, ref_situation_contractuelle as contract, motif_entree, formule_tarifaire_acheminement as span_option,
        puissance_souscrite_kva as span_power, coalesce(paris_day(debut), '-infinity') as since,
        coalesce(paris_day(fin), 'infinity') as until
    from contrats
    where source = 'flux_C15'
),

line_spans as (
    select
        ligne_id, formule, kva, fin, spans.*, until > debut - 62 as is_recent,
        greatest(least(until, fin) - greatest(since, debut), 0) as days
    from lines
    join spans on spans.pdl = lines.pdl and since < fin and coalesce(contract = ref_situation_contractuelle, true)
),

terms as (
    select
        ligne_id, max(until) as supplied_until,
        -- What came before a history that opens with no entry is not known.
        if(arg_min_null(motif_entree, since) is null, min(since), '-infinity') as known_since,
        bool_or(is_recent and span_option = formule) as had_option,
        bool_or(is_recent and abs(span_power - kva) < 0.01) as had_power,
        arg_min(span_option, since) filter (days > 0) as option, arg_min(span_power, since) filter (days > 0) as power,
        count(distinct span_option) filter (days > 0 and since < fin - 1) > 1 as option_changes,
        sum((kva - span_power) * days) as excess_kva_days
    from line_spans
    group by ligne_id
),

-- A day is judged once a later block has gone past it or reached the exit, or if it was billed after it had passed.
judged as (
    select
        lines.*, terms.* exclude (ligne_id), greatest(
            (
                select max(case
                    when later.suffix = 'E' then later.debut
                    when later.fin >= supplied_until then lines.fin
                    when later.family <> 'energie' then later.fin
                end)
                from lines as later
                where later.pdl = lines.pdl and later.date_facture > lines.date_facture
                    and later.ref_situation_contractuelle is not distinct from lines.ref_situation_contractuelle
                    and later.debut <= lines.fin and later.fin >= lines.debut
            ),
            case when suffix <> 'E' or supplied_until <= debut and supplied_until + 7 < date_facture then fin end, debut
        ) as judged_until
    from lines
    left join terms using (ligne_id)
),

-- The last line to bill a day answers for it. An advance that is taken back may not have landed.
days as (
    select
        pdl, ref_situation_contractuelle, day, sum(way) as billed, sum(way * kva) as billed_kva,
        arg_max(ligne_id, (date_facture, suffix <> 'R', ligne_id)) filter (way > 0) as ligne_id,
        max(judged_until) > day and min(known_since) <= day and arg_min(way, (date_facture, way)) > 0 as is_judged
    from (select *, debut + unnest(range(nb_jours))::integer as day from judged where family <> 'energie')
    group by pdl, ref_situation_contractuelle, family, day
),

nets as (
    select
        ligne_id, count_if(is_judged) as judged_days, sum(billed) filter (is_judged) as net_days,
        count(spans.pdl) filter (is_judged) as due_days,
        sum(billed_kva - span_power) filter (is_judged and billed = 1) as net_kva_days
    from days
    left join spans on spans.pdl = days.pdl and day >= since and day < until
        and coalesce(contract = ref_situation_contractuelle, true)
    group by ligne_id
),

-- A line of the wrong option is priced again at the contract's, if that has its class.
repriced as (
    select
        judged.*, due_price * own.prix / nullif(tarif, 0) as option_price, coalesce(option_price, due_price) as rate
    from judged
    left join tarifs_turpe as own on own.formule_tarifaire_acheminement = option and own.composante = judged.composante
        and classe_temporelle is not distinct from classe and own.debut <= judged.debut and own.fin > judged.debut
        and option <> formule and not option_changes and not (had_option and may_differ)
),

checks as (
    select *, [
        case when family <> 'energie' then verdict(
            'quantite', nb_jours * kva, quantite,
            if(abs(quantite - (nb_jours - 1) * kva) < 0.001, 'its last day may not be meant to count', null),
            abs(quantite - nb_jours * kva) > 0.01, sign * (quantite - nb_jours * kva) * rate,
            'the quantity is not that of its days'
        ) end,
        case when formule is not null then verdict(
            'formule', null, null,
            case
                when option is null then 'no contract gives the terms of its days'
                when option <> formule and had_option and may_differ then 'it has the terms of before a change'
            end,
            option <> formule or option_changes and not may_differ, sign * quantite * (due_price - option_price),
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
            if(may_differ and had_power, net_kva_days, sign * excess_kva_days) * rate,
            'the power is not that of the contract on all its days'
        ) end,
        case when family <> 'energie' and way > 0 then verdict(
            'jours', due_days, net_days,
            case
                when supplied_until is null then 'no contract gives the terms of its days'
                when judged_days is null then 'a later line bills the same days, and is checked instead'
                when judged_days = 0 then 'no later block has passed its days'
            end,
            net_days <> due_days, (net_days - due_days) * sign * kva * rate,
            'with the other lines, the days billed are not those supplied'
        ) end
    ] as verdicts
    from repriced
    left join nets using (ligne_id)
)

select
    num_facture, date_facture, ligne_id, pdl, id_ev, debut, fin, _document_id, _first_day, _end_day,
    unnest([v for v in verdicts if v is not null], recursive := true)
from checks
