-- One row per line of an F12 detail (_FL). The _FR, _FX and _FT members restate
-- these amounts and have no Sous_Lot, so they give no row. `entry` is the
-- position of the Sous_Lot, `line` the place in it.
--
-- kind: document
with documents_read as (
    select _document_id, _first_position, from_json(content, '{
        "En_Tete_Flux": [{"Identifiant_Flux": "VARCHAR"}],
        "Rappel_En_Tete": [{"Num_Facture": "VARCHAR", "Date_Facture": "VARCHAR"}],
        "Sous_Lot": [{
            "Num_Sous_Lot": "VARCHAR", "Type_Facturation": "VARCHAR", "Motif_Rectif": "VARCHAR", "Id_PRM": "VARCHAR", "Type_PRM": "VARCHAR",
            "Code_Segmentation_ERDF": "VARCHAR", "Puissance_Ponderee": "VARCHAR", "Autoproducteur": "VARCHAR", "Tarif_Souscrit": "VARCHAR",
            "Orig_Facture": "VARCHAR", "Donnees_Rectif": [{"Id_PRM": "VARCHAR", "Facture_Originale": "VARCHAR"}],
            "Element_Valorise": [{
                "Id_EV": "VARCHAR", "Libelle_EV": "VARCHAR", "Code_Recapitulatif": "VARCHAR", "CSPE_Applicable": "VARCHAR",
                "Taux_TVA_Applicable": "VARCHAR", "Code_Debit_Credit": "VARCHAR",
                "Acheminement": [{"Date_Debut": "VARCHAR", "Date_Fin": "VARCHAR", "Quantite": "VARCHAR", "Unite_Quantite": "VARCHAR", "Prix_Unitaire": "VARCHAR", "Montant_HT": "VARCHAR"}],
                "Option": [{"Date_Debut": "VARCHAR", "Date_Fin": "VARCHAR", "Quantite": "VARCHAR", "Unite_Quantite": "VARCHAR", "Prix_Unitaire": "VARCHAR", "Montant_HT": "VARCHAR"}],
                "Frais_Divers": [{"Date_Debut": "VARCHAR", "Date_Fin": "VARCHAR", "Quantite": "VARCHAR", "Unite_Quantite": "VARCHAR", "Prix_Unitaire": "VARCHAR", "Montant_HT": "VARCHAR"}],
                "Prestations": [{"Date_Effet": "VARCHAR", "Num_Dossier": "VARCHAR", "Quantite": "VARCHAR", "Unite_Quantite": "VARCHAR", "Prix_Unitaire": "VARCHAR", "Montant_HT": "VARCHAR"}]
            }]
        }]
    }') as document
    from raw_f12
),

lots as (
    select
        _document_id,
        document.En_Tete_Flux[1].Identifiant_Flux as flux,
        document.Rappel_En_Tete[1] as facture,
        as_day(document.Rappel_En_Tete[1].Date_Facture) as date_facture,
        unnest(document.Sous_Lot) as lot,
        _first_position - 1 + generate_subscripts(document.Sous_Lot, 1) as entry
    from documents_read
),

elements as (
    select
        * exclude (lot),
        lot.Num_Sous_Lot as num_valorisation,
        lot.Type_Facturation as type_facturation,
        lot.Motif_Rectif as motif_rectif,
        lot.Id_PRM as pdl,
        lot.Type_PRM as type_prm,
        lot.Code_Segmentation_ERDF as code_segmentation_erdf,
        lot.Puissance_Ponderee as power_text,
        lot.Autoproducteur as autoproducteur,
        lot.Tarif_Souscrit as formule_tarifaire_acheminement,
        lot.Donnees_Rectif[1].Id_PRM as pdl_rectifie,
        coalesce(lot.Orig_Facture, lot.Donnees_Rectif[1].Facture_Originale) as factures_origine,
        unnest(lot.Element_Valorise) as element,
        generate_subscripts(lot.Element_Valorise, 1) as line
    from lots
),

-- An element has one of four kinds of charge. A service has a day for its period.
charges as (
    select *, coalesce(element.Acheminement, element.Option, element.Frais_Divers, list_transform(element.Prestations, lambda p: {
        'Date_Debut': p.Date_Effet, 'Date_Fin': p.Date_Effet, 'Quantite': p.Quantite,
        'Unite_Quantite': p.Unite_Quantite, 'Prix_Unitaire': p.Prix_Unitaire, 'Montant_HT': p.Montant_HT
    }))[1] as charge
    from elements
),

typed as (
    select
        *,
        as_double(power_text) as puissance_ponderee_kva,
        as_day(charge.Date_Debut) as date_debut,
        as_day(charge.Date_Fin) as date_fin,
        as_quantity(charge.Quantite) as quantite,
        as_price(charge.Prix_Unitaire) as prix_unitaire,
        as_money(charge.Montant_HT) as montant_ht
    from charges
)

select
    _document_id, entry, line, flux, facture.Num_Facture as num_facture, date_facture,
    num_valorisation, type_facturation, motif_rectif, factures_origine, pdl, pdl_rectifie, type_prm,
    code_segmentation_erdf, puissance_ponderee_kva, autoproducteur, formule_tarifaire_acheminement,
    case
        when element.Acheminement is not null then 'acheminement'
        when element.Option is not null then 'option'
        when element.Prestations is not null then 'prestation'
        else 'frais'
    end as type_ligne,
    element.Prestations[1].Num_Dossier as id_affaire,
    element.Id_EV as id_ev,
    element.Libelle_EV as libelle_ev,
    element.Code_Recapitulatif as nature_ev,
    element.CSPE_Applicable as cspe_applicable,
    element.Taux_TVA_Applicable as taux_tva_applicable,
    element.Code_Debit_Credit as code_debit_credit,
    charge.Unite_Quantite as unite,
    date_debut, date_fin, quantite, prix_unitaire, montant_ht,
    -- flux_f12_detail also takes a number with more decimals than the schema allows.
    as_double(element.Acheminement[1].Quantite) as quantite_double,
    as_double(element.Acheminement[1].Prix_Unitaire) as prix_unitaire_double,
    as_double(element.Acheminement[1].Montant_HT) as montant_ht_double,
    faults(
        bad('Num_Facture', '', facture.Num_Facture),
        bad('Date_Facture', facture.Date_Facture, date_facture),
        bad('Puissance_Ponderee', power_text, puissance_ponderee_kva),
        bad('Date_Debut', charge.Date_Debut, date_debut),
        bad('Date_Fin', charge.Date_Fin, date_fin),
        bad('Quantite', charge.Quantite, quantite),
        bad('Prix_Unitaire', charge.Prix_Unitaire, prix_unitaire),
        bad('Montant_HT', coalesce(charge.Montant_HT, ''), montant_ht)
    ) as _fault
from typed
