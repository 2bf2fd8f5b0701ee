-- One row per index value of an R64 in JSON. Storing a text column costs more
-- than parsing it, so the labels are packed in two; stg_r64 unpacks them.
--
-- kind: document
with documents_read as (
    select _document_id, _first_position, from_json(content, '{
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
    select
        _document_id,
        concat(document.header.idDemande, chr(31), document.header.siDemandeur, chr(31), document.header.codeFlux, chr(31), document.header.format) as header,
        unnest(document.mesures) as mesure,
        _first_position - 1 + generate_subscripts(document.mesures, 1) as entry
    from documents_read
),

-- flux_r64 labels a whole entry with its first CONS/EA context.
contextes as (
    select
        _document_id, entry, mesure.idPrm as pdl,
        header || list_any_value(flatten(list_transform(mesure.contexte, lambda c: list_transform(c.grandeur, lambda g:
            case when as_code(g.grandeurMetier) = 'CONS' and as_code(g.grandeurPhysique) = 'EA'
                then concat(chr(31), c.etapeMetier, chr(31), c.contexteReleve, chr(31), c.typeReleve, chr(31), g.unite)
            end
        )))) as entry_labels,
        unnest(mesure.contexte) as contexte
    from mesures
),

grandeurs as (
    select
        * exclude (contexte),
        concat(contexte.etapeMetier, chr(31), contexte.contexteReleve, chr(31), contexte.typeReleve, chr(31), contexte.motifReleve) as labels,
        unnest(contexte.grandeur) as grandeur
    from contextes
),

-- The totaliser becomes one more calendar, with a single dial. Appending it to
-- the others would copy them all.
calendriers as (
    select
        * exclude (grandeur, labels),
        as_code(grandeur.grandeurMetier) as grandeur_metier, as_code(grandeur.grandeurPhysique) as grandeur_physique,
        concat(labels, chr(31), grandeur_metier, chr(31), grandeur_physique, chr(31), grandeur.unite) as labels,
        bad('unite', grandeur.unite, base_unit(grandeur.unite)) as unit_fault,
        unnest(case when is_total then [{
            'idCalendrier': null, 'libelleCalendrier': null, 'libelleGrille': 'totalisateur',
            'classeTemporelle': [{
                'idClasseTemporelle': null,
                'codeCadran': grandeur.cadranTotalisateur.codeCadran, 'valeur': grandeur.cadranTotalisateur.valeur
            }]
        }] else grandeur.calendrier end) as calendrier
    from grandeurs, unnest([false, true]) as sides(is_total)
),

classes as (
    select
        _document_id, entry, pdl, unit_fault,
        concat(labels, chr(31), r64_grille(calendrier.libelleGrille, calendrier.idCalendrier), chr(31), calendrier.idCalendrier) as labels,
        case when r64_compatible(grandeur_metier, grandeur_physique, calendrier.idCalendrier, calendrier.libelleCalendrier)
            then entry_labels
        end as entry_labels,
        unnest(calendrier.classeTemporelle) as classe
    from calendriers
),

points as (
    select
        * exclude (classe, labels),
        concat(labels, chr(31), classe.idClasseTemporelle, chr(31), classe.codeCadran) as labels,
        unnest(classe.valeur) as point
    from classes
),

typed as (
    select *, as_instant(point.d) as date_releve, as_decimal(point.v) as valeur_source, as_flag(point.iv) as vraisemblance
    from points
)

select
    _document_id, entry, pdl, date_releve, valeur_source, vraisemblance, labels, entry_labels,
    case when pdl is null or date_releve is null or valeur_source is null or vraisemblance is null or unit_fault is not null then faults(
        needed('idPrm', pdl, pdl), needed('d', point.d, date_releve), bad('v', point.v, valeur_source), bad('iv', point.iv, vraisemblance), unit_fault
    ) end as _fault
from typed
