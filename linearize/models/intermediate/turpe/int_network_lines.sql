-- One row per network line of F15, with what its code says and its `tarif`. `doubt` is why it cannot be checked.
-- `due_price` is its unit price once put right, at which a wrong quantity is counted.
--
-- kind: keyed
-- by: num_facture
-- days: _first_day, _end_day
with suffixed as (
    select *, unnest(regexp_extract(upper(id_ev), '^(.*?)(?:-([EURAF]))?$', ['code', 'suffix']))
    from lignes_facture
    where source = 'flux_F15' and type_ligne = 'acheminement'
),

split as (
    select *, unnest(regexp_extract(
        code, '^ASS([FV])(CU1|LU1|MU1|MU2|[CM]U4(?:ACC)?)-(?:0009|0918|1836|0036)(?:-([1-8]))?$',
        ['kind', 'option', 'n']
    ))
    from suffixed
),

decoded as (
    select
        num_facture, date_facture, ligne_id, pdl, ref_situation_contractuelle, num_valorisation, type_facturation,
        id_ev, debut, fin, unite, ids_releve, puissance_souscrite_kva, montant_ht, _document_id, _first_day, _end_day,
        try_cast(n as integer) as dial, suffix, abs(quantite) as quantite, abs(prix_unitaire) as prix,
        coalesce(nullif(sign(montant_ht), 0), sign(quantite) * sign(prix_unitaire)) as sign,
        case option
            when '' then if(code = 'ASSF', formule_tarifaire_acheminement, null)
            when 'CU1' then 'BTINFCUST' when 'LU1' then 'BTINFLU' when 'MU1' then 'BTINFMUST'
            when 'MU2' then 'BTINFMUDT'
            else 'BTINF' || option
        end as formule,
        case
            when option like '%1' then ['BASE'][dial]
            when option = 'MU2' then ['HC', 'HP'][dial]
            when dial <= 4 or option like '%ACC' then ['HCB', 'HPB', 'HCH', 'HPH'][(dial - 1) % 4 + 1]
        end as classe,
        case
            when code in ('ASC', 'ASSF') and suffix <> 'R' then null
            when code = 'ASG' then 'gestion'
            when code = 'ASGA' then 'gestion_autoproducteur'
            when code = 'ASGACC' then 'gestion_collective'
            when code in ('ASCGCU', 'ASCGCUTRV') then 'remise'
            when regexp_full_match(code, 'ASCD?[LP]-(0018|1836)|ASCEL-0036|ASC') then 'comptage'
            when code = 'ASCSL-0036' then 'comptage_sans_compteur'
            when code = 'ASSF' or kind = 'F' and dial is null then 'puissance'
            when kind <> 'V' or classe is null then null
            when option not like '%ACC' then 'energie'
            else if(dial <= 4, 'energie_autoproduite', 'energie_alloproduite')
        end as composante
    from split
),

-- The fixed parts cost the same under every option. An energy line's last day may be that of its reading.
priced as (
    select
        line.*, price.prix as tarif, source, fiabilite,
        case when classe is not null then [1] when may_be_leap(line.debut) then [365, 366] else [365] end as divisors
    from decoded as line
    left join tarifs_turpe as price on price.composante = line.composante
        and classe_temporelle is not distinct from classe
        and formule_tarifaire_acheminement = coalesce(formule, if(line.unite ilike 'j', 'BTINFCU4', null))
        and price.debut <= line.debut
        and price.fin >= if(classe is null, line.fin, greatest(line.fin - 1, line.debut + 1))
)

select
    * exclude (divisors), tarif / divisors[1] as expected_price,
    list_bool_or([abs(prix - tarif / n) <= if(n = 1, 0.0000005, 0.00001) for n in divisors]) as is_right,
    if(not is_right, expected_price, prix) as due_price,
    case
        when composante is null then 'its code is not one that is checked'
        when lower(unite) is distinct from
            case when classe is not null then 'kwh' when composante = 'puissance' then 'j.kva' else 'j' end
            then 'its unit is not the one expected of this code'
        when (fin - debut between 1 and 1000) is not true then 'its days are not known'
        when quantite is null or prix is null then 'it has no quantity or no price'
    end as doubt
from priced
