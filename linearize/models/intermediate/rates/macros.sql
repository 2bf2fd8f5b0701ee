create macro price_unit(composante) as case
    when composante in ('energie', 'energie_autoproduite', 'energie_alloproduite') then '€/kWh'
    when composante = 'puissance' then '€/kVA/an'
    when composante = 'depassement' then '€/h'
    when composante in (
        'gestion', 'gestion_autoproducteur', 'gestion_collective', 'comptage', 'comptage_sans_compteur', 'remise',
        'compteur_non_communicant', 'absence_de_releve'
    ) then '€/an'
end;

create macro tax_unit(taxe) as case taxe when 'cta' then '%' when 'accise' then '€/MWh' end;

-- The kinds of one fixed charge are one family: gestion, comptage or puissance.
create macro charge_family(composante) as
    if(composante like 'gestion%' or composante like 'comptage%', split_part(composante, '_', 1), composante);

create macro is_fixed(composante) as charge_family(composante) in ('gestion', 'comptage', 'puissance');

create macro is_variable(composante) as composante like 'energie%' or composante = 'depassement';

-- A yearly price is charged by days.
create macro days_a_year() as 365;

-- The class at whose price an option charges that of a dial. Large sites write E for the low season.
create macro priced_class(formule, classe) as case
    when formule in ('BTINFCUST', 'BTINFLU', 'BTINFMUST') then 'BASE'
    when formule = 'BTINFMUDT' and classe in ('HPH', 'HPB', 'HCH', 'HCB') then classe[:2]
    when classe in ('HPE', 'HCE') then classe[:2] || 'B'
    else classe
end;

create macro excise_categories() as ['ménages', 'PME', 'haute puissance'];

-- By power alone: no flux says that a site above 36 kVA is a household.
create macro excise_category(kva) as
    excise_categories()[case when kva <= 36 then 1 when kva <= 250 then 2 when kva > 250 then 3 end];

-- To the nearest cent. Without the nudge, a float would round some half cents down.
create macro cents(euros) as try_cast(round(euros + sign(euros) * 1e-9, 2) as decimal(18, 2));
