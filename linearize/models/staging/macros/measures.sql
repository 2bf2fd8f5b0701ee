-- What curves, peaks and energies share.

-- One row per quantity in the documents of an R63, R65 or R66 in JSON, with its points.
create macro r6x_quantities(raw) as table
with parsed as (
    select _document_id, _flux_type, _slice, _first_position, from_json(sound_dates(content, _layout), '{"mesures": [{
        "idPrm": "VARCHAR", "etapeMetier": "VARCHAR", "pas": "VARCHAR",
        "grandeur": [{
            "grandeurMetier": "VARCHAR", "grandeurPhysique": "VARCHAR", "unite": "VARCHAR",
            "points": [{
                "v": "VARCHAR", "d": "VARCHAR", "p": "VARCHAR", "n": "VARCHAR", "tc": "VARCHAR", "iv": "VARCHAR",
                "ec": "VARCHAR"
            }]
        }]
    }]}').mesures as mesures
    from query_table(raw)
    where not _is_csv
),

entries as (
    select
        * exclude (mesures), unnest(mesures) as mesure, _first_position - 1 + generate_subscripts(mesures, 1) as entry
    from parsed
),

quantities as (
    select
        * exclude (mesure), mesure.idPrm as prm, mesure.etapeMetier as etape_metier, mesure.pas as pas,
        unnest(mesure.grandeur) as grandeur, generate_subscripts(mesure.grandeur, 1) as series
    from entries
)

select
    * exclude (grandeur, _first_position), as_pdl(prm) as pdl, as_code(grandeur.grandeurMetier) as grandeur_metier,
    as_code(grandeur.grandeurPhysique) as grandeur_physique, grandeur.unite as unite_source, grandeur.points
from quantities;

-- One row per point of such a flux, in JSON or CSV. `point` is its position in its series, or its line.
create macro r6x_points(raw) as table
with in_json as (
    select * exclude (points), unnest(points) as p, (_slice::bigint << 32) + generate_subscripts(points, 1) as point
    from (select * from r6x_quantities(raw))
),

in_csv as (
    select
        _document_id, _flux_type, 0 as entry, 0 as series, lines.entry as point, 'line ' || point || ': ' as place,
        cell(line, names, 'identifiant_prm') as prm, as_pdl(prm) as pdl,
        upper(cell(line, names, 'etape_metier')) as etape_metier,
        upper(cell(line, names, 'grandeur_metier')) as grandeur_metier,
        upper(cell(line, names, 'grandeur_physique')) as grandeur_physique,
        cell(line, names, 'unite') as unite_source,
        cell(line, names, 'valeur') as v, csv_number(v, unite_source) as number,
        coalesce(cell(line, names, 'horodate'), cell(line, names, 'date')) as d,
        cell(line, names, 'pas') as pas,
        upper(cell(line, names, 'nature')) as nature_point,
        cell(line, names, 'indice_de_vraisemblance') as iv,
        cell(line, names, 'etat_complementaire') as ec
    from csv_lines(raw) as lines
)

select
    * exclude (p, pas, _slice), '' as place, given(p.v) as v, v as number, p.d, coalesce(p.p, pas) as pas,
    given(p.n) as nature_point, given(p.tc) as type_correction, given(p.iv) as iv, given(p.ec) as ec
from in_json
where coalesce(prm, p.d, p.v) is not null
union all by name
select * from in_csv where coalesce(prm, d, v) is not null;

create macro curve_point(debut, minutes, valeur, valeur_source, nature, correction, flag, state, point) as {
    'debut': debut, 'minutes': minutes::smallint, 'valeur': valeur, 'valeur_source': valeur_source,
    'nature_point': nature::varchar, 'type_correction': correction::varchar, 'vraisemblance': flag::integer,
    'etat_complementaire': state::integer, 'point': point::bigint
};

-- R4x and HDM name a power after the energy that it gives.
create macro power_code(code) as
    case code when 'EA' then 'PA' when 'ERI' then 'PRI' when 'ERC' then 'PRC' else code end;

-- The patterns skip accents, which some labels have doubly encoded.
create macro r67_nature_code(label) as case
    when label ilike 'r%gul%' then 'C'
    when label ilike 'r%el' then 'R'
    when label ilike 'estim%' then 'E'
    when label ilike 'inconn%' then 'I'
end;

create macro r67_nature(code) as case code when 'R' then 'réel' when 'C' then 'régularisé' else 'estimé' end;

create macro eco2mix_measures() as [
    'consommation', 'thermique', 'nucleaire', 'eolien', 'solaire', 'hydraulique', 'pompage', 'bioenergies',
    'ech_physiques', 'stockage_batterie', 'destockage_batterie', 'eolien_terrestre', 'eolien_offshore',
    'tco_thermique', 'tch_thermique', 'tco_nucleaire', 'tch_nucleaire', 'tco_eolien', 'tch_eolien',
    'tco_solaire', 'tch_solaire', 'tco_hydraulique', 'tch_hydraulique', 'tco_bioenergies', 'tch_bioenergies'
];

create macro direction_named(text) as case
    when regexp_matches(text, '(?i)prod|inject') then 'PROD'
    when regexp_matches(text, '(?i)conso|consum|soutir') then 'CONS'
end;

create macro is_curve(grandeur_physique) as grandeur_physique in ('PA', 'PRI', 'PRC', 'E');

create macro is_energy(grandeur_physique) as grandeur_physique in ('EA', 'ERI', 'ERC');

-- The least difference that a value could show, as it is written, in its base unit: 1000 for 7 kWh, 1 for 7,950 kWh.
create macro resolution(text, unit) as
    greatest(1, in_base_unit(1, unit) / 10 ** length(regexp_extract(text, '[.,](\d+)', 1)))::integer;
