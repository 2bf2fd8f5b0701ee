-- One row per value of an R17. Its role is `precedent` or `nouveau` for an index,
-- `energie` for a quantity, and NULL on the one row of a reading that has no value.
--
-- kind: document
with documents_read as (
    select _document_id, _first_position, from_json(content, '{
        "Corps_PRM": [{
            "Id_PRM": "VARCHAR",
            "Donnees_Releve": [{
                "Id_PRM": "VARCHAR", "Numero_Installation_De_Comptage": "VARCHAR", "Code_Structure_Fournisseur": "VARCHAR",
                "Statut_Mesure": "VARCHAR", "Nature_Mesure": "VARCHAR", "Date_Debut_Mesure": "VARCHAR", "Date_Fin_Mesure": "VARCHAR",
                "Motif_Releve_Precedent": "VARCHAR", "Nature_Index_Precedents": "VARCHAR",
                "Motif_Releve_Nouveau": "VARCHAR", "Nature_Index_Nouveaux": "VARCHAR",
                "Donnees_Par_Type_Mesure": [{
                    "Type_Mesure": "VARCHAR", "Unite_Mesure": "VARCHAR",
                    "Index_Par_Classe_Temporelle": [{
                        "Classe_Temporelle": "VARCHAR", "Valeur_Forfait": "VARCHAR",
                        "Index": [{"Index_Precedent": "VARCHAR", "Index_Nouveau": "VARCHAR"}],
                        "Index_Phase": [{
                            "Index_Phase_1_Precedent": "VARCHAR", "Index_Phase_2_Precedent": "VARCHAR", "Index_Phase_3_Precedent": "VARCHAR",
                            "Index_Phase_1_Nouveau": "VARCHAR", "Index_Phase_2_Nouveau": "VARCHAR", "Index_Phase_3_Nouveau": "VARCHAR"
                        }]
                    }],
                    "Conso_Par_Classe_Temporelle": [{"Classe_Temporelle": "VARCHAR", "Quantite_Mesure": "VARCHAR"}]
                }],
                "Donnees_Par_Type_Mesure_Fournisseur": [{
                    "Type_Mesure": "VARCHAR", "Unite_Mesure": "VARCHAR",
                    "Index_Par_Classe_Temporelle": [{
                        "Classe_Temporelle": "VARCHAR", "Valeur_Forfait": "VARCHAR",
                        "Index": [{"Index_Precedent": "VARCHAR", "Index_Nouveau": "VARCHAR"}],
                        "Index_Phase": [{
                            "Index_Phase_1_Precedent": "VARCHAR", "Index_Phase_2_Precedent": "VARCHAR", "Index_Phase_3_Precedent": "VARCHAR",
                            "Index_Phase_1_Nouveau": "VARCHAR", "Index_Phase_2_Nouveau": "VARCHAR", "Index_Phase_3_Nouveau": "VARCHAR"
                        }]
                    }],
                    "Conso_Par_Classe_Temporelle": [{"Classe_Temporelle": "VARCHAR", "Quantite_Mesure": "VARCHAR"}]
                }]
            }]
        }]
    }') as document
    from raw_r17
),

prms as (
    select _document_id, unnest(document.Corps_PRM) as prm, _first_position - 1 + generate_subscripts(document.Corps_PRM, 1) as entry
    from documents_read
),

readings as (
    select * exclude (prm), prm.Id_PRM as prm_id, unnest(prm.Donnees_Releve) as releve, generate_subscripts(prm.Donnees_Releve, 1) as reading
    from prms
),

labelled as (
    select
        _document_id, entry, reading,
        coalesce(releve.Id_PRM, prm_id) as pdl,
        releve.Numero_Installation_De_Comptage as num_compteur,
        releve.Code_Structure_Fournisseur as id_calendrier_fournisseur,
        upper(releve.Statut_Mesure) as statut,
        releve.Nature_Mesure as nature_mesure,
        releve.Nature_Index_Precedents as nature_precedent,
        releve.Nature_Index_Nouveaux as nature_nouveau,
        releve.Motif_Releve_Precedent as motif_precedent,
        releve.Motif_Releve_Nouveau as motif_nouveau,
        timezone('Europe/Paris', as_day(releve.Date_Debut_Mesure)::timestamp) as debut,
        timezone('Europe/Paris', as_day(releve.Date_Fin_Mesure)::timestamp) as fin,
        faults(
            bad('Id_PRM', '', pdl), status_fault('Statut_Mesure', releve.Statut_Mesure),
            bad('Date_Debut_Mesure', coalesce(releve.Date_Debut_Mesure, ''), debut),
            bad('Date_Fin_Mesure', coalesce(releve.Date_Fin_Mesure, ''), fin)
        ) as reading_fault,
        both_grids(releve.Donnees_Par_Type_Mesure, releve.Donnees_Par_Type_Mesure_Fournisseur) as mesures
    from readings
),

mesures as (
    select * exclude (mesures), unnest(if(len(mesures) > 0, mesures, [null])) as mesure
    from labelled
),

listed as (
    select
        * exclude (mesure), mesure.grille as grille, mesure.item.Type_Mesure as grandeur_physique, mesure.item.Unite_Mesure as unite_source,
        list_filter(flatten([[
            {'element': 'Valeur_Forfait', 'role': 'nouveau', 'cadran': 'forfait', 'classe': i.Classe_Temporelle, 'text': i.Valeur_Forfait},
            {'element': 'Index_Precedent', 'role': 'precedent', 'cadran': null, 'classe': i.Classe_Temporelle, 'text': i.Index[1].Index_Precedent},
            {'element': 'Index_Phase_1_Precedent', 'role': 'precedent', 'cadran': 'phase 1', 'classe': i.Classe_Temporelle, 'text': i.Index_Phase[1].Index_Phase_1_Precedent},
            {'element': 'Index_Phase_2_Precedent', 'role': 'precedent', 'cadran': 'phase 2', 'classe': i.Classe_Temporelle, 'text': i.Index_Phase[1].Index_Phase_2_Precedent},
            {'element': 'Index_Phase_3_Precedent', 'role': 'precedent', 'cadran': 'phase 3', 'classe': i.Classe_Temporelle, 'text': i.Index_Phase[1].Index_Phase_3_Precedent},
            {'element': 'Index_Nouveau', 'role': 'nouveau', 'cadran': null, 'classe': i.Classe_Temporelle, 'text': i.Index[1].Index_Nouveau},
            {'element': 'Index_Phase_1_Nouveau', 'role': 'nouveau', 'cadran': 'phase 1', 'classe': i.Classe_Temporelle, 'text': i.Index_Phase[1].Index_Phase_1_Nouveau},
            {'element': 'Index_Phase_2_Nouveau', 'role': 'nouveau', 'cadran': 'phase 2', 'classe': i.Classe_Temporelle, 'text': i.Index_Phase[1].Index_Phase_2_Nouveau},
            {'element': 'Index_Phase_3_Nouveau', 'role': 'nouveau', 'cadran': 'phase 3', 'classe': i.Classe_Temporelle, 'text': i.Index_Phase[1].Index_Phase_3_Nouveau}
        ] for i in mesure.item.Index_Par_Classe_Temporelle]).list_concat([
            {'element': 'Quantite_Mesure', 'role': 'energie', 'cadran': null::varchar, 'classe': c.Classe_Temporelle, 'text': c.Quantite_Mesure}
            for c in mesure.item.Conso_Par_Classe_Temporelle
        ]), lambda item: item.text is not null) as items
    from mesures
),

items as (
    select * exclude (items), unnest(if(len(items) > 0, items, [null])) as item, generate_subscripts(items, 1) as place
    from listed
)

select
    * exclude (item, reading_fault),
    item.role as role, item.classe as classe_temporelle, item.cadran as cadran,
    as_decimal(item.text) as valeur_source,
    faults(
        reading_fault,
        bad(item.element, item.text, valeur_source),
        case when valeur_source is not null then bad('Unite_Mesure', coalesce(unite_source, ''), index_value(valeur_source, unite_source)) end
    ) as _fault
from items
