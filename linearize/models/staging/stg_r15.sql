-- One row per reading of an R15, with the indexes and energies of both grids. `fin` is its instant.
--
-- kind: document
-- days: fin
with parsed as (
    select _document_id, _first_position, from_json(sound_dates(content, _layout), '{
        "En_Tete_Flux": [{"Unite_Mesure_Index": "VARCHAR"}],
        "PRM": [{
            "Id_PRM": "VARCHAR",
            "Donnees_Releve": [{
                "Id_Releve": "VARCHAR", "Date_Releve": "VARCHAR", "Date_Releve_Precedent": "VARCHAR",
                "Ref_Situation_Contractuelle": "VARCHAR", "Id_Calendrier_Distributeur": "VARCHAR",
                "Id_Calendrier": "VARCHAR",
                "Id_Structure_Horosaisonniere": "VARCHAR",
                "Type_Compteur": "VARCHAR", "Autoconsommation_Collective": "VARCHAR", "Statut_Releve": "VARCHAR",
                "Motif_Releve": "VARCHAR", "Nature_Consommation": "VARCHAR", "Nature_Index": "VARCHAR",
                "Id_Affaire": "VARCHAR",
                "Ref_Demandeur": "VARCHAR",
                "Motif_Rectif": "VARCHAR",
                "Classe_Temporelle_Distributeur": ' || c5_dial_shape() || ',
                "Classe_Temporelle": ' || c5_dial_shape() || '
            }]
        }]
    }') as document
    from raw_r15
),

prms as (
    select
        _document_id,
        document.En_Tete_Flux[1].Unite_Mesure_Index as unite_index,
        unnest(document.PRM) as prm,
        _first_position - 1 + generate_subscripts(document.PRM, 1) as entry
    from parsed
),

readings as (
    select
        * exclude (prm), prm.Id_PRM as pdl, unnest(prm.Donnees_Releve) as releve,
        generate_subscripts(prm.Donnees_Releve, 1) as reading
    from prms
),

typed as (
    select
        *,
        as_instant(releve.Date_Releve) as date_releve,
        as_instant(releve.Date_Releve_Precedent) as date_releve_precedent,
        both_grids(releve.Classe_Temporelle_Distributeur, releve.Classe_Temporelle) as sent, c5_dials(sent) as dials
    from readings
)

select
    _document_id, entry, reading, pdl, date_releve as fin, date_releve_precedent,
    releve.Id_Releve as id_releve,
    releve.Ref_Situation_Contractuelle as ref_situation_contractuelle,
    releve.Id_Calendrier_Distributeur as id_calendrier_distributeur,
    releve.Id_Calendrier as id_calendrier_fournisseur,
    releve.Id_Structure_Horosaisonniere as id_structure_horosaisonniere,
    releve.Type_Compteur as type_compteur,
    releve.Autoconsommation_Collective as autoconsommation_collective,
    releve.Statut_Releve as statut_releve,
    releve.Motif_Releve as motif_releve,
    releve.Nature_Consommation as nature_consommation,
    releve.Nature_Index as nature_index,
    releve.Id_Affaire as id_affaire,
    releve.Ref_Demandeur as ref_demandeur,
    releve.Motif_Rectif as motif_rectif,
    unite_index, dials,
    faults(
        bad_pdl('Id_PRM', pdl),
        bad('Date_Releve', coalesce(releve.Date_Releve, ''), date_releve),
        bad('Date_Releve_Precedent', releve.Date_Releve_Precedent, date_releve_precedent),
        bad_status('Statut_Releve', releve.Statut_Releve),
        bad_nature('Nature_Index', releve.Nature_Index), bad_nature('Nature_Consommation', releve.Nature_Consommation),
        c5_dial_faults(sent, dials)
    ) as _fault
from typed
