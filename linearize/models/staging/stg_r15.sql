-- One row per reading of an R15, with the indexes and energies of both grids.
--
-- kind: document
with documents_read as (
    select _document_id, _first_position, from_json(content, '{
        "En_Tete_Flux": [{"Unite_Mesure_Index": "VARCHAR"}],
        "PRM": [{
            "Id_PRM": "VARCHAR",
            "Donnees_Releve": [{
                "Id_Releve": "VARCHAR", "Date_Releve": "VARCHAR", "Date_Releve_Precedent": "VARCHAR", "Ref_Situation_Contractuelle": "VARCHAR",
                "Id_Calendrier_Distributeur": "VARCHAR", "Id_Calendrier": "VARCHAR", "Id_Structure_Horosaisonniere": "VARCHAR",
                "Type_Compteur": "VARCHAR", "Autoconsommation_Collective": "VARCHAR", "Statut_Releve": "VARCHAR", "Motif_Releve": "VARCHAR",
                "Nature_Consommation": "VARCHAR", "Nature_Index": "VARCHAR", "Id_Affaire": "VARCHAR", "Ref_Demandeur": "VARCHAR",
                "Classe_Temporelle_Distributeur": [{
                    "Id_Classe_Temporelle": "VARCHAR", "Rang_Cadran": "VARCHAR", "Classe_Mesure": "VARCHAR", "Unite_Mesure": "VARCHAR",
                    "Sens_Mesure": "VARCHAR", "Valeur": "VARCHAR", "Nb_Chiffres_Cadran": "VARCHAR", "Indicateur_Passage_A_Zero": "VARCHAR",
                    "Coefficient_Lecture": "VARCHAR", "Num_Serie": "VARCHAR"
                }],
                "Classe_Temporelle": [{
                    "Id_Classe_Temporelle": "VARCHAR", "Rang_Cadran": "VARCHAR", "Classe_Mesure": "VARCHAR", "Unite_Mesure": "VARCHAR",
                    "Sens_Mesure": "VARCHAR", "Valeur": "VARCHAR", "Nb_Chiffres_Cadran": "VARCHAR", "Indicateur_Passage_A_Zero": "VARCHAR",
                    "Coefficient_Lecture": "VARCHAR", "Num_Serie": "VARCHAR"
                }]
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
    from documents_read
),

readings as (
    select * exclude (prm), prm.Id_PRM as pdl, unnest(prm.Donnees_Releve) as releve, generate_subscripts(prm.Donnees_Releve, 1) as reading
    from prms
),

typed as (
    select
        *,
        as_instant(releve.Date_Releve) as date_releve,
        as_instant(releve.Date_Releve_Precedent) as date_releve_precedent,
        r15_dials(releve.Classe_Temporelle_Distributeur) as distributeur,
        r15_dials(releve.Classe_Temporelle) as fournisseur
    from readings
)

select
    _document_id, entry, reading, pdl, date_releve, date_releve_precedent,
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
    unite_index, distributeur, fournisseur,
    faults(
        bad('Id_PRM', '', pdl),
        bad('Date_Releve', coalesce(releve.Date_Releve, ''), date_releve),
        bad('Date_Releve_Precedent', releve.Date_Releve_Precedent, date_releve_precedent),
        status_fault('Statut_Releve', releve.Statut_Releve),
        r15_fault(releve.Classe_Temporelle_Distributeur, distributeur),
        r15_fault(releve.Classe_Temporelle, fournisseur)
    ) as _fault
from typed
