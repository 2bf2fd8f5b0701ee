-- One row per value of an R17. Its role is `precedent` or `nouveau` for an index,
-- `energie` for a quantity, and NULL on the one row of a reading that has no value.
--
-- kind: document
-- days: debut, fin
with parsed as (
    select _document_id, _first_position, from_json(sound_dates(content, _layout), '{
        "Corps_PRM": [{
            "Id_PRM": "VARCHAR", "Num_Sous_Lot": "VARCHAR",
            "Donnees_Releve": [{
                "Id_PRM": "VARCHAR", "Numero_Installation_De_Comptage": "VARCHAR",
                "Code_Structure_Fournisseur": "VARCHAR",
                "Statut_Mesure": "VARCHAR", "Nature_Mesure": "VARCHAR", "Date_Debut_Mesure": "VARCHAR",
                "Date_Fin_Mesure": "VARCHAR", "Motif_Releve_Precedent": "VARCHAR", "Nature_Index_Precedents": "VARCHAR",
                "Motif_Releve_Nouveau": "VARCHAR", "Nature_Index_Nouveaux": "VARCHAR",
                "Tarif_Souscrit": "VARCHAR", "Motif_Rectif": "VARCHAR",
                "Donnees_Par_Type_Mesure": ' || r17_measure_shape() || ',
                "Donnees_Par_Type_Mesure_Fournisseur": ' || r17_measure_shape() || '
            }]
        }]
    }') as document
    from raw_r17
),

prms as (
    select
        _document_id, unnest(document.Corps_PRM) as prm,
        _first_position - 1 + generate_subscripts(document.Corps_PRM, 1) as entry
    from parsed
),

readings as (
    select
        * exclude (prm), prm.Id_PRM as prm_id, prm.Num_Sous_Lot as num_sous_lot, unnest(prm.Donnees_Releve) as releve,
        generate_subscripts(prm.Donnees_Releve, 1) as reading
    from prms
),

labelled as (
    select
        _document_id, entry, reading, num_sous_lot,
        releve.Tarif_Souscrit as tarif_souscrit,
        releve.Motif_Rectif as motif_rectif,
        coalesce(releve.Id_PRM, prm_id) as pdl,
        releve.Numero_Installation_De_Comptage as num_compteur,
        releve.Code_Structure_Fournisseur as id_calendrier_fournisseur,
        upper(releve.Statut_Mesure) as statut,
        releve.Nature_Mesure as nature_mesure,
        releve.Nature_Index_Precedents as nature_precedent,
        releve.Nature_Index_Nouveaux as nature_nouveau,
        releve.Motif_Releve_Precedent as motif_precedent,
        releve.Motif_Releve_Nouveau as motif_nouveau,
        midnight(as_day(releve.Date_Debut_Mesure)) as debut,
        midnight(as_day(releve.Date_Fin_Mesure)) as fin,
        faults(
            bad_pdl('Id_PRM', pdl), bad_nature('Nature_Mesure', nature_mesure),
            bad_status('Statut_Mesure', releve.Statut_Mesure),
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

-- The supplier's dials are named EA1 to EA8, and a quantity says which is its own.
listed as (
    select
        * exclude (mesure), mesure.grille as grille, mesure.item.Type_Mesure as grandeur_physique,
        mesure.item.Unite_Mesure as unite_source, mesure.item.Conso_Par_Classe_Temporelle as quantities,
        flatten(list_transform(mesure.item.Index_Par_Classe_Temporelle, lambda i: list_transform([
            ('Valeur_Forfait', 'nouveau', 'forfait', i.Valeur_Forfait),
            ('Index_Precedent', 'precedent', null, i.Index[1].Index_Precedent),
            ('Index_Phase_1_Precedent', 'precedent', 'phase 1', i.Index_Phase[1].Index_Phase_1_Precedent),
            ('Index_Phase_2_Precedent', 'precedent', 'phase 2', i.Index_Phase[1].Index_Phase_2_Precedent),
            ('Index_Phase_3_Precedent', 'precedent', 'phase 3', i.Index_Phase[1].Index_Phase_3_Precedent),
            ('Index_Nouveau', 'nouveau', null, i.Index[1].Index_Nouveau),
            ('Index_Phase_1_Nouveau', 'nouveau', 'phase 1', i.Index_Phase[1].Index_Phase_1_Nouveau),
            ('Index_Phase_2_Nouveau', 'nouveau', 'phase 2', i.Index_Phase[1].Index_Phase_2_Nouveau),
            ('Index_Phase_3_Nouveau', 'nouveau', 'phase 3', i.Index_Phase[1].Index_Phase_3_Nouveau)
        ], lambda v: {
            'element': v[1], 'role': v[2], 'cadran': v[3], 'text': v[4], 'classe': coalesce(
                [q.Classe_Temporelle for q in quantities if q.Correspondance_Index = i.Classe_Temporelle][1],
                i.Classe_Temporelle)
        }))).list_concat([
            {'element': 'Quantite_Mesure', 'role': 'energie', 'cadran': null, 'text': q.Quantite_Mesure,
                'classe': q.Classe_Temporelle}
            for q in quantities
        ]).list_filter(lambda item: item.text is not null) as items
    from mesures
),

items as (
    select
        * exclude (items, quantities), unnest(if(len(items) > 0, items, [null])) as item,
        generate_subscripts(items, 1) as place
    from listed
)

select
    * exclude (item, reading_fault),
    item.role as role, item.classe as classe_temporelle, item.cadran as cadran,
    as_decimal(item.text) as valeur_source,
    faults(
        reading_fault,
        bad(item.element, item.text, valeur_source),
        case when valeur_source is not null
            then bad('Unite_Mesure', coalesce(unite_source, ''), index_value(valeur_source, unite_source)) end
    ) as _fault
from items
