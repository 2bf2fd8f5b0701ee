-- One row per meter and Paris day of an R50, with its points. A stamp is the end of its step.
--
-- kind: document
-- batch: 40000
with parsed as (
    select _document_id, _first_position, from_json(sound_dates(content, _layout), '{
        "En_Tete_Flux": [{"Pas_Publication": "VARCHAR"}],
        "PRM": [{"Id_PRM": "VARCHAR", "Donnees_Releve": [{"PDC": [{"H": "VARCHAR", "V": "VARCHAR", "IV": "VARCHAR"}]}]}]
    }') as document
    from raw_r50
),

prms as (
    select
        _document_id, document.En_Tete_Flux[1].Pas_Publication as pas,
        unnest(document.PRM) as prm, _first_position - 1 + generate_subscripts(document.PRM, 1) as entry
    from parsed
),

days as (
    select
        * exclude (prm), prm.Id_PRM as id_prm, as_pdl(prm.Id_PRM) as pdl, step_minutes(pas) as minutes,
        unnest(prm.Donnees_Releve) as releve, generate_subscripts(prm.Donnees_Releve, 1) as series
    from prms
),

points as (
    select * exclude (releve), unnest(releve.PDC) as p, generate_subscripts(releve.PDC, 1) as point from days
),

typed as (
    select
        *, certain_instant(p.H, as_instant(p.H)) as fin, as_decimal(p.V) as valeur, as_flag(p.IV) as vraisemblance
    from points
)

select
    _document_id, entry, series, pdl, paris_day(plus_minutes(fin, -minutes)) as jour,
    'CONS' as grandeur_metier, 'PA' as grandeur_physique, 'BRUT' as etape_metier, 'W' as unite_source,
    list(curve_point(plus_minutes(fin, -minutes), minutes, valeur, valeur, null, null, vraisemblance, null, point))
        filter (p.V is not null) as points,
    faults(
        needed('Id_PRM', id_prm, pdl), needed('Pas_Publication', pas, minutes), needed('H', p.H, fin),
        bad('V', p.V, valeur), bad('IV', p.IV, vraisemblance)
    ) as _fault
from typed
group by all
