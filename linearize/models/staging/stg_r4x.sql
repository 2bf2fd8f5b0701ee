-- One row per curve and Paris day of an R4Q, R4H or R4M, with its points. A stamp is the start of its step.
--
-- kind: document
-- batch: 40000
with parsed as (
    select _document_id, _first_position, from_json(sound_dates(content, _layout), '{
        "Entete": [{"Nature_De_Courbe_Demandee": "VARCHAR"}],
        "Corps": [{
            "Identifiant_PRM": "VARCHAR",
            "Donnees_Courbe": [{
                "Granularite": "VARCHAR", "Unite_Mesure": "VARCHAR", "Grandeur_Metier": "VARCHAR",
                "Grandeur_Physique": "VARCHAR",
                "Donnees_Point_Mesure": [
                    {"@Horodatage": "VARCHAR", "@Valeur_Point": "VARCHAR", "@Statut_Point": "VARCHAR"}
                ]
            }]
        }]
    }') as document
    from raw_r4x
),

bodies as (
    select
        _document_id, _first_position,
        case when document.Entete[1].Nature_De_Courbe_Demandee ilike 'corr%'
            then 'BEST' else 'BRUT' end as etape_metier,
        unnest(document.Corps) as corps, generate_subscripts(document.Corps, 1) as entry
    from parsed
),

curves as (
    select
        * exclude (corps), corps.Identifiant_PRM as prm,
        unnest(corps.Donnees_Courbe) as courbe,
        _first_position - 1 + generate_subscripts(corps.Donnees_Courbe, 1) as series
    from bodies
),

points as (
    select
        * exclude (courbe), as_pdl(prm) as pdl, courbe.Granularite as pas, step_minutes(courbe.Granularite) as minutes,
        courbe.Unite_Mesure as unite_source, courbe.Grandeur_Metier as grandeur_metier,
        power_code(courbe.Grandeur_Physique) as grandeur_physique,
        unnest(courbe.Donnees_Point_Mesure) as p, generate_subscripts(courbe.Donnees_Point_Mesure, 1) as point
    from curves
),

fields as (
    select
        * exclude (p), p."@Horodatage" as d, given(p."@Valeur_Point") as v, given(p."@Statut_Point") as nature_point
    from points
),

typed as (
    select
        *, certain_instant(d, as_instant(d)) as debut, as_decimal(v) as valeur_source,
        in_base_unit(valeur_source, unite_source) as valeur
    from fields
)

select
    _document_id, entry, series, pdl, paris_day(debut) as jour, grandeur_metier, grandeur_physique, etape_metier,
    unite_source,
    list(curve_point(debut, minutes, valeur, valeur_source, nature_point, null, null, null, point))
        filter (v is not null and minutes is not null) as points,
    faults(
        needed('Identifiant_PRM', prm, pdl), needed('Granularite', pas, minutes), needed('Horodatage', d, debut),
        bad_measure('Valeur_Point', v, 'Unite_Mesure', unite_source, valeur_source, valeur)
    ) as _fault
from typed
group by all
