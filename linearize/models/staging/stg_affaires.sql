-- One row per case in an X12 or X13, with its milestones.
--
-- kind: document
with parsed as (
    select _document_id, _first_position, from_json(sound_dates(content, _layout), '{"affaire": [{
        "@id": "VARCHAR",
        "donneesGenerales": [{
            "referenceDemandeur": "VARCHAR", "segment": "VARCHAR", "statut": [{"@code": "VARCHAR"}],
            "donneesPoint": [{"id": "VARCHAR"}],
            "jalons": [{"jalon": [{
                "num": "VARCHAR", "dateHeure": "VARCHAR", "affaireDateEffet": "VARCHAR",
                "affaireEtat": [{"@code": "VARCHAR", "libelle": "VARCHAR"}]
            }]}]
        }],
        "demande": [{"donneesGenerales": [{"objet": [{"@code": "VARCHAR", "libelle": "VARCHAR"}]}]}]
    }]}').affaire as cases
    from raw_affaires
),

entries as (
    select _document_id, unnest(cases) as affaire, _first_position - 1 + generate_subscripts(cases, 1) as entry
    from parsed
),

typed as (
    select
        *,
        affaire.donneesGenerales[1] as general,
        affaire.demande[1].donneesGenerales[1].objet[1] as objet,
        affaire.donneesGenerales[1].jalons[1].jalon as sent,
        list_transform(sent, lambda j: {
            'num_as_written': j.num,
            'jalon_num': try_cast(as_integer(j.num) as integer),
            'jalon_date_heure': as_instant(j.dateHeure),
            'affaire_date_effet': as_day(j.affaireDateEffet),
            'affaire_etat': j.affaireEtat[1]."@code",
            'affaire_etat_libelle': j.affaireEtat[1].libelle
        }) as jalons
    from entries
)

select
    _document_id, entry,
    affaire."@id" as affaire_id,
    objet."@code" as prestation,
    objet.libelle as prestation_libelle,
    general.statut[1]."@code" as statut,
    general.donneesPoint[1].id as pdl,
    general.segment as segment,
    general.referenceDemandeur as ref_demandeur,
    jalons,
    faults(bad('affaire/@id', '', affaire."@id"), bad('donneesPoint/id', pdl, as_pdl(pdl)),
    joined(list_transform(sent, lambda j, i: faults(
        bad('num', j.num, jalons[i].jalon_num),
        bad('dateHeure', j.dateHeure, jalons[i].jalon_date_heure),
        bad('affaireDateEffet', j.affaireDateEffet, jalons[i].affaire_date_effet)
    )), '; ')) as _fault
from typed
