-- One row per line of an F12 detail (_FL). The _FR, _FX and _FT members restate
-- these amounts and have no Sous_Lot, so they give no row. `entry` is the
-- position of the Sous_Lot, `line` the place in it.
--
-- kind: document
with parsed as (
    select _document_id, _first_position, from_json(sound_dates(content, _layout), '{
        "En_Tete_Flux": [{"Identifiant_Flux": "VARCHAR"}],
        "Rappel_En_Tete": [{"Num_Facture": "VARCHAR", "Date_Facture": "VARCHAR"}],
        "Sous_Lot": [{
            "Num_Sous_Lot": "VARCHAR", "Type_Facturation": "VARCHAR", "Motif_Rectif": "VARCHAR", "Id_PRM": "VARCHAR",
            "Type_PRM": "VARCHAR", "Code_Segmentation_ERDF": "VARCHAR", "Puissance_Ponderee": "VARCHAR",
            "Autoproducteur": "VARCHAR",
            "Tarif_Souscrit": "VARCHAR",
            "Orig_Facture": "VARCHAR", "Orig_Sous_Lot": "VARCHAR",
            "Donnees_Rectif": [{"Id_PRM": "VARCHAR", "Facture_Originale": "VARCHAR", "Facture_Historique": "VARCHAR"}],
            "Element_Valorise": [{
                "Id_EV": "VARCHAR", "Libelle_EV": "VARCHAR", "Code_Recapitulatif": "VARCHAR",
                "CSPE_Applicable": "VARCHAR", "Taux_TVA_Applicable": "VARCHAR", "Code_Debit_Credit": "VARCHAR",
                "Acheminement": ' || f12_charge_shape() || ', "Option": ' || f12_charge_shape() || ',
                "Frais_Divers": ' || f12_charge_shape() || ', "Prestations": ' || f12_charge_shape() || '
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
    from parsed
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
        -- For a period before Enedis's migration, the block's own id means nothing.
        case
            when try_cast(lot.Donnees_Rectif[1].Facture_Historique as boolean) then lot.Donnees_Rectif[1].Id_PRM
            else coalesce(lot.Donnees_Rectif[1].Id_PRM, lot.Id_PRM)
        end as pdl_billed,
        lot.Orig_Sous_Lot as valorisations_origine,
        coalesce(lot.Orig_Facture, lot.Donnees_Rectif[1].Facture_Originale) as factures_origine,
        unnest(lot.Element_Valorise) as element,
        generate_subscripts(lot.Element_Valorise, 1) as line
    from lots
),

-- An element has one of four kinds of charge. A service has a day for its period.
charges as (
    select *, coalesce(element.Acheminement, element.Option, element.Frais_Divers, element.Prestations)[1] as charge
    from elements
),

typed as (
    select
        *,
        as_double(power_text) as puissance_ponderee_kva,
        as_day(coalesce(charge.Date_Debut, charge.Date_Effet)) as date_debut,
        as_day(coalesce(charge.Date_Fin, charge.Date_Effet)) as date_fin,
        as_quantity(charge.Quantite) as quantite,
        as_price(charge.Prix_Unitaire) as prix_unitaire,
        as_money(charge.Montant_HT) as montant_ht
    from charges
)

select
    _document_id, entry, line, flux, facture.Num_Facture as num_facture, date_facture,
    num_valorisation, type_facturation, motif_rectif, factures_origine, valorisations_origine, pdl, pdl_billed,
    type_prm, code_segmentation_erdf, puissance_ponderee_kva, autoproducteur, formule_tarifaire_acheminement,
    -- The block does not tell the kind: Acheminement also has penalties, and Frais_Divers taxes and corrections.
    case
        when element.Code_Recapitulatif = 'CSPE' or regexp_matches(element.Id_EV, '^(SML|ANT)_CSPE') then 'taxe'
        when element.Id_EV = 'SML_IR_TE' then 'intérêts'
        when element.Option is not null then 'option'
        when element.Prestations is not null then 'prestation'
        when regexp_matches(element.Id_EV,
            '^(ANT_(H5|H8|HS|BL|BM)_|SML_(CG|CC|CS_|CSA[UL]P_|CAC|CAS|CMDPS_|[ER]R$)|(SML_)?PM_(BONUS|MALUS)$)')
            then 'acheminement'
        when element.Acheminement is null or element.Code_Recapitulatif in ('REM', 'AUTRE', 'FRAIS') then 'frais'
        else 'acheminement'
    end as type_ligne,
    element.Acheminement is not null as in_acheminement,
    case when element.Code_Recapitulatif = 'CGCU' then 'Remise' end as categorie,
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
        bad('Id_PRM', pdl_billed, as_pdl(pdl_billed)),
        bad('Date_Facture', facture.Date_Facture, date_facture),
        bad('Puissance_Ponderee', power_text, puissance_ponderee_kva),
        bad('Date_Debut', coalesce(charge.Date_Debut, charge.Date_Effet), date_debut),
        bad('Date_Fin', charge.Date_Fin, date_fin),
        bad('Quantite', charge.Quantite, quantite),
        bad('Prix_Unitaire', charge.Prix_Unitaire, prix_unitaire),
        bad('Montant_HT', coalesce(charge.Montant_HT, ''), montant_ht)
    ) as _fault
from typed
