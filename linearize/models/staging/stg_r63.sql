-- One row per curve and Paris day of an R63, in JSON or CSV, with its points. A point of the autumn night has a
-- row of its own, since the repeated hour is still to be placed, by int_autumn_points.
--
-- kind: document
-- batch: 40000
with raw as not materialized (select * from raw_r63),

typed as (
    select
        *, as_instant(d) as instant, step_minutes(pas) as minutes, as_decimal(number) as valeur_source,
        as_flag(iv) as vraisemblance, as_flag(ec) as etat_complementaire
    from r6x_points(raw)
),

-- Linky stamps the end of a step and larger meters its start. A one-off R63
-- names no segment, so the point itself must tell.
stamped as (
    select
        *, in_base_unit(valeur_source, unite_source) as valeur,
        case when not skipped_hour(d, instant) then instant end as horodate,
            change_night(d, instant, 10) as autumn_time,
        case
            when _flux_type in ('R63A', 'R63B') then _flux_type = 'R63B'
            when nature_point = 'B' then true
            when minutes = 5 then false
            when iv is not null then true
            when nature_point = 'R' then false
            else minutes > 10
        end as ends_step
    from typed
),

placed as (
    select *, plus_minutes(horodate, if(ends_step, -minutes, 0)) as debut from stamped
)

select
    _document_id, entry, series, pdl, paris_day(debut) as jour, grandeur_metier, grandeur_physique, etape_metier,
    unite_source, autumn_time, case when autumn_time is not null then point end as autumn_point,
    bool_and(ends_step) as ends_step,
    list(curve_point(
        debut, minutes, valeur, valeur_source, nature_point, type_correction, vraisemblance, etat_complementaire, point
    )) filter (v is not null and minutes is not null) as points,
    case when pdl is null or debut is null or valeur is null or iv <> '0' or ec <> '0' or minutes is null
        then place || faults(
        needed('Identifiant PRM', prm, pdl), needed('Horodate', d, horodate),
        case when v is not null then needed('Pas', pas, minutes) end,
        bad_measure('Valeur', v, 'Unité', unite_source, valeur_source, valeur),
        bad('Indice de vraisemblance', iv, vraisemblance), bad('Etat complémentaire', ec, etat_complementaire)
    ) end as _fault
from placed
group by all
