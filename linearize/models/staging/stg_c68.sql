-- One row per meter in a C68, in JSON or CSV. The shape names no access key,
-- telephone number or e-mail address, so none reaches a typed table. `entry` is
-- the position in the array, or the line.
--
-- kind: document
with arrays as (
    select _document_id, _first_position, from_json(content, '[{
        "idPrm": "VARCHAR",
        "donneesGenerales": {"adresseInstallationNonNormalisee": {"codePostal": "VARCHAR", "commune": "VARCHAR"}},
        "syntheseContractuelle": {"niveauOuvertureServices": {"code": "VARCHAR"}},
        "situationsContractuelles": [{
            "dateDebut": "VARCHAR", "segment": "VARCHAR",
            "informationsContractuelles": {"etatContractuel": "VARCHAR", "contrat": {"referenceContrat": "VARCHAR"}},
            "clientFinal": {"categorie": "VARCHAR"},
            "structureTarifaire": {
                "formuleTarifaireAcheminement": {"code": "VARCHAR"}, "puissanceSouscrite": {"valeur": "VARCHAR", "unite": "VARCHAR"},
                "grilleTurpe": {"calendrier": {"code": "VARCHAR"}}, "grilleFournisseur": {"calendrier": {"code": "VARCHAR"}}
            }
        }],
        "situationAlimentation": {
            "etatAlimentation": "VARCHAR",
            "alimentationPrincipale": {"domaineTension": "VARCHAR", "puissanceRaccordementSoutirage": {"valeur": "VARCHAR", "unite": "VARCHAR"}}
        },
        "situationComptage": {
            "dispositifComptage": {"typeComptage": "VARCHAR"}, "compteurs": [{"numeroSerie": "VARCHAR"}],
            "relais": {"plageHeuresCreuses": {"libelle": "VARCHAR"}}
        }
    }]') as points
    from raw_c68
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
        'consumes': not coalesce(s.segment like 'P%', false), 'since': coalesce(as_day(s.dateDebut), date '0001-01-01'), 'place': -i, 'situation': s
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
        situation.structureTarifaire.formuleTarifaireAcheminement.code as formule_tarifaire_acheminement,
        c68_quantity(situation.structureTarifaire.puissanceSouscrite) as subscribed,
        situation.structureTarifaire.grilleTurpe.calendrier.code as id_calendrier_distributeur,
        situation.structureTarifaire.grilleFournisseur.calendrier.code as id_calendrier_fournisseur,
        point.situationComptage.relais.plageHeuresCreuses.libelle as heures_creuses,
        point.situationComptage.dispositifComptage.typeComptage as type_comptage,
        point.situationComptage.compteurs[1].numeroSerie as num_compteur,
        point.syntheseContractuelle.niveauOuvertureServices.code as niveau_ouverture_services,
        point.situationAlimentation.etatAlimentation as etat_alimentation,
        point.situationAlimentation.alimentationPrincipale.domaineTension as domaine_de_tension,
        c68_quantity(point.situationAlimentation.alimentationPrincipale.puissanceRaccordementSoutirage) as connected,
        point.donneesGenerales.adresseInstallationNonNormalisee.codePostal as code_postal,
        point.donneesGenerales.adresseInstallationNonNormalisee.commune
    from main_situations
),

sheets as (
    select _document_id, _first_position, from_json(content, '{"lignes": [["VARCHAR"]]}').lignes as lignes
    from raw_c68
    where _is_csv
),

headed as (
    select *, csv_header(lignes, 'prm') as header from sheets
),

-- Names lose their articles, so that "Domaine de tension" and "Domaine tension" are one.
lines as (
    select
        _document_id, _first_position, header,
        list_transform(csv_names(lignes[header]), lambda name: regexp_replace(name, '\b(des? |du |d[''’ ])', '', 'g')) as names,
        unnest(lignes) as line, generate_subscripts(lignes, 1) as n
    from headed
),

from_lines as (
    select
        _document_id, csv_line(_first_position, n) as entry,
        cell(line, names, 'prm') as prm,
        cell(line, names, 'segment') as segment,
        cell(line, names, 'etat contractuel') as etat_contractuel,
        cell(line, names, 'reference contrat') as ref_contrat,
        coalesce(cell(line, names, 'date debut situation contractuelle'), cell(line, names, 'date debut')) as since,
        coalesce(cell(line, names, 'categorie client final'), cell(line, names, 'categorie')) as categorie,
        cell(line, names, 'formule tarifaire acheminement') as formule_tarifaire_acheminement,
        cell(line, names, 'puissance souscrite') as subscribed,
        cell(line, names, 'calendrier distributeur') as id_calendrier_distributeur,
        cell(line, names, 'calendrier fournisseur') as id_calendrier_fournisseur,
        coalesce(cell(line, names, 'plage heures creuses'), cell(line, names, 'plages heures creuses')) as heures_creuses,
        cell(line, names, 'type comptage') as type_comptage,
        coalesce(cell(line, names, 'numero serie compteur'), cell(line, names, 'numero serie')) as num_compteur,
        cell(line, names, 'niveau ouverture services') as niveau_ouverture_services,
        cell(line, names, 'etat alimentation') as etat_alimentation,
        cell(line, names, 'domaine tension') as domaine_de_tension,
        cell(line, names, 'puissance raccordement soutirage') as connected,
        cell(line, names, 'code postal') as code_postal,
        cell(line, names, 'commune') as commune,
        case when not list_has_any(names, ['segment', 'puissance souscrite', 'formule tarifaire acheminement'])
            then 'no column is named Segment, Puissance souscrite or Formule tarifaire acheminement'
        end as layout_fault
    from lines
    where n > header and trim(array_to_string(line, '')) <> ''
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
        bad('Puissance souscrite', subscribed, puissance_souscrite_kva), bad('Puissance de raccordement', connected, puissance_raccordement_kva)
    ) as _fault
from typed
