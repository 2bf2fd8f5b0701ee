-- One row per line of an F15 detail (_FL): a priced element, or late interest.
-- `entry` is the position of its valuation, `line` its place in that valuation.
--
-- kind: document
with parsed as (
    select _document_id, _first_position, from_json(sound_dates(content, _layout), '{
        "En_Tete_Flux": [{"Identifiant_Flux": "VARCHAR"}],
        "Rappel_En_Tete": [{"Num_Facture": "VARCHAR", "Date_Facture": "VARCHAR"}],
        "Donnees_Valorisation": [{
            "Num_Valorisation": "VARCHAR", "Type_Facturation": "VARCHAR", "Motif_Rectif_Facture": "VARCHAR",
            "Id_Affaire": "VARCHAR", "Ref_Fournisseur": "VARCHAR",
            "Donnees_PRM": [
                {"Id_PRM": "VARCHAR", "Ref_Situation_Contractuelle": "VARCHAR", "Type_Compteur": "VARCHAR"}
            ],
            "Groupe_Valorise": [{"Nature_EV": "VARCHAR", "Element_Valorise": [{
                "Id_EV": "VARCHAR", "Libelle_EV": "VARCHAR", "Date_Debut": "VARCHAR", "Date_Fin": "VARCHAR",
                "Quantite": "VARCHAR", "Unite_Quantite": "VARCHAR", "Prix_Unitaire": "VARCHAR", "Montant_HT": "VARCHAR",
                "Taux_TVA_Applicable": "VARCHAR", "Type_TVA_Applicable": "VARCHAR",
                "Formule_Tarifaire_Acheminement": "VARCHAR",
                "Puissance_Souscrite": "VARCHAR", "Rupture": "VARCHAR", "Num_Sequence": "VARCHAR",
                "Categorie": "VARCHAR"
            }]}],
            "Detail_Interets_Retard": [
                {
                    "Num_Facture_Impayee": "VARCHAR", "Nb_Jours": "VARCHAR", "Montant_HT": "VARCHAR",
                    "Taux_TVA_Applicable": "VARCHAR"
                }
            ],
            "Facture_Origine": [{"Origine_Facture": "VARCHAR", "Origine_Valorisation": "VARCHAR"}],
            "Releve": [{"Id_Releve": "VARCHAR"}]
        }]
    }') as document
    from raw_f15
),

valuations as (
    select
        _document_id,
        document.En_Tete_Flux[1].Identifiant_Flux as flux,
        document.Rappel_En_Tete[1] as facture,
        as_day(document.Rappel_En_Tete[1].Date_Facture) as date_facture,
        unnest(document.Donnees_Valorisation) as valuation,
        _first_position - 1 + generate_subscripts(document.Donnees_Valorisation, 1) as entry
    from parsed
),

-- Late interest joins the priced elements as one more group.
grouped as (
    select
        * exclude (valuation),
        valuation.Num_Valorisation as num_valorisation,
        valuation.Type_Facturation as type_facturation,
        valuation.Motif_Rectif_Facture as motif_rectif,
        valuation.Id_Affaire as id_affaire,
        valuation.Ref_Fournisseur as ref_fournisseur,
        valuation.Donnees_PRM[1] as prm,
        joined(list_transform(valuation.Facture_Origine, lambda f: f.Origine_Facture), ', ') as corrected,
        joined([f.Origine_Valorisation for f in valuation.Facture_Origine], ', ') as valorisations_origine,
        joined(list_transform(valuation.Releve, lambda r: r.Id_Releve), ', ') as ids_releve,
        list_concat(
            flatten(list_transform(valuation.Groupe_Valorise, lambda g:
                list_transform(g.Element_Valorise, lambda e: {'nature': g.Nature_EV, 'element': e, 'interest': null})
            )),
            list_transform(valuation.Detail_Interets_Retard, lambda i: {'nature': null, 'element': null, 'interest': i})
        ) as items
    from valuations
),

lines as (
    select * exclude (items), unnest(items, max_depth := 2), generate_subscripts(items, 1) as line
    from grouped
),

typed as (
    select
        *,
        coalesce(element.Quantite, interest.Nb_Jours) as quantity_text,
        coalesce(element.Montant_HT, interest.Montant_HT) as amount_text,
        as_day(element.Date_Debut) as date_debut,
        as_day(element.Date_Fin) as date_fin,
        as_quantity(quantity_text) as quantite,
        as_price(element.Prix_Unitaire) as prix_unitaire,
        as_money(amount_text) as montant_ht
    from lines
)

select
    _document_id, entry, line, flux, facture.Num_Facture as num_facture, date_facture,
    num_valorisation, type_facturation, motif_rectif, id_affaire, ref_fournisseur, ids_releve, valorisations_origine,
    coalesce(interest.Num_Facture_Impayee, corrected) as factures_origine,
    prm.Id_PRM as pdl,
    prm.Ref_Situation_Contractuelle as ref_situation_contractuelle,
    prm.Type_Compteur as type_compteur,
    case
        when interest is not null then 'intérêts'
        when nature = '01' then 'acheminement'
        when nature = '02' then 'prestation'
        when nature = '03' then 'frais'
        when nature = '04' then 'taxe'
    end as type_ligne,
    nature as nature_ev,
    element.Id_EV as id_ev,
    element.Libelle_EV as libelle_ev,
    element.Formule_Tarifaire_Acheminement as formule_tarifaire_acheminement,
    case when interest is null then element.Unite_Quantite else 'j' end as unite,
    coalesce(element.Taux_TVA_Applicable, interest.Taux_TVA_Applicable) as taux_tva_applicable,
    element.Type_TVA_Applicable as type_tva,
    as_double(element.Puissance_Souscrite) as puissance_souscrite_kva,
    element.Rupture as rupture,
    element.Num_Sequence as num_sequence,
    coalesce(element.Categorie, case when element.Id_EV like 'ASCGCU%' then 'Remise' end) as categorie,
    date_debut, date_fin, quantite, prix_unitaire, montant_ht,
    -- flux_f15_detail also takes a number with more decimals than the schema allows.
    coalesce(quantite::double, as_double(quantity_text)) as quantite_double,
    coalesce(prix_unitaire::double, as_double(element.Prix_Unitaire)) as prix_unitaire_double,
    coalesce(montant_ht::double, as_double(amount_text)) as montant_ht_double,
    faults(
        bad('Num_Facture', '', facture.Num_Facture),
        bad('Date_Facture', facture.Date_Facture, date_facture),
        bad('Id_PRM', pdl, as_pdl(pdl)),
        bad('Puissance_Souscrite', element.Puissance_Souscrite, puissance_souscrite_kva),
        bad('Date_Debut', element.Date_Debut, date_debut),
        bad('Date_Fin', element.Date_Fin, date_fin),
        bad('Quantite', quantity_text, quantite),
        bad('Prix_Unitaire', element.Prix_Unitaire, prix_unitaire),
        bad('Montant_HT', coalesce(amount_text, ''), montant_ht)
    ) as _fault
from typed
