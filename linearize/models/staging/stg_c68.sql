-- One row per meter in a C68, in JSON or CSV. The shape names no access key,
-- telephone number or e-mail address, so none reaches a typed table. `entry` is
-- the position in the array, or the line.
--
-- kind: document
with raw as not materialized (select * from raw_c68),

arrays as (
    select _document_id, _first_position, from_json(sound_dates(content, _layout), '[{
        "idPrm": "VARCHAR",
        "donneesGenerales": {"adresseInstallationNonNormalisee": {"codePostal": "VARCHAR", "commune": "VARCHAR"}},
        "syntheseContractuelle": {"niveauOuvertureServices": {"code": "VARCHAR"}},
        "situationsContractuelles": [{
            "dateDebut": "VARCHAR", "segment": "VARCHAR",
            "informationsContractuelles": {"etatContractuel": "VARCHAR", "contrat": {"referenceContrat": "VARCHAR"}},
            "clientFinal": {"categorie": "VARCHAR"},
            "structureTarifaire": {
                "formuleTarifaireAcheminement": {"code": "VARCHAR"},
                "puissanceSouscrite": {"valeur": "VARCHAR", "unite": "VARCHAR"},
                "codeTarifAcheminement": "VARCHAR",
                "grilleTurpe": {
                    "calendrier": {"code": "VARCHAR"},
                    "classesTemporelles": [{"code": "VARCHAR", "puissance": {"valeur": "VARCHAR", "unite": "VARCHAR"}}]
                },
                "grilleFournisseur": {"calendrier": {"code": "VARCHAR"}}
            }
        }],
        "situationAlimentation": {
            "etatAlimentation": "VARCHAR",
            "alimentationPrincipale": {
                "domaineTension": "VARCHAR", "puissanceRaccordementSoutirage": {"valeur": "VARCHAR", "unite": "VARCHAR"}
            }
        },
        "situationComptage": {
            "dispositifComptage": {"typeComptage": "VARCHAR"}, "compteurs": [{"numeroSerie": "VARCHAR"}],
            "relais": {"plageHeuresCreuses": {"libelle": "VARCHAR"}}
        }
    }]') as points
    from raw
    where not _is_csv
),

entries as (
    select _document_id, unnest(points) as point, _first_position - 1 + generate_subscripts(points, 1) as entry
    from arrays
),

-- A site that also produces has a second situation, of segment P1 to P4. The
-- main one is the latest for consumption.
main_situations as (
    select *, list_max(list_transform(point.situationsContractuelles, lambda s, i: {
        'consumes': not coalesce(s.segment like 'P%', false), 'since': coalesce(as_day(s.dateDebut), date '0001-01-01'),
        'place': -i, 'situation': s
    })).situation as situation
    from entries
),

from_arrays as (
    select
        _document_id, entry,
        point.idPrm as prm,
        situation.segment,
        situation.informationsContractuelles.etatContractuel as etat_contractuel,
        situation.informationsContractuelles.contrat.referenceContrat as ref_contrat,
        situation.dateDebut as since,
        situation.clientFinal.categorie,
        coalesce(tarif.formuleTarifaireAcheminement.code, tarif.codeTarifAcheminement)
            as formule_tarifaire_acheminement,
        joined([
            c.code || '=' || printf('%g', c68_power(c68_quantity(c.puissance)))
                for c in tarif.grilleTurpe.classesTemporelles
        ], ', ') as puissances_par_classe,
        c68_quantity(tarif.puissanceSouscrite) as subscribed,
        tarif.grilleTurpe.calendrier.code as id_calendrier_distributeur,
        tarif.grilleFournisseur.calendrier.code as id_calendrier_fournisseur,
        point.situationComptage.relais.plageHeuresCreuses.libelle as heures_creuses,
        point.situationComptage.dispositifComptage.typeComptage as type_comptage,
        point.situationComptage.compteurs[1].numeroSerie as num_compteur,
        point.syntheseContractuelle.niveauOuvertureServices.code as niveau_ouverture_services,
        point.situationAlimentation.etatAlimentation as etat_alimentation,
        point.situationAlimentation.alimentationPrincipale.domaineTension as domaine_de_tension,
        c68_quantity(point.situationAlimentation.alimentationPrincipale.puissanceRaccordementSoutirage) as connected,
        point.donneesGenerales.adresseInstallationNonNormalisee.codePostal as code_postal,
        point.donneesGenerales.adresseInstallationNonNormalisee.commune
    from (select *, situation.structureTarifaire as tarif from main_situations)
),

from_lines as (
    select
        _document_id, entry,
        cell(line, names, 'prm') as prm,
        cell(line, names, 'segment') as segment,
        cell(line, names, 'etat_contractuel') as etat_contractuel,
        cell(line, names, 'reference_contrat') as ref_contrat,
        cell(line, names, 'date_de_debut_de_la_situation_contractuelle') as since,
        cell(line, names, 'categorie_client') as categorie,
        coalesce(cell(line, names, 'formule_tarifaire_acheminement'), cell(line, names, 'code_tarif_acheminement'))
            as formule_tarifaire_acheminement,
        cell(line, names, 'puissance_souscrite') as subscribed,
        joined([cell(line, names, name) for name in names if name like 'classe_temporelle_%_grille_turpe'], ', ')
            as puissances_par_classe,
        cell(line, names, 'calendrier_grille_turpe') as id_calendrier_distributeur,
        cell(line, names, 'calendrier_grille_fournisseur') as id_calendrier_fournisseur,
        cell(line, names, 'relais_plage_heure_creuse') as heures_creuses,
        cell(line, names, 'type_de_comptage') as type_comptage,
        cell(line, names, 'numero_de_serie_du_compteur') as num_compteur,
        cell(line, names, 'niveau_ouverture_aux_services') as niveau_ouverture_services,
        cell(line, names, 'etat_alimentation') as etat_alimentation,
        cell(line, names, 'domaine_de_tension') as domaine_de_tension,
        cell(line, names, 'puissance_de_raccordement_principal_en_soutirage') as connected,
        cell(line, names, 'code_postal') as code_postal,
        cell(line, names, 'commune') as commune,
        case when not list_has_any(names, ['segment', 'puissance_souscrite', 'formule_tarifaire_acheminement'])
            then 'no column is named Segment, Puissance souscrite or Formule tarifaire acheminement'
        end as layout_fault
    from csv_lines(raw)
),

typed as (
    select
        *, as_pdl(prm) as pdl, as_day(since) as date_debut,
        c68_power(subscribed) as puissance_souscrite_kva, c68_power(connected) as puissance_raccordement_kva
    from (select * from from_arrays union all by name select * from from_lines)
)

select
    * exclude (prm, since, subscribed, connected, layout_fault),
    faults(
        layout_fault, bad('PRM', coalesce(prm, ''), pdl), bad('Date de début', since, date_debut),
        bad('Puissance souscrite', subscribed, puissance_souscrite_kva),
        bad('Puissance de raccordement', connected, puissance_raccordement_kva)
    ) as _fault
from typed
