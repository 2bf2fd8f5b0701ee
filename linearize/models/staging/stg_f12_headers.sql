-- One row per F12 header (_FA), with the totals that it declares. `charges` are the taxes and late
-- interest, which are billed on the whole invoice. Its CSPE restates that of the details.
--
-- kind: document
with parsed as (
    select _document_id, from_json(sound_dates(content, _layout), '{
        "En_Tete_Message": [
            {
                "Num_Facture": "VARCHAR", "Date_Facture": "VARCHAR", "Type_Facture": "VARCHAR",
                "Date_De_Reglement": "VARCHAR"
            }
        ],
        "Liste_Detail_Facturation": [{"Nb_Sous_Lot_Total": "VARCHAR"}],
        "Fin_Message": [{
            "Montant_Total_HT": "VARCHAR", "Montant_Total_TTC": "VARCHAR", "TVA": [{"Montant_Taxe": "VARCHAR"}],
            "Detail_Taxes": [{"Type_Taxe": "VARCHAR", "Montant_HT": "VARCHAR", "Taux_TVA_Applicable": "VARCHAR"}],
            "CSPE": [{"Montant_HT": "VARCHAR", "Taux_TVA_Applicable": "VARCHAR"}],
            "Interets_Retard": [
                {
                    "Detail_Interets_Retard": [
                        {
                            "Num_Facture_Impayee": "VARCHAR", "Nb_Jours": "VARCHAR", "Montant_HT": "VARCHAR",
                            "Taux_TVA_Applicable": "VARCHAR"
                        }
                    ]
                }
            ]
        }]
    }') as document
    from raw_f12
    where is_invoice_header(content) and _first_position = 1
),

parts as (
    select
        _document_id, document.En_Tete_Message[1] as head, document.Fin_Message[1] as foot,
        document.Liste_Detail_Facturation[1].Nb_Sous_Lot_Total as lots
    from parsed
),

charged as (
    select
        *,
        list_concat(
            list_transform(foot.Detail_Taxes, lambda t: {
                'kind': 'taxe', 'code': t.Type_Taxe, 'unpaid': null, 'days': null, 'amount': t.Montant_HT,
                'vat': t.Taux_TVA_Applicable
            }),
            list_transform(foot.CSPE, lambda t: {
                'kind': 'taxe', 'code': 'CSPE', 'unpaid': null, 'days': null, 'amount': t.Montant_HT,
                'vat': t.Taux_TVA_Applicable
            }),
            list_transform(foot.Interets_Retard[1].Detail_Interets_Retard, lambda i: {
                'kind': 'intérêts', 'code': null, 'unpaid': i.Num_Facture_Impayee, 'days': i.Nb_Jours,
                'amount': i.Montant_HT, 'vat': i.Taux_TVA_Applicable
            })
        ) as sent
    from parts
),

typed as (
    select
        *,
        as_day(head.Date_Facture) as date_facture,
        as_day(head.Date_De_Reglement) as date_reglement,
        as_money(foot.Montant_Total_HT) as total_ht,
        as_money(foot.TVA[1].Montant_Taxe) as montant_tva,
        as_money(foot.Montant_Total_TTC) as montant_ttc,
        as_integer(lots) as nb_valorisations,
        list_transform(sent, lambda c: {
            'type_ligne': c.kind, 'id_ev': c.code, 'factures_origine': c.unpaid, 'quantite': as_quantity(c.days),
            'unite': case when c.days is not null then 'j' end, 'montant_ht': as_money(c.amount),
            'taux_tva_applicable': c.vat
        }) as charges
    from charged
)

select
    _document_id, head.Num_Facture as num_facture, head.Type_Facture as type_facture,
    date_facture, date_reglement, montant_tva, montant_ttc, nb_valorisations, charges,
    list_sum([c.montant_ht for c in charges if c.type_ligne = 'taxe'])::decimal(18, 2) as montant_contributions,
    list_sum([c.montant_ht for c in charges if c.type_ligne = 'intérêts'])::decimal(18, 2) as montant_interets,
    total_ht,
    faults(
        bad('Num_Facture', '', head.Num_Facture),
        bad('Date_Facture', head.Date_Facture, date_facture),
        bad('Date_De_Reglement', head.Date_De_Reglement, date_reglement),
        bad('Montant_Total_HT', coalesce(foot.Montant_Total_HT, ''), total_ht),
        bad('Montant_Taxe', foot.TVA[1].Montant_Taxe, montant_tva),
        bad('Montant_Total_TTC', foot.Montant_Total_TTC, montant_ttc),
        bad('Nb_Sous_Lot_Total', lots, nb_valorisations),
        joined(list_transform(sent, lambda c, i: faults(
            bad('Montant_HT', coalesce(c.amount, ''), charges[i].montant_ht),
            bad('Nb_Jours', c.days, charges[i].quantite)
        )), '; ')
    ) as _fault
from typed
