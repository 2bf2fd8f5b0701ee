-- Two checks on each network line: its amount against its own figures, and its price against the tariff.
--
-- kind: keyed
-- by: num_facture
with prices as (
    select distinct on (ligne_id, price.debut)
        ligne_id, price.debut as since, price.fin as until, price.prix as expected, price.source, price.fiabilite
    from int_network_lines as line
    join tarifs_turpe as price on price.composante = line.composante and classe_temporelle is not distinct from classe
        and formule_tarifaire_acheminement = coalesce(formule, if(line.unite ilike 'j', 'BTINFCU4', null))
        and price.debut < line.fin and price.fin > line.debut - 62
),

-- An energy line's last day may be that of its reading. An advance is taken back at its price, which may be the one
-- before.
priced as (
    select
        line.*, current.expected, current.source, current.fiabilite,
        case when classe is not null then [1] when may_be_leap(debut) then [365, 366] else [365] end as divisors,
        list_bool_or([abs(prix - current.expected / n) <= if(n = 1, 0.0000005, 0.00001) for n in divisors]) as is_right,
        case when suffix = 'R' or id_ev ilike 'ASC-%' then exists (
            from prices as other where other.ligne_id = line.ligne_id and abs(prix - other.expected / 365.5) <= 0.0002
        ) or id_ev ilike 'ASC-%' and prix < 0.01 end as may_be_older,
        -- TURPE 6's yearly figures may be meant for twelfths.
        debut < date '2025-08-01' and classe is null
            and list_bool_or([abs(prix - current.expected / 12 / n) <= 0.00001 for n in [28, 29, 30, 31]])
                as may_be_monthly
    from int_network_lines as line
    left join prices as current on current.ligne_id = line.ligne_id and since <= debut
        and until >= if(classe is null, fin, greatest(fin - 1, debut + 1))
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
        'prix', expected / divisors[1], prix,
        case
            when doubt is not null then doubt
            when expected is null then 'tarifs_turpe has no one price for all its days'
            when not is_right and may_be_older then 'it may take back an advance at another price'
            when not is_right and may_be_monthly then 'it may be billed by twelfths'
        end,
        not is_right, sign * quantite * (prix - expected / divisors[1]),
        concat('the price is not that of ', source, ' (fiabilite ' || fiabilite || ')')
    ) end
], recursive := true)
from priced
