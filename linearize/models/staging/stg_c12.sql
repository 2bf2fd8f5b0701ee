-- One row per contractual situation in C12, from every event block of every PRM.
-- A PRM with no block, or a block with no situation, still has a row.
--
-- kind: document
-- warn: list_has_all(['Base', 'HP', 'HC', 'HPH', 'HCH', 'HPE', 'HCE', 'Pointe', 'HPDemiSaison', 'HCDemiSaison',
--   'JA', 'PM'], classes)
with parsed as (
    select _document_id, _first_position, from_json(sound_dates(content, _layout), '{"Contrat": [{"PRM": [{
        "Identifiant": "VARCHAR", "Type": "VARCHAR", "Autoproducteur": "VARCHAR",
        "Type_Evenement": [{
            "Date_Evenement": "VARCHAR",
            "Situation_Contractuelle": [{
                "Date_Debut": "VARCHAR", "Date_Fin": "VARCHAR", "Profil": "VARCHAR",
                "Synthese_Contractuelle": [{"Date_De_Premiere_Mise_En_Service": "VARCHAR"}],
                "Evenement": [{"Nature_Evenement": "VARCHAR", "Numero_Affaire": "VARCHAR"}],
                "Utilisateur_Reseau": [{"Personne_Morale": [{"Raison_Sociale": "VARCHAR", "Code_APE": "VARCHAR"}]}],
                "Option_Tarifaire_TURPE_Souscrite": [{
                    "Option_Tarifaire_TURPE": [{"Libelle": "VARCHAR"}],
                    "Classe_Temporelle_TURPE_Souscrite": [{"Libelle": "VARCHAR", "Puissance_Souscrite": "VARCHAR"}]
                }],
                "Structure_Fournisseur_Souscrite": [{"Structure_Fournisseur": [{"Code": "VARCHAR"}]}]
            }],
            "Alimentation": [{"Alimentation_Principale": [{"Domaine_De_Tension": "VARCHAR"}]}],
            "Dispositif_De_Comptage": [
                {"Compteur": [{"Structure_De_Comptage": "VARCHAR", "Numero_De_Serie": "VARCHAR"}]}
            ]
        }]
    }]}]}').Contrat[1].PRM as prms
    from raw_c12
),

entries as (
    select _document_id, unnest(prms) as prm, _first_position - 1 + generate_subscripts(prms, 1) as entry
    from parsed
),

blocks as (
    select
        _document_id, entry, prm.Identifiant as pdl,
        contains(prm.Type, 'AutoconsommationCollective') as autoconsommation_collective,
        try_cast(prm.Autoproducteur as boolean) as autoproducteur,
        unnest(coalesce(prm.Type_Evenement, [null])) as event,
        coalesce(generate_subscripts(prm.Type_Evenement, 1), 1) as block
    from entries
),

situations as (
    select
        * exclude (event),
        event.Date_Evenement as event_day,
        event.Alimentation[1].Alimentation_Principale[1].Domaine_De_Tension as domaine_de_tension,
        event.Dispositif_De_Comptage[1].Compteur[1] as meter,
        unnest(coalesce(event.Situation_Contractuelle, [null])) as s,
        coalesce(generate_subscripts(event.Situation_Contractuelle, 1), 1) as situation
    from blocks
),

typed as (
    select
        *,
        s.Option_Tarifaire_TURPE_Souscrite[1].Classe_Temporelle_TURPE_Souscrite as sent,
        s.Synthese_Contractuelle[1].Date_De_Premiere_Mise_En_Service as first_day,
        as_day(event_day) as date_evenement,
        as_day(s.Date_Debut) as date_debut,
        as_day(s.Date_Fin) as date_fin,
        as_day(first_day) as date_premiere_mise_en_service,
        list_transform(sent, lambda c: {'classe': c.Libelle, 'puissance': as_integer(c.Puissance_Souscrite)})
            as puissances
    from situations
)

select
    _document_id, entry, block, situation, pdl, date_evenement, date_debut, date_fin, date_premiere_mise_en_service,
    leaf_list(s.Evenement[1].Nature_Evenement) as natures,
    s.Evenement[1].Numero_Affaire as numero_affaire,
    s.Option_Tarifaire_TURPE_Souscrite[1].Option_Tarifaire_TURPE[1].Libelle as option_tarifaire_turpe,
    s.Structure_Fournisseur_Souscrite[1].Structure_Fournisseur[1].Code as id_calendrier_fournisseur,
    s.Profil as profil, autoconsommation_collective, autoproducteur,
    domaine_de_tension,
    s.Utilisateur_Reseau[1].Personne_Morale[1].Raison_Sociale as raison_sociale,
    s.Utilisateur_Reseau[1].Personne_Morale[1].Code_APE as code_ape,
    meter.Structure_De_Comptage as type_compteur,
    meter.Numero_De_Serie as num_compteur,
    list_transform(sent, lambda c: c.Libelle) as classes,
    puissances,
    faults(
        bad_pdl('Identifiant', pdl),
        bad('Date_Evenement', event_day, date_evenement),
        bad('Date_Debut', s.Date_Debut, date_debut),
        bad('Date_Fin', s.Date_Fin, date_fin),
        bad('Date_De_Premiere_Mise_En_Service', first_day, date_premiere_mise_en_service),
        joined(
            list_transform(
                sent, lambda c, i: bad('Puissance_Souscrite', c.Puissance_Souscrite, puissances[i].puissance)
            ), '; '
        )
    ) as _fault
from typed
