-- One row per quantity and instant of an R64 in JSON, with the values of its dials.
--
-- kind: document
-- by: pdl
-- days: jour
-- not null: grandeur_metier, grandeur_physique
-- warn: list_count([d.grille for d in dials]) = len(dials)
with parsed as (
    select _document_id, _first_position, from_json(sound_dates(content, _layout), '{
        "header": {"idDemande": "VARCHAR", "siDemandeur": "VARCHAR", "codeFlux": "VARCHAR", "format": "VARCHAR"},
        "mesures": [{"idPrm": "VARCHAR", "contexte": [{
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
                "cadranTotalisateur": {
                    "codeCadran": "VARCHAR", "valeur": [{"d": "VARCHAR", "v": "VARCHAR", "iv": "VARCHAR"}]
                }
            }]
        }]}]
    }') as document
    from raw_r64
    where not _is_csv
),

mesures as (
    select
        _document_id, document.header, unnest(document.mesures) as mesure,
        _first_position - 1 + generate_subscripts(document.mesures, 1) as entry
    from parsed
),

-- flux_r64 labels a whole entry with its first CONS/EA context, which is NULL here if it has only one.
led as (
    select *, case when len(mesure.contexte) > 1 or len(mesure.contexte[1].grandeur) > 1 then
        list_any_value(flatten(list_transform(mesure.contexte, lambda c: list_transform(c.grandeur, lambda g:
            case when as_code(g.grandeurMetier) = 'CONS' and as_code(g.grandeurPhysique) = 'EA' then {
                'etape_metier': c.etapeMetier, 'contexte_releve': c.contexteReleve, 'type_releve': c.typeReleve,
                'unite_source': g.unite
            } end
        ))))
    end as lead
    from mesures
),

contextes as (
    select * exclude (mesure), mesure.idPrm as pdl, unnest(mesure.contexte) as contexte from led
),

grandeurs as (
    select
        * exclude (contexte), contexte.etapeMetier as etape_metier, contexte.contexteReleve as contexte_releve,
        contexte.typeReleve as type_releve, contexte.motifReleve as motif_releve, unnest(contexte.grandeur) as grandeur
    from contextes
),

-- Every dial in one list, each with its series of points. The totaliser comes last.
listed as (
    select
        * exclude (grandeur), as_code(grandeur.grandeurMetier) as grandeur_metier,
        as_code(grandeur.grandeurPhysique) as grandeur_physique, grandeur.unite as unite_source,
        flatten(list_transform(grandeur.calendrier, lambda c: list_transform(c.classeTemporelle, lambda t: {
            'grille': r64_grid(c.libelleGrille, c.idCalendrier), 'id_calendrier': c.idCalendrier,
            'compatible': r64_compatible(c.idCalendrier, c.libelleCalendrier),
            'classe': t.idClasseTemporelle, 'cadran': t.codeCadran, 'points': t.valeur
        }))).list_append({
            'grille': 'totalisateur', 'id_calendrier': null, 'compatible': false,
            'classe': null, 'cadran': grandeur.cadranTotalisateur.codeCadran,
            'points': grandeur.cadranTotalisateur.valeur
        }) as series
    from grandeurs
),

steps as (
    select *, unnest(generate_series(1, list_max([len(s.points) for s in series]))) as step from listed
),

-- The nth points of the dials nearly always share their date. If not, each date gets a row.
dated as (
    select *, unnest(if(list_bool_and([p.d is not distinct from sent[1].d for p in sent]), [sent[1].d],
        list_distinct([coalesce(p.d, '') for p in sent if p is not null]))) as d
    from (select *, [s.points[step] for s in series] as sent from steps)
),

typed as (
    select
        *, as_instant(d) as date_releve, unit_factor(unite_source) as factor,
        [if(p.d = d, plain_index(p.v, p.iv), null) for p in sent] as plain, list_count(plain) = len(plain) as is_plain
    from dated
),

converted as (
    select *, case
        when is_plain then list_transform(series, lambda s, i:
            dial(s.grille, s.id_calendrier, s.classe, s.cadran, plain[i], factor, 0, s.compatible))
        else list_transform(series, lambda s, i: case when sent[i].d = d then dial(
            s.grille, s.id_calendrier, s.classe, s.cadran, as_decimal(sent[i].v), factor, as_flag(sent[i].iv),
            s.compatible
        ) end)
    end as all_dials
    from typed
),

staged as (
    select
        _document_id, entry, pdl, date_releve, header, lead, etape_metier, contexte_releve, type_releve, motif_releve,
        grandeur_metier, grandeur_physique, unite_source,
        if(is_plain, all_dials, [dial for dial in all_dials if dial is not null]) as dials,
        faults(
            bad_pdl('idPrm', pdl), needed('d', nullif(d, ''), date_releve),
            case when not is_plain then joined(list_transform(sent, lambda p, i: case
                when p is null and len(series[i].points) >= step and d <> '' then 'a point is null'
                when p.d = d then faults(
                    bad('v', p.v, as_sent(all_dials[i])), bad('iv', p.iv, all_dials[i].vraisemblance)
                )
            end), '; ') end,
            bad('unite', unite_source, factor)
        ) as _fault
    from converted
)

select * from described_readings(staged)
