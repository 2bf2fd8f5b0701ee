-- One row per network line of F15 or F12, with what its code says.
--
-- kind: keyed
-- by: num_facture
-- days: _first_day, _end_day
-- column composante: As in tarifs_turpe; NULL for a code that is not known.
-- column is_advance: It bills days to come.
-- column quantite: Negative for a credit, whether the line puts the minus on its quantity or on its price.
-- column doubt: Why it cannot be checked.
with f15_codes as (
    select *, unnest(regexp_extract(upper(id_ev), '^(.*?)(?:-([EURAF]))?$', ['code', 'suffix']))
    from lignes_facture
    where source = 'flux_F15' and type_ligne = 'acheminement'
),

f15_options as (
    select *, unnest(regexp_extract(
        code, '^ASS([FV])(CU1|LU1|MU1|MU2|[CM]U4(?:ACC)?)-(?:0009|0918|1836|0036)(?:-([1-8]))?$',
        ['kind', 'option', 'n']
    ))
    from f15_codes
),

f15 as (
    select
        num_facture, ligne_id, suffix = 'E' as is_advance, try_cast(n as integer) as dial,
        case option
            when '' then null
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
            when code in ('ASGA', 'AISGACC') then 'gestion_autoproducteur'
            when code = 'ASGACC' then 'gestion_collective'
            when code in ('ASCGCU', 'ASCGCUTRV') then 'remise'
            when regexp_full_match(code, 'ASCD?[LP]-(0018|1836)|ASCEL-0036|ASC') then 'comptage'
            when code = 'ASCSL-0036' then 'comptage_sans_compteur'
            when code = 'ASSF' or kind = 'F' and dial is null then 'puissance'
            when kind <> 'V' or classe is null then null
            when option not like '%ACC' then 'energie'
            else if(dial <= 4, 'energie_autoproduite', 'energie_alloproduite')
        end as composante
    from f15_options
),

f12 as (
    select
        num_facture, ligne_id, id_ev like 'F%ECHO' as is_advance, formule_tarifaire_acheminement as formule,
        priced_class(null, class_name(nullif(regexp_extract(id_ev, '^VEAS(?:AUP|ALP)?(\w+)$', 1), ''))) as classe,
        case
            when regexp_full_match(id_ev, 'F(CGE|CGU|CCO|SOU)(REPR|ECHU|ECHO)') then case id_ev[2:4]
                when 'CGE' then 'gestion' when 'CGU' then 'remise' when 'CCO' then 'comptage' else 'puissance'
            end
            when id_ev like 'VEASAUP_%' then 'energie_autoproduite'
            when id_ev like 'VEASALP_%' then 'energie_alloproduite'
            when id_ev like 'VEAS_%' then 'energie'
            when id_ev = 'VDDE' then 'depassement'
        end as composante
    from lignes_facture
    where source = 'flux_F12' and type_ligne = 'acheminement'
),

signed as (
    select
        *,
        -- The supplier's fee is a credit, so a line that gives it counts its days forwards.
        coalesce(nullif(sign(montant_ht), 0), nullif(sign(quantite) * sign(prix_unitaire), 0), 1)
            * if(composante = 'remise', -1, 1) as way
    from lignes_facture
    join (select * from f15 union all by name select * from f12) using (num_facture, ligne_id)
)

select
    num_facture, date_facture, ligne_id, source, pdl, ref_situation_contractuelle, num_valorisation, id_ev,
    composante, classe, formule, is_advance, debut, fin,
    type_facturation = 'ANNUL' or way < 0 and not is_variable(composante) as gives_back,
    way * abs(quantite) as quantite,
    if(composante = 'remise', -1, 1) * abs(prix_unitaire) as prix,
    montant_ht,
    case
        when composante is null then 'its code is not one that is checked'
        when not list_contains(case
            when composante like 'energie%' then ['kwh']
            when composante = 'depassement' then ['h']
            when composante = 'puissance' then ['j.kva', 'kva.j', 'kw.j']
            else ['j', 'c.j', 'p.j']
        end, coalesce(lower(unite), '')) then 'its unit is not the one expected of this code'
        when quantite is null or prix_unitaire is null then 'it has no quantity or no price'
        when (fin - debut between 1 and 1000) is not true then 'its days are not known'
        when pdl is null then 'it names no meter'
    end as doubt,
    _document_id, _first_day, _end_day
from signed
