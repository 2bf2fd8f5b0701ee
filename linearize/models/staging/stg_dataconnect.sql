-- One row per point of a Data Connect reply, in its 2026 form or in v5, where only the file's name gives the direction.
-- A file may hold a list of replies, and a v5 reply may lack its wrapper.
--
-- kind: document
with texts as (
    select _document_id, file_name, _first_position, sound_dates(content, _layout) as text
    from raw_dataconnect
),

items as (
    select
        _document_id, file_name, _first_position + generate_subscripts(replies, 1) - 1 as entry, unnest(replies) as item
    from (select *, json_extract(if(text like '[%', text, '[' || text || ']'), '$[*]') as replies from texts)
),

parsed as (
    select _document_id, file_name, entry, from_json(item, '{
        "idPrm": "VARCHAR", "etapeMetier": "VARCHAR", "pas": "VARCHAR", "periode": {"dateDebut": "VARCHAR"},
        "grandeur": [{
            "grandeurMetier": "VARCHAR", "grandeurPhysique": "VARCHAR", "unite": "VARCHAR",
            "points": [
                {"v": "VARCHAR", "d": "VARCHAR", "p": "VARCHAR", "n": "VARCHAR", "iv": "VARCHAR", "ec": "VARCHAR"}
            ]
        }]
    }') as reply,
    from_json(coalesce(item -> 'meter_reading', item), '{
        "usage_point_id": "VARCHAR", "quality": "VARCHAR", "start": "VARCHAR",
        "reading_type": {"unit": "VARCHAR", "aggregate": "VARCHAR", "measuring_period": "VARCHAR"},
        "interval_reading": [
            {"value": "VARCHAR", "date": "VARCHAR", "interval_length": "VARCHAR", "measure_type": "VARCHAR"}
        ]
    }') as meter_reading
    from items
),

quantities as (
    select
        _document_id, entry, reply.idPrm as prm, reply.etapeMetier as etape, reply.pas,
        reply.periode.dateDebut as period_start, generate_subscripts(reply.grandeur, 1) as series,
        unnest(reply.grandeur, max_depth := 2)
    from parsed
    union all by name
    select
        _document_id, entry, meter_reading.usage_point_id as prm, meter_reading.quality as etape,
        meter_reading.reading_type.measuring_period as pas, 0 as series, direction_named(file_name) as grandeurMetier,
        meter_reading.reading_type.unit as unite, meter_reading.start as period_start,
        case
            when meter_reading.reading_type.aggregate ilike 'max%' or base_unit(unite) = 'VA' then 'PMA'
            when base_unit(unite) = 'W' then 'PA'
            when base_unit(unite) = 'Wh' then 'EA'
        end as grandeurPhysique,
        [
            {'v': r.value, 'd': r.date, 'p': r.interval_length, 'n': r.measure_type, 'iv': null, 'ec': null}
            for r in meter_reading.interval_reading
        ] as points
    from parsed
),

points as (
    select * exclude (points), unnest(points, max_depth := 2), generate_subscripts(points, 1) as point from quantities
),

typed as (
    select
        *, as_pdl(prm) as pdl, as_code(grandeurMetier) as grandeur_metier, as_instant(d) as instant,
        step_minutes(coalesce(p, pas)) as minutes, as_decimal(given(v)) as valeur_source, as_flag(given(iv)) as flag,
        case
            when regexp_full_match(as_code(grandeurPhysique), 'PA|PR[IC]|E|EA|ER[IC]|PMA[123]?')
                then as_code(grandeurPhysique)
        end as grandeur_physique
    from points
),

-- Enedis stamps the end of a step, so its days run from 00:30 to 00:00. A gateway that stamps the start gives
-- itself away by a first stamp that opens the period, or by whole days that run from 00:00 to 23:30.
placed as (
    select
        *, min(instant) over curve as first_stamp, max(instant) over curve as last_stamp,
        max(plus_minutes(instant, minutes)) over curve as after_last,
        is_curve(grandeur_physique) and is_midnight(first_stamp) and not is_midnight(last_stamp)
            and (first_stamp = as_instant(period_start) or is_midnight(after_last)) is true as stamps_start,
        count(*) over (partition by _document_id, entry, series, instant) as copies
    from typed
    window curve as (partition by _document_id, entry, series)
)

select
    _document_id, entry, series, point, pdl, grandeur_metier, grandeur_physique, as_code(etape) as etape_metier, d,
    instant, stamps_start, minutes, given(v) is not null as sent, valeur_source, unite as unite_source,
    resolution(v, unite) as resolution, given(n) as nature_point,
    flag as vraisemblance, as_flag(given(ec)) as etat_complementaire,
    is_energy(grandeur_physique) and (upper(coalesce(p, pas)) <> 'P1D' or hour(instant) <> 0) is true as is_not_daily,
    faults(
        needed('the PDL', prm, pdl), needed('the date', d, instant), needed('the direction', null, grandeur_metier),
        needed('the quantity', coalesce(grandeurPhysique, unite), grandeur_physique), bad('iv', given(iv), flag),
        case
            when is_not_daily then needed('the step', coalesce(p, pas, d), null)
            when is_curve(grandeur_physique) and sent then needed('the step', coalesce(p, pas), minutes)
        end,
        case
            when stamps_start and copies > 1 and hour(change_night(d, instant, 10)) is distinct from 2
                then 'two steps start at ' || d || ': the last is kept'
            when is_curve(grandeur_physique) and not stamps_start and instant <= as_instant(period_start)
                then 'the step that ends at ' || d || ' is before the period: the stamps may be starts, not ends'
        end,
        bad_measure('the value', given(v), 'the unit', unite, valeur_source, in_base_unit(valeur_source, unite))
    ) as _fault
from placed
