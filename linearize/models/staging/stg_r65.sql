-- One row per daily energy of an R65, in JSON or CSV.
--
-- kind: document
with json_documents as (
    select _document_id, _first_position, from_json(content, '{"mesures": [{
        "idPrm": "VARCHAR", "etapeMetier": "VARCHAR", "pas": "VARCHAR",
        "grandeur": [{"grandeurMetier": "VARCHAR", "grandeurPhysique": "VARCHAR", "unite": "VARCHAR", "points": [{"v": "VARCHAR", "d": "VARCHAR"}]}]
    }]}').mesures as mesures
    from raw_r65
    where not _is_csv
),

entries as (
    select _document_id, unnest(mesures) as mesure, _first_position - 1 + generate_subscripts(mesures, 1) as entry
    from json_documents
),

quantities as (
    select * exclude (mesure), mesure.idPrm as prm, mesure.etapeMetier as etape_metier, mesure.pas as pas, unnest(mesure.grandeur) as grandeur
    from entries
),

json_points as (
    select
        * exclude (grandeur), as_code(grandeur.grandeurMetier) as grandeur_metier, as_code(grandeur.grandeurPhysique) as grandeur_physique,
        grandeur.unite as unite_source, unnest(grandeur.points) as p, generate_subscripts(grandeur.points, 1) as point
    from quantities
),

csv_documents as (
    select _document_id, _first_position, from_json(content, '{"lignes": [["VARCHAR"]]}').lignes as lignes
    from raw_r65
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
    select * exclude (p), '' as place, given(p.v) as v, p.d as d
    from json_points
    union all by name
    select
        _document_id, csv_line(_first_position, n) as entry, 'line ' || entry || ': ' as place,
        cell(line, names, 'identifiant prm') as prm,
        upper(cell(line, names, 'etape metier')) as etape_metier,
        upper(cell(line, names, 'grandeur metier')) as grandeur_metier,
        upper(cell(line, names, 'grandeur physique')) as grandeur_physique,
        cell(line, names, 'unite') as unite_source,
        cell(line, names, 'pas') as pas,
        cell(line, names, 'valeur') as v,
        cell(line, names, 'date') as d
    from lines
    where n > header
),

typed as (
    select
        *, as_pdl(prm) as pdl, as_day(d) as jour,
        case when not (place <> '' and maybe_thousands(v, unite_source)) then as_decimal(v) end as valeur_source,
        case when coalesce(upper(pas), 'P1D') = 'P1D' then 1 end as days
    from points
    where coalesce(prm, d, v) is not null
)

select
    _document_id, entry, point, pdl, midnight(jour) as debut, midnight(jour + days) as fin, grandeur_metier, grandeur_physique, etape_metier,
    v is not null as sent, in_base_unit(valeur_source, unite_source) as valeur, base_unit(unite_source) as unite, valeur_source, unite_source,
    place || faults(
        needed('Identifiant PRM', prm, pdl), needed('Date', d, jour), bad('Pas', pas, days),
        measure_fault('Valeur', v, 'Unité', unite_source, valeur_source, valeur)
    ) as _fault
from typed
