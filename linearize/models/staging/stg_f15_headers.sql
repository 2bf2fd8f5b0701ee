-- One row per F15 header (_FA), with the totals that it declares.
--
-- kind: document
with parsed as (
    select _document_id, from_json(sound_dates(content, _layout), '{
        "En_Tete_Message": [
            {
                "Num_Facture": "VARCHAR", "Date_Facture": "VARCHAR", "Type_Facture": "VARCHAR",
                "Date_Reglement": "VARCHAR"
            }
        ],
        "Fin_Message": [
            {
                "Montant_Total_HT": "VARCHAR", "Montant_Total_Contributions": "VARCHAR", "Montant_Total_TVA": "VARCHAR",
                "Montant_Total_TTC": "VARCHAR", "Nb_Donnees_Valorisation_Total": "VARCHAR"
            }
        ]
    }') as document
    from raw_f15
    where is_invoice_header(content) and _first_position = 1
),

parts as (
    select _document_id, document.En_Tete_Message[1] as head, document.Fin_Message[1] as foot
    from parsed
),

typed as (
    select
        *,
        as_day(head.Date_Facture) as date_facture,
        as_day(head.Date_Reglement) as date_reglement,
        as_money(foot.Montant_Total_HT) as total_ht,
        as_money(foot.Montant_Total_Contributions) as montant_contributions,
        as_money(foot.Montant_Total_TVA) as montant_tva,
        as_money(foot.Montant_Total_TTC) as montant_ttc,
        as_integer(foot.Nb_Donnees_Valorisation_Total) as nb_valorisations
    from parts
)

select
    _document_id, head.Num_Facture as num_facture, head.Type_Facture as type_facture,
    date_facture, date_reglement, total_ht, montant_contributions, montant_tva, montant_ttc, nb_valorisations,
    faults(
        bad('Num_Facture', '', head.Num_Facture),
        bad('Date_Facture', head.Date_Facture, date_facture),
        bad('Date_Reglement', head.Date_Reglement, date_reglement),
        bad('Montant_Total_HT', coalesce(foot.Montant_Total_HT, ''), total_ht),
        bad('Montant_Total_Contributions', foot.Montant_Total_Contributions, montant_contributions),
        bad('Montant_Total_TVA', foot.Montant_Total_TVA, montant_tva),
        bad('Montant_Total_TTC', foot.Montant_Total_TTC, montant_ttc),
        bad('Nb_Donnees_Valorisation_Total', foot.Nb_Donnees_Valorisation_Total, nb_valorisations)
    ) as _fault
from typed
