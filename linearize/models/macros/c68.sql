-- A power in kVA or kW, from a number followed or not by its unit: 36, "36 kVA", "36000VA".
create macro c68_power(text) as
    as_double(plain_number(regexp_replace(text, '[\s\x{A0}]*k?(VA|W)$', '', 'i')))
    / case when regexp_matches(text, '[^k](VA|W)$', 'i') then 1000 else 1 end;

create macro c68_quantity(quantity) as quantity.valeur || coalesce(' ' || quantity.unite, '');
