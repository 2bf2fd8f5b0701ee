-- Two checks on each network line: its amount against its own figures, and its price against the tariff.
--
-- kind: keyed
-- by: num_facture
with priced as (
    select
        *,
        -- An advance is taken back at its price, which may be that of the grid before, or of a point with no meter.
        suffix = 'R' and (composante = 'comptage' and prix < 0.01 or exists (
            from tarifs_turpe as other
            where other.composante = line.composante and other.debut < line.fin and other.fin > line.debut - 62
                and formule_tarifaire_acheminement = coalesce(formule, 'BTINFCU4')
                and abs(line.prix - other.prix / 365.5) <= 0.0002
        )) as may_be_older,
        -- TURPE 6's yearly figures may be meant for twelfths.
        debut < date '2025-08-01' and classe is null
            and list_bool_or([abs(prix - tarif / 12 / n) <= 0.00001 for n in [28, 29, 30, 31]]) as may_be_monthly
    from int_network_lines as line
)

select num_facture, date_facture, ligne_id, pdl, id_ev, debut, fin, _document_id, unnest([
    verdict(
        'montant', sign * round(quantite::decimal(24, 5) * prix, 2), montant_ht,
        if(composante is null or doubt like '%unit%' or quantite is null or prix is null, doubt, null),
        abs(abs(montant_ht) - round(quantite::decimal(24, 5) * prix, 2)) > 0.01,
        montant_ht - sign * round(quantite::decimal(24, 5) * prix, 2), 'the amount is not the quantity times the price'
    ),
    case when composante = 'remise' then verdict(
        'prix', least(greatest(prix, 7 / 366), 8.5 / 365), prix,
        coalesce(
            doubt, if(debut < date '2023-08-01' or fin > date '2027-08-01', 'the fee is not known for its days', null)
        ),
        prix not between 7 / 366 and 8.5 / 365, sign * quantite * (prix - least(greatest(prix, 7 / 366), 8.5 / 365)),
        'the supplier''s fee is not between 7 and 8.5 € a year'
    ) else verdict(
        'prix', expected_price, prix,
        case
            when doubt is not null then doubt
            when tarif is null then 'tarifs_turpe has no one price for all its days'
            when not is_right and may_be_older then 'it may take back an advance at another price'
            when not is_right and may_be_monthly then 'it may be billed by twelfths'
        end,
        not is_right, sign * quantite * (prix - expected_price),
        concat('the price is not that of ', source, ' (fiabilite ' || fiabilite || ')')
    ) end
], recursive := true)
from priced
