-- One row per PRM entry of a C15: an event, the contract as it then stands, and
-- every reading taken for the event.
--
-- kind: document
with parsed as (
    select _document_id, _first_position, from_json(sound_dates(content, _layout), '{"PRM": [{
        "Id_PRM": "VARCHAR", "Segment_Clientele": "VARCHAR", "Num_Depannage": "VARCHAR",
        "Date_Derniere_Modification_FTA": "VARCHAR",
        "Niveau_Ouverture_Services": "VARCHAR", "Date_Changement_Niveau_Ouverture_Services": "VARCHAR",
        "Autoconsommation_Collective": "VARCHAR", "Autoproducteur": "VARCHAR",
        "Evenement_Declencheur": [{
            "Type_Evenement": "VARCHAR", "Date_Evenement": "VARCHAR", "Nature_Evenement": "VARCHAR",
            "Id_Affaire": "VARCHAR", "Ref_Demandeur": "VARCHAR", "Origine_Evenement": "VARCHAR",
            "Releves": [{"Donnees_Releve": [{
                "Code_Qualification": "VARCHAR", "Date_Releve": "VARCHAR", "Nature_Index": "VARCHAR",
                "Id_Calendrier_Distributeur": "VARCHAR", "Id_Calendrier": "VARCHAR",
                "Id_Structure_Horosaisonniere": "VARCHAR",
                "Classe_Temporelle_Distributeur": ' || c5_dial_shape() || ',
                "Classe_Temporelle": ' || c5_dial_shape() || '
            }]}]
        }],
        "Situation_Contractuelle": [{
            "Etat_Contractuel": "VARCHAR", "Ref_Situation_Contractuelle": "VARCHAR", "Num_Sequence": "VARCHAR",
            "Date_Resiliation": "VARCHAR", "Date_Mise_En_Service": "VARCHAR", "Date_Debut_Num_Sequence": "VARCHAR",
            "Structure_Tarifaire": [{
                "Formule_Tarifaire_Acheminement": "VARCHAR", "Puissance_Souscrite": "VARCHAR",
                "Unite_Puissance_Souscrite": "VARCHAR", "Id_Structure_Horosaisonniere": "VARCHAR",
                "Id_Calendrier_Distributeur": "VARCHAR", "Id_Calendrier": "VARCHAR",
                "Libelle_Plage_Heures_Creuses": "VARCHAR",
                "Plages_Heures_Creuses": [
                    {"Plage_Heures_Creuses": [{"Libelle_Plage_Heures_Creuses": "VARCHAR", "Periode": "VARCHAR"}]}
                ]
            }],
            "Titulaire_Contrat": [{
                "Categorie": "VARCHAR", "Personne_Physique": [{"Nom": "VARCHAR", "Prenom": "VARCHAR"}],
                "Personne_Morale": [{"Raison_Sociale": "VARCHAR"}]
            }]
        }],
        "Alimentation": [{
            "Etat_Alimentation": "VARCHAR", "Date_Debut_Etat_Alimentation": "VARCHAR", "Motif_Coupure": "VARCHAR",
            "Puissance_Limitation": "VARCHAR", "Motif_Limitation_Puissance": "VARCHAR"
        }],
        "Dispositif_De_Comptage": [{
            "Compteur": [{"Type": "VARCHAR", "Num_Serie": "VARCHAR", "Finalite_Compteur": "VARCHAR"}]
        }]
    }]}').PRM as prms
    from raw_c15
),

entries as (
    select _document_id, unnest(prms) as prm, _first_position - 1 + generate_subscripts(prms, 1) as entry
    from parsed
),

parts as (
    select
        *,
        prm.Evenement_Declencheur[1] as evenement,
        prm.Evenement_Declencheur[1].Releves[1].Donnees_Releve as sent,
        prm.Situation_Contractuelle[1] as situation,
        prm.Situation_Contractuelle[1].Structure_Tarifaire[1] as tarif,
        prm.Situation_Contractuelle[1].Titulaire_Contrat[1] as holder,
        prm.Alimentation[1] as supply, prm.Dispositif_De_Comptage[1].Compteur as meters
    from entries
    where prm is not null -- the place of an entry that was forgotten
),

typed as (
    select
        *,
        as_instant(evenement.Date_Evenement) as date_evenement,
        as_double(tarif.Puissance_Souscrite) as puissance_souscrite_kva,
        as_integer(situation.Num_Sequence) as num_sequence,
        as_instant(situation.Date_Resiliation) as date_resiliation,
        as_day(situation.Date_Mise_En_Service) as date_mise_en_service,
        as_day(situation.Date_Debut_Num_Sequence) as date_sequence,
        as_day(supply.Date_Debut_Etat_Alimentation) as date_etat_alimentation,
        as_double(supply.Puissance_Limitation) as puissance_limitation_kva,
        -- A site without Linky that sells its surplus has a second meter, for that.
        coalesce(
            list_filter(meters, lambda m: lower(m.Finalite_Compteur) = 'consommation')[1],
            list_filter(meters, lambda m: lower(m.Finalite_Compteur) is distinct from 'production')[1]
        ) as meter,
        [both_grids(r.Classe_Temporelle_Distributeur, r.Classe_Temporelle) for r in sent] as dials_sent,
        as_day(prm.Date_Derniere_Modification_FTA) as date_derniere_modification_fta,
        as_day(prm.Date_Changement_Niveau_Ouverture_Services) as date_changement_niveau_ouverture_services,
        list_transform(sent, lambda r, i: {
            'cote': case r.Code_Qualification when '1' then 'avant' when '2' then 'apres' end,
            'date_releve': as_instant(r.Date_Releve),
            'nature_index': r.Nature_Index,
            'id_calendrier_distributeur': r.Id_Calendrier_Distributeur,
            'id_calendrier_fournisseur': r.Id_Calendrier,
            'id_structure_horosaisonniere': r.Id_Structure_Horosaisonniere,
            'dials': c5_dials(dials_sent[i])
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
    evenement.Origine_Evenement is not distinct from '1' as is_injection,
    prm.Autoconsommation_Collective in ('0', '2') as autoconsommation_collective,
    try_cast(prm.Autoproducteur as boolean) as autoproducteur,
    num_sequence, date_sequence, date_mise_en_service, date_resiliation, puissance_souscrite_kva,
    tarif.Formule_Tarifaire_Acheminement as formule_tarifaire_acheminement,
    tarif.Id_Calendrier_Distributeur as id_calendrier_distributeur,
    coalesce(tarif.Id_Calendrier, tarif.Id_Structure_Horosaisonniere) as id_calendrier_fournisseur,
    -- Schema 5.2 gives the off-peak hours season by season.
    coalesce(tarif.Libelle_Plage_Heures_Creuses, joined(list_transform(
        tarif.Plages_Heures_Creuses[1].Plage_Heures_Creuses,
        lambda p: concat_ws(': ', p.Periode, p.Libelle_Plage_Heures_Creuses)
    ), ', ')) as heures_creuses,
    holder.Categorie as categorie,
    coalesce(
        holder.Personne_Morale[1].Raison_Sociale,
        nullif(concat_ws(' ', holder.Personne_Physique[1].Prenom, holder.Personne_Physique[1].Nom), '')
    ) as titulaire,
    meter.Type as type_compteur, meter.Num_Serie as num_compteur, meters[1] as first_meter,
    supply.Etat_Alimentation as etat_alimentation, date_etat_alimentation, puissance_limitation_kva,
    coalesce(supply.Motif_Coupure, supply.Motif_Limitation_Puissance) as motif_alimentation,
    releves,
    nullif(concat_ws('; ',
        bad_pdl('Id_PRM', prm.Id_PRM),
        bad('Date_Evenement', coalesce(evenement.Date_Evenement, ''), date_evenement),
        bad('Puissance_Souscrite', tarif.Puissance_Souscrite, puissance_souscrite_kva),
        bad_code('Unite_Puissance_Souscrite', tarif.Unite_Puissance_Souscrite, ['KVA']),
        bad('Num_Sequence', situation.Num_Sequence, num_sequence),
        bad('Date_Debut_Num_Sequence', situation.Date_Debut_Num_Sequence, date_sequence),
        bad('Date_Mise_En_Service', situation.Date_Mise_En_Service, date_mise_en_service),
        bad('Date_Resiliation', situation.Date_Resiliation, date_resiliation),
        bad('Date_Derniere_Modification_FTA', prm.Date_Derniere_Modification_FTA, date_derniere_modification_fta),
        bad('Date_Changement_Niveau_Ouverture_Services', prm.Date_Changement_Niveau_Ouverture_Services,
            date_changement_niveau_ouverture_services),
        bad('Date_Debut_Etat_Alimentation', supply.Date_Debut_Etat_Alimentation, date_etat_alimentation),
        bad('Puissance_Limitation', supply.Puissance_Limitation, puissance_limitation_kva),
        joined(list_transform(sent, lambda r, i: faults(
            bad('Date_Releve', r.Date_Releve, releves[i].date_releve), bad_nature('Nature_Index', r.Nature_Index),
            c5_dial_faults(dials_sent[i], releves[i].dials)
        )), '; ')
    ), '') as _fault
from typed
