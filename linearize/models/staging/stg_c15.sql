-- One row per PRM entry of a C15: an event, the contract as it then stands, and
-- every reading taken for the event.
--
-- kind: document
with documents_read as (
    select _document_id, _first_position, from_json(content, '{"PRM": [{
        "Id_PRM": "VARCHAR", "Segment_Clientele": "VARCHAR", "Num_Depannage": "VARCHAR", "Date_Derniere_Modification_FTA": "VARCHAR",
        "Niveau_Ouverture_Services": "VARCHAR", "Date_Changement_Niveau_Ouverture_Services": "VARCHAR",
        "Evenement_Declencheur": [{
            "Type_Evenement": "VARCHAR", "Date_Evenement": "VARCHAR", "Nature_Evenement": "VARCHAR", "Id_Affaire": "VARCHAR", "Ref_Demandeur": "VARCHAR",
            "Releves": [{"Donnees_Releve": [{
                "Code_Qualification": "VARCHAR", "Date_Releve": "VARCHAR", "Nature_Index": "VARCHAR",
                "Id_Calendrier_Distributeur": "VARCHAR", "Id_Calendrier": "VARCHAR", "Id_Structure_Horosaisonniere": "VARCHAR",
                "Classe_Temporelle_Distributeur": [{
                    "Id_Classe_Temporelle": "VARCHAR", "Rang_Cadran": "VARCHAR", "Classe_Mesure": "VARCHAR", "Unite_Mesure": "VARCHAR", "Sens_Mesure": "VARCHAR",
                    "Valeur": "VARCHAR", "Nb_Chiffres_Cadran": "VARCHAR", "Indicateur_Passage_A_Zero": "VARCHAR", "Coefficient_Lecture": "VARCHAR"
                }],
                "Classe_Temporelle": [{
                    "Id_Classe_Temporelle": "VARCHAR", "Rang_Cadran": "VARCHAR", "Classe_Mesure": "VARCHAR", "Unite_Mesure": "VARCHAR", "Sens_Mesure": "VARCHAR",
                    "Valeur": "VARCHAR", "Nb_Chiffres_Cadran": "VARCHAR", "Indicateur_Passage_A_Zero": "VARCHAR", "Coefficient_Lecture": "VARCHAR"
                }]
            }]}]
        }],
        "Situation_Contractuelle": [{
            "Etat_Contractuel": "VARCHAR", "Ref_Situation_Contractuelle": "VARCHAR", "Num_Sequence": "VARCHAR", "Date_Resiliation": "VARCHAR",
            "Structure_Tarifaire": [{
                "Formule_Tarifaire_Acheminement": "VARCHAR", "Puissance_Souscrite": "VARCHAR",
                "Id_Calendrier_Distributeur": "VARCHAR", "Id_Calendrier": "VARCHAR", "Libelle_Plage_Heures_Creuses": "VARCHAR",
                "Plages_Heures_Creuses": [{"Plage_Heures_Creuses": [{"Libelle_Plage_Heures_Creuses": "VARCHAR", "Periode": "VARCHAR"}]}]
            }],
            "Titulaire_Contrat": [{
                "Categorie": "VARCHAR", "Personne_Physique": [{"Nom": "VARCHAR", "Prenom": "VARCHAR"}], "Personne_Morale": [{"Raison_Sociale": "VARCHAR"}]
            }]
        }],
        "Dispositif_De_Comptage": [{"Compteur": [{"Type": "VARCHAR", "Num_Serie": "VARCHAR"}]}]
    }]}').PRM as prms
    from raw_c15
),

entries as (
    select _document_id, unnest(prms) as prm, _first_position - 1 + generate_subscripts(prms, 1) as entry
    from documents_read
),

parts as (
    select
        *,
        prm.Evenement_Declencheur[1] as evenement,
        prm.Evenement_Declencheur[1].Releves[1].Donnees_Releve as sent,
        prm.Situation_Contractuelle[1] as situation,
        prm.Situation_Contractuelle[1].Structure_Tarifaire[1] as tarif,
        prm.Situation_Contractuelle[1].Titulaire_Contrat[1] as holder
    from entries
),

typed as (
    select
        *,
        as_instant(evenement.Date_Evenement) as date_evenement,
        as_double(tarif.Puissance_Souscrite) as puissance_souscrite_kva,
        as_integer(situation.Num_Sequence) as num_sequence,
        as_instant(situation.Date_Resiliation) as date_resiliation,
        as_day(prm.Date_Derniere_Modification_FTA) as date_derniere_modification_fta,
        as_day(prm.Date_Changement_Niveau_Ouverture_Services) as date_changement_niveau_ouverture_services,
        list_transform(sent, lambda r: {
            'cote': case r.Code_Qualification when '1' then 'avant' when '2' then 'apres' end,
            'date_releve': as_instant(r.Date_Releve),
            'nature_index': r.Nature_Index,
            'id_calendrier_distributeur': r.Id_Calendrier_Distributeur,
            'id_calendrier_fournisseur': r.Id_Calendrier,
            'id_structure_horosaisonniere': r.Id_Structure_Horosaisonniere,
            'distributeur': c15_dials(r.Classe_Temporelle_Distributeur),
            'fournisseur': c15_dials(r.Classe_Temporelle)
        }) as releves
    from parts
)

select
    _document_id, entry, prm.Id_PRM as pdl, date_evenement,
    evenement.Nature_Evenement as evenement_declencheur,
    evenement.Type_Evenement as type_evenement,
    evenement.Id_Affaire as id_affaire,
    evenement.Ref_Demandeur as ref_demandeur,
    prm.Segment_Clientele as segment_clientele,
    prm.Num_Depannage as num_depannage,
    prm.Niveau_Ouverture_Services as niveau_ouverture_services,
    date_changement_niveau_ouverture_services, date_derniere_modification_fta,
    situation.Etat_Contractuel as etat_contractuel,
    situation.Ref_Situation_Contractuelle as ref_situation_contractuelle,
    num_sequence, date_resiliation, puissance_souscrite_kva,
    tarif.Formule_Tarifaire_Acheminement as formule_tarifaire_acheminement,
    tarif.Id_Calendrier_Distributeur as id_calendrier_distributeur,
    tarif.Id_Calendrier as id_calendrier_fournisseur,
    -- Schema 5.2 gives the off-peak hours season by season.
    coalesce(tarif.Libelle_Plage_Heures_Creuses, list_aggregate(list_transform(
        tarif.Plages_Heures_Creuses[1].Plage_Heures_Creuses, lambda p: concat_ws(': ', p.Periode, p.Libelle_Plage_Heures_Creuses)
    ), 'string_agg', ', ')) as heures_creuses,
    holder.Categorie as categorie,
    coalesce(
        holder.Personne_Morale[1].Raison_Sociale,
        nullif(concat_ws(' ', holder.Personne_Physique[1].Prenom, holder.Personne_Physique[1].Nom), '')
    ) as titulaire,
    prm.Dispositif_De_Comptage[1].Compteur[1].Type as type_compteur,
    prm.Dispositif_De_Comptage[1].Compteur[1].Num_Serie as num_compteur,
    releves,
    faults(
        bad('Id_PRM', '', prm.Id_PRM),
        bad('Date_Evenement', coalesce(evenement.Date_Evenement, ''), date_evenement),
        bad('Puissance_Souscrite', tarif.Puissance_Souscrite, puissance_souscrite_kva),
        bad('Num_Sequence', situation.Num_Sequence, num_sequence),
        bad('Date_Resiliation', situation.Date_Resiliation, date_resiliation),
        bad('Date_Derniere_Modification_FTA', prm.Date_Derniere_Modification_FTA, date_derniere_modification_fta),
        bad('Date_Changement_Niveau_Ouverture_Services', prm.Date_Changement_Niveau_Ouverture_Services, date_changement_niveau_ouverture_services),
        case when list_count(list_transform(releves, lambda r: r.date_releve)) < len(sent) or list_bool_or(list_transform(sent, lambda r:
            has_unusual_dial(r.Classe_Temporelle_Distributeur) or has_unusual_dial(r.Classe_Temporelle)
        )) then list_aggregate(list_transform(sent, lambda r, i: faults(
            bad('Date_Releve', r.Date_Releve, releves[i].date_releve),
            c15_dial_faults(r.Classe_Temporelle_Distributeur, releves[i].distributeur),
            c15_dial_faults(r.Classe_Temporelle, releves[i].fournisseur)
        )), 'string_agg', '; ') end
    ) as _fault
from typed
