-- One row per index value of an R64 in JSON.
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
    where not is_csv(content)
),

mesures as (
    select
        _document_id, document.header as header,
        unnest(document.mesures) as mesure,
        _first_position - 1 + generate_subscripts(document.mesures, 1) as entry
    from documents_read
),

-- flux_r64 labels a whole entry with its first CONS/EA context.
contextes as (
    select
        _document_id, header, entry, mesure.idPrm as pdl,
        list_filter(flatten(list_transform(mesure.contexte, lambda c: list_transform(c.grandeur, lambda g: {
            'etape_metier': c.etapeMetier, 'contexte_releve': c.contexteReleve, 'type_releve': c.typeReleve, 'unite': g.unite,
            'fits': g.grandeurMetier = 'CONS' and g.grandeurPhysique = 'EA'
        }))), lambda candidate: candidate.fits)[1] as premier,
        unnest(mesure.contexte) as contexte
    from mesures
),

grandeurs as (
    select
        * exclude (contexte),
        contexte.etapeMetier as etape_metier, contexte.contexteReleve as contexte_releve,
        contexte.typeReleve as type_releve, contexte.motifReleve as motif_releve,
        unnest(contexte.grandeur) as grandeur
    from contextes
),

-- The totaliser becomes one more calendar, with a single dial.
calendriers as (
    select
        * exclude (grandeur),
        grandeur.grandeurMetier as grandeur_metier, grandeur.grandeurPhysique as grandeur_physique, grandeur.unite as unite_source,
        unnest(list_append(grandeur.calendrier, {
            'idCalendrier': null, 'libelleCalendrier': null, 'libelleGrille': 'totalisateur',
            'classeTemporelle': [{
                'idClasseTemporelle': null,
                'codeCadran': grandeur.cadranTotalisateur.codeCadran, 'valeur': grandeur.cadranTotalisateur.valeur
            }]
        })) as calendrier
    from grandeurs
),

classes as (
    select
        * exclude (calendrier),
        r64_grille(calendrier.libelleGrille, calendrier.idCalendrier) as grille,
        calendrier.idCalendrier as id_calendrier,
        r64_compatible(grandeur_metier, grandeur_physique, calendrier.idCalendrier, calendrier.libelleCalendrier) as compatible,
        unnest(calendrier.classeTemporelle) as classe
    from calendriers
),

points as (
    select * exclude (classe), classe.idClasseTemporelle as classe_temporelle, classe.codeCadran as cadran, unnest(classe.valeur) as point
    from classes
),

typed as (
    select *, as_instant(point.d) as date_releve, as_decimal(point.v) as valeur_source, try_cast(as_integer(point.iv) as integer) as vraisemblance
    from points
)

select
    _document_id, entry, pdl, etape_metier, contexte_releve, type_releve, motif_releve,
    grandeur_metier, grandeur_physique, unite_source, grille, id_calendrier, classe_temporelle, cadran,
    date_releve, valeur_source, vraisemblance,
    compatible, premier, header,
    faults(
        bad('d', point.d, date_releve), bad('v', point.v, valeur_source), bad('iv', point.iv, vraisemblance),
        bad('unite', unite_source, base_unit(unite_source))
    ) as _fault
from typed
