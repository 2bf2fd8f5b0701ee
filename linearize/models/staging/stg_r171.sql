-- One row per dated value of an R171.
--
-- kind: document
with parsed as (
    select
        _document_id, _first_position,
        flatten([liste.serieMesuresDatees for liste in from_json(sound_dates(content, _layout), '{
        "serieMesuresDateesListe": [{"serieMesuresDatees": [{
            "prmId": "VARCHAR", "grandeurMetier": "VARCHAR", "grandeurPhysique": "VARCHAR",
            "typeCalendrier": "VARCHAR", "codeClasseTemporelle": "VARCHAR", "unite": "VARCHAR",
            "mesuresDateesListe": [{"mesureDatee": [{"dateFin": "VARCHAR", "valeur": "VARCHAR"}]}]
        }]}]
    }').serieMesuresDateesListe]) as series
    from raw_r171
),

series as (
    select _document_id, unnest(series) as serie, _first_position - 1 + generate_subscripts(series, 1) as entry
    from parsed
),

labelled as (
    select
        _document_id, entry, serie.prmId as pdl, serie.grandeurMetier as grandeur_metier,
        serie.grandeurPhysique as grandeur_physique,
        serie.typeCalendrier as calendrier, serie.codeClasseTemporelle as classe_temporelle,
        serie.unite as unite_source,
        flatten([liste.mesureDatee for liste in serie.mesuresDateesListe]) as points
    from series
),

points as (
    select * exclude (points), unnest(points) as point, generate_subscripts(points, 1) as place
    from labelled
),

typed as (
    select
        *,
        case upper(calendrier) when 'D' then 'distributeur' when 'F' then 'fournisseur' end as grille,
        as_instant(point.dateFin) as date_releve,
        as_decimal(point.valeur) as valeur_source
    from points
)

select
    * exclude (point, calendrier),
    faults(
        bad_pdl('prmId', pdl), bad('typeCalendrier', calendrier, grille),
        bad('unite', coalesce(unite_source, ''), base_unit(unite_source)),
        bad('dateFin', coalesce(point.dateFin, ''), date_releve), bad('valeur', point.valeur, valeur_source)
    ) as _fault
from typed
where point.valeur is not null
