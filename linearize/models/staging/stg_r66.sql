-- One row per daily peak of an R66, in JSON or CSV. Any other quantity is a
-- fault: a curve that has lost columns has the header of an R66.
--
-- kind: document
with json_documents as (
    select _document_id, from_json(content, '{"mesures": [{
        "idPrm": "VARCHAR",
        "grandeur": [{"grandeurMetier": "VARCHAR", "grandeurPhysique": "VARCHAR", "unite": "VARCHAR", "points": [{"v": "VARCHAR", "d": "VARCHAR"}]}]
    }]}').mesures as mesures
    from raw_r66
    where not _is_csv
),

entries as (
    select _document_id, unnest(mesures) as mesure
    from json_documents
),

quantities as (
    select * exclude (mesure), mesure.idPrm as prm, unnest(mesure.grandeur) as grandeur
    from entries
),

json_points as (
    select
        * exclude (grandeur), as_code(grandeur.grandeurMetier) as grandeur_metier, as_code(grandeur.grandeurPhysique) as grandeur_physique,
        grandeur.unite as unite_source, unnest(grandeur.points) as p
    from quantities
),

csv_documents as (
    select _document_id, _first_position, from_json(content, '{"lignes": [["VARCHAR"]]}').lignes as lignes
    from raw_r66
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
        _document_id, 'line ' || csv_line(_first_position, n) || ': ' as place,
        cell(line, names, 'identifiant prm') as prm,
        upper(cell(line, names, 'grandeur metier')) as grandeur_metier,
        upper(cell(line, names, 'grandeur physique')) as grandeur_physique,
        cell(line, names, 'unite') as unite_source,
        cell(line, names, 'valeur') as v,
        cell(line, names, 'horodate') as d
    from lines
    where n > header
),

typed as (
    select
        *, as_pdl(prm) as pdl, as_instant(d) as horodate,
        case when grandeur_physique like 'PMA%' then grandeur_physique end as peak,
        case when not (place <> '' and maybe_thousands(v, unite_source)) then as_decimal(v) end as valeur_source
    from points
    where coalesce(prm, d, v) is not null
)

select
    _document_id, pdl, horodate::date as jour, horodate, grandeur_metier, peak as grandeur_physique,
    v is not null as sent, in_base_unit(valeur_source, unite_source) as valeur, base_unit(unite_source) as unite, valeur_source, unite_source,
    place || faults(
        needed('Identifiant PRM', prm, pdl), needed('Horodate', d, horodate), needed('Grandeur physique', grandeur_physique, peak),
        measure_fault('Valeur', v, 'Unité', unite_source, valeur_source, valeur)
    ) as _fault
from typed
