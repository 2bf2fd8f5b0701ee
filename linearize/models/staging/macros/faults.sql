-- Messages for the `_fault` column, NULL where all is well.

-- A value that was sent but could not be converted.
create macro bad(name, text, value) as case
    when value is null and text is not null then name || ' is "' || left(text::varchar, 60) || '"'
end;

-- Like bad, for a field that a row cannot do without.
create macro needed(name, text, value) as case
    when value is null then name || coalesce(' is "' || left(text, 60) || '"', ' is missing')
end;

create macro bad_pdl(name, text) as needed(name, text, as_pdl(text));

create macro bad_code(name, text, codes) as bad(name, text, nullif(list_contains(codes, upper(text)), false));

-- A value needs a known unit, and must still fit its column once converted.
create macro bad_measure(name, text, unit_name, unit, valeur_source, valeur) as case
    when text is null or valeur is not null then null
    when valeur_source is not null and base_unit(unit) is null then needed(unit_name, unit, null)
    else needed(name, text, null)
end;

create macro faults(a) as a,
    (a, b) as nullif(concat_ws('; ', a, b), ''),
    (a, b, c) as nullif(concat_ws('; ', a, b, c), ''),
    (a, b, c, d) as nullif(concat_ws('; ', a, b, c, d), ''),
    (a, b, c, d, e) as nullif(concat_ws('; ', a, b, c, d, e), ''),
    (a, b, c, d, e, f) as nullif(concat_ws('; ', a, b, c, d, e, f), ''),
    (a, b, c, d, e, f, g) as nullif(concat_ws('; ', a, b, c, d, e, f, g), ''),
    (a, b, c, d, e, f, g, h) as nullif(concat_ws('; ', a, b, c, d, e, f, g, h), ''),
    (a, b, c, d, e, f, g, h, i) as nullif(concat_ws('; ', a, b, c, d, e, f, g, h, i), ''),
    (a, b, c, d, e, f, g, h, i, j) as nullif(concat_ws('; ', a, b, c, d, e, f, g, h, i, j), '');

-- The texts of a list that are not NULL, in one; NULL if there is none.
create macro joined(texts, separator) as list_aggregate(texts, 'string_agg', separator);
