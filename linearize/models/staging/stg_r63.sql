-- One row per point of an R63, in JSON or CSV. `point` is its position in its
-- series, or its line. The repeated autumn hour is still to be placed, by
-- stg_r63_autumn.
--
-- kind: document
with json_documents as (
    select _document_id, _flux_type, _first_position, from_json(content, '{"mesures": [{
        "idPrm": "VARCHAR", "etapeMetier": "VARCHAR",
        "grandeur": [{
            "grandeurMetier": "VARCHAR", "grandeurPhysique": "VARCHAR", "unite": "VARCHAR",
            "points": [{"v": "VARCHAR", "d": "VARCHAR", "p": "VARCHAR", "n": "VARCHAR", "tc": "VARCHAR", "iv": "VARCHAR", "ec": "VARCHAR"}]
        }]
    }]}').mesures as mesures
    from raw_r63
    where not _is_csv
),

entries as (
    select _document_id, _flux_type, unnest(mesures) as mesure, _first_position - 1 + generate_subscripts(mesures, 1) as entry
    from json_documents
),

curves as (
    select
        * exclude (mesure), mesure.idPrm as prm, mesure.etapeMetier as etape_metier,
        unnest(mesure.grandeur) as grandeur, generate_subscripts(mesure.grandeur, 1) as series
    from entries
),

json_points as (
    select
        * exclude (grandeur), as_code(grandeur.grandeurMetier) as grandeur_metier, as_code(grandeur.grandeurPhysique) as grandeur_physique,
        grandeur.unite as unite_source, unnest(grandeur.points) as p, generate_subscripts(grandeur.points, 1) as point
    from curves
),

csv_documents as (
    select _document_id, _flux_type, _first_position, from_json(content, '{"lignes": [["VARCHAR"]]}').lignes as lignes
    from raw_r63
    where _is_csv
),

headed as (
    select *, csv_names(lignes[header]) as names
    from (select *, csv_header(lignes, 'identifiant prm') as header from csv_documents)
),

lines as (
    select * exclude (lignes), unnest(lignes) as line, generate_subscripts(lignes, 1) as n from headed
),

points as (
    select
        * exclude (p), given(p.v) as v, p.d as d, p.p as pas, given(p.n) as nature_point, given(p.tc) as type_correction,
        given(p.iv) as iv, given(p.ec) as ec
    from json_points
    union all by name
    select
        _document_id, _flux_type, 0 as entry, 0 as series, csv_line(_first_position, n) as point,
        cell(line, names, 'identifiant prm') as prm,
        upper(cell(line, names, 'etape metier')) as etape_metier,
        upper(cell(line, names, 'grandeur metier')) as grandeur_metier,
        upper(cell(line, names, 'grandeur physique')) as grandeur_physique,
        cell(line, names, 'unite') as unite_source,
        cell(line, names, 'valeur') as v,
        cell(line, names, 'horodate') as d,
        cell(line, names, 'pas') as pas,
        upper(cell(line, names, 'nature')) as nature_point,
        cell(line, names, 'indice de vraisemblance') as iv,
        cell(line, names, 'etat complementaire') as ec
    from lines
    where n > header
),

typed as (
    select
        *, as_pdl(prm) as pdl, as_instant(d) as instant, step_minutes(pas) as minutes,
        case when not (entry = 0 and maybe_thousands(v, unite_source)) then as_decimal(v) end as valeur_source,
        as_flag(iv) as vraisemblance, as_flag(ec) as etat_complementaire
    from points
    where coalesce(prm, d, v) is not null
),

-- Linky stamps the end of a step and larger meters its start. A one-off R63
-- names no segment, so the point itself must tell.
stamped as (
    select
        *, in_base_unit(valeur_source, unite_source) as valeur,
        case when not skipped_hour(d, instant) then instant end as horodate,
        case
            when _flux_type in ('R63A', 'R63B') then _flux_type = 'R63B'
            when nature_point = 'B' then true
            when minutes = 5 then false
            when iv is not null then true
            when nature_point = 'R' then false
            else minutes > 10
        end as ends_step
    from typed
)

select
    _document_id, entry, series, point, pdl, grandeur_metier, grandeur_physique, etape_metier,
    plus_minutes(horodate, case when ends_step then -minutes else 0 end) as debut,
    plus_minutes(debut, minutes) as fin,
    change_night(d, horodate, 10) as autumn_time,
    v is not null as sent, valeur, base_unit(unite_source) as unite, valeur_source, unite_source,
    nature_point, type_correction, vraisemblance, etat_complementaire,
    case when entry = 0 then 'line ' || point || ': ' else '' end || faults(
        needed('Identifiant PRM', prm, pdl), needed('Horodate', d, horodate),
        case when v is not null then needed('Pas', pas, minutes) end,
        measure_fault('Valeur', v, 'Unité', unite_source, valeur_source, valeur),
        bad('Indice de vraisemblance', iv, vraisemblance), bad('Etat complémentaire', ec, etat_complementaire)
    ) as _fault
from stamped
