-- One row per quantity and instant of an R64 in JSON, with the values of all its
-- dials. Storing a text costs more than parsing it, so the labels are packed;
-- stg_r64 unpacks them.
--
-- kind: document
with documents_read as (
    select _document_id, _first_position, from_json(without_separators(content), '{
        "header": {"idDemande": "VARCHAR", "siDemandeur": "VARCHAR", "codeFlux": "VARCHAR", "format": "VARCHAR"},
        "mesures": [{
            "idPrm": "VARCHAR",
            "contexte": [{
                "etapeMetier": "VARCHAR", "contexteReleve": "VARCHAR", "typeReleve": "VARCHAR", "motifReleve": "VARCHAR",
                "grandeur": [{
                    "grandeurMetier": "VARCHAR", "grandeurPhysique": "VARCHAR", "unite": "VARCHAR",
                    "calendrier": [{
                        "idCalendrier": "VARCHAR", "libelleCalendrier": "VARCHAR", "libelleGrille": "VARCHAR",
                        "classeTemporelle": [{
                            "idClasseTemporelle": "VARCHAR", "codeCadran": "VARCHAR",
                            "valeur": [{"d": "VARCHAR", "v": "VARCHAR", "iv": "VARCHAR"}]
                        }]
                    }],
                    "cadranTotalisateur": {"codeCadran": "VARCHAR", "valeur": [{"d": "VARCHAR", "v": "VARCHAR", "iv": "VARCHAR"}]}
                }]
            }]
        }]
    }') as document
    from raw_r64
    where not _is_csv
),

mesures as (
    select _document_id, header, unnest(mesures) as mesure, _first_position - 1 + generate_subscripts(mesures, 1) as entry
    from (
        select *, document.mesures, pack(document.header.idDemande, document.header.siDemandeur, document.header.codeFlux, document.header.format) as header
        from documents_read
    )
),

-- flux_r64 labels a whole entry with its first CONS/EA context.
contextes as (
    select
        _document_id, entry, mesure.idPrm as pdl, header,
        list_any_value(flatten(list_transform(mesure.contexte, lambda c: list_transform(c.grandeur, lambda g:
            case when is_consumption(g.grandeurMetier, g.grandeurPhysique) then pack(c.etapeMetier, c.contexteReleve, c.typeReleve, g.unite) end
        )))) as first_labels,
        unnest(mesure.contexte) as contexte
    from mesures
),

grandeurs as (
    select
        * exclude (contexte),
        pack(contexte.etapeMetier, contexte.contexteReleve, contexte.typeReleve, contexte.motifReleve) as labels,
        unnest(contexte.grandeur) as grandeur
    from contextes
),

-- The dials of all calendars in one list. The totaliser will come last.
dials as (
    select
        _document_id, entry, pdl, grandeur.unite,
        pack(labels, grandeur.grandeurMetier, grandeur.grandeurPhysique, grandeur.unite) as labels,
        case when is_consumption(grandeur.grandeurMetier, grandeur.grandeurPhysique) then pack(header, first_labels) end as entry_labels,
        pack_list(list_transform(grandeur.calendrier, lambda c: repeat(
            pack_item(r64_grille(c.libelleGrille, c.idCalendrier), c.idCalendrier, case when r64_compatible(c.idCalendrier, c.libelleCalendrier) then '1' end),
            len(c.classeTemporelle)
        )), pack('totalisateur', pack('', ''))) as calendriers,
        flatten(list_transform(grandeur.calendrier, lambda c: c.classeTemporelle)) as classes,
        grandeur.cadranTotalisateur as total
    from grandeurs
),

-- A step takes the nth point of each dial.
steps as (
    select
        *,
        pack_list(list_transform(classes, lambda c: pack_item(c.idClasseTemporelle, c.codeCadran)), pack('', total.codeCadran)) as cadrans,
        unnest(generate_series(1, greatest(list_max(list_transform(classes, lambda c: len(c.valeur))), len(total.valeur)))) as step
    from dials
),

-- Nearly always, each dial has a plain value with the flag 0, and all at one date.
plain as (
    select *, list_append(list_transform(dial_points, lambda p: r64_plain(p, first_date)), r64_plain(total_point, first_date)) as plain_values
    from (
        select *, list_transform(classes, lambda c: c.valeur[step]) as dial_points, total.valeur[step] as total_point, dial_points[1].d as first_date
        from steps
    )
),

-- If not, `points` holds them as sent, and each of their dates gets a row.
dated as (
    select *, unnest(if(points is null, [first_date], list_distinct([coalesce(p.d, '') for p in points if p is not null]))) as d
    from (select *, case when list_count(plain_values) < len(plain_values) then list_append(dial_points, total_point) end as points from plain)
),

typed as (
    select
        *,
        as_instant(d) as date_releve,
        if(points is null, plain_values::decimal(18, 3)[], list_transform(points, lambda p: as_decimal(p.v))) as valeurs,
        case when points is not null then list_transform(points, lambda p: {'sent': p.d = d, 'flag': as_flag(p.iv)}) end as vraisemblances,
        case when points is not null then list_append(list_transform(classes, lambda c: len(c.valeur)), len(total.valeur)) end as lengths
    from dated
)

select
    _document_id, entry, pdl, date_releve, labels, entry_labels, calendriers, cadrans, valeurs, vraisemblances,
    faults(
        needed('idPrm', pdl, pdl), needed('d', nullif(d, ''), date_releve),
        case when points is not null then list_aggregate(list_transform(list_zip(points, valeurs, vraisemblances, lengths), lambda dial: case
            when dial[1] is null and dial[4] >= step and d <> '' then 'a point is null'
            when coalesce(dial[1].d, '') = d then faults(bad('v', dial[1].v, dial[2]), bad('iv', dial[1].iv, dial[3].flag))
        end), 'string_agg', '; ') end,
        bad('unite', unite, base_unit(unite))
    ) as _fault
from typed
