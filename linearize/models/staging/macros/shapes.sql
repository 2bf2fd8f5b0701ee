-- Small conversions of contracts and invoices.

-- A leaf that may repeat lands as text when alone, and as an array otherwise.
create macro leaf_list(leaf) as case
    when starts_with(leaf, '[') and json_valid(leaf) then from_json(leaf, '["VARCHAR"]')
    when leaf is not null then [leaf]
end;

-- A power in kVA or kW, from a number followed or not by its unit: 36, "36 kVA", "36000VA".
create macro c68_power(text) as
    as_double(plain_number(regexp_replace(text, '[\s\x{A0}]*k?(VA|W)$', '', 'i')))
    / case when regexp_matches(text, '[^k](VA|W)$', 'i') then 1000 else 1 end;

create macro c68_quantity(quantity) as quantity.valeur || coalesce(' ' || quantity.unite, '');

-- Only an invoice's header (_FA) has this element. Looking for it costs far less than a parse.
create macro is_invoice_header(content) as contains(content::varchar, '"Fin_Message"');

-- F12's four kinds of charge have these elements.
create macro f12_charge_shape() as '[{
    "Date_Debut": "VARCHAR", "Date_Fin": "VARCHAR", "Date_Effet": "VARCHAR", "Num_Dossier": "VARCHAR",
    "Quantite": "VARCHAR", "Unite_Quantite": "VARCHAR", "Prix_Unitaire": "VARCHAR", "Montant_HT": "VARCHAR"
}]';

-- R17's two grids have these.
create macro r17_measure_shape() as '[{
    "Type_Mesure": "VARCHAR", "Unite_Mesure": "VARCHAR",
    "Index_Par_Classe_Temporelle": [{
        "Classe_Temporelle": "VARCHAR", "Valeur_Forfait": "VARCHAR",
        "Index": [{"Index_Precedent": "VARCHAR", "Index_Nouveau": "VARCHAR"}],
        "Index_Phase": [{
            "Index_Phase_1_Precedent": "VARCHAR", "Index_Phase_2_Precedent": "VARCHAR",
            "Index_Phase_3_Precedent": "VARCHAR", "Index_Phase_1_Nouveau": "VARCHAR",
            "Index_Phase_2_Nouveau": "VARCHAR", "Index_Phase_3_Nouveau": "VARCHAR"
        }]
    }],
    "Conso_Par_Classe_Temporelle": [{
        "Classe_Temporelle": "VARCHAR", "Quantite_Mesure": "VARCHAR", "Correspondance_Index": "VARCHAR"
    }]
}]';
