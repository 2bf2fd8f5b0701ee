-- Conversions from text. Each gives NULL for what it cannot take exactly, where
-- a bare cast would round 1.7 to 2 or read 0x10. The first branch is the fast
-- path for what Enedis sends.

-- A number as people write it: decimal comma, spaces between thousands.
create macro plain_number(text) as
    replace(regexp_replace(trim(text), '[ \x{A0}\x{202F}](\d{3})', '\1', 'g'), ',', '.');

-- A whole number that a spreadsheet wrote with an exponent, and all its digits: 2,500E+03.
create macro whole_with_exponent(text) as case
    when regexp_full_match(text, '-?\d([.,]\d+)?E\+\d\d')
        and length(regexp_extract(text, '[.,](\d+)', 1)) = try_cast(text[-2:] as integer)
    then try_cast(translate(text[:-5], '.,', '') as bigint)
end;

create macro as_integer(text) as case
    when try_cast(text as bigint)::varchar = text then try_cast(text as bigint)
    when regexp_full_match(plain_number(text), '[+-]?\d+(\.0*)?') then try_cast(plain_number(text) as bigint)
    else whole_with_exponent(text)
end;

-- For codes and counts. as_integer is long to plan.
create macro small_integer(text) as
    case when regexp_full_match(text, '\s*[+-]?\d+(\.0*)?\s*') then try_cast(text as integer) end;

create macro as_decimal(text) as case
    when try_cast(text as integer)::varchar = text then try_cast(text as integer)::decimal(18, 3)
    when regexp_full_match(plain_number(text), '[+-]?(\d+\.?|\d*\.\d{1,3}0*)')
        then try_cast(plain_number(text) as decimal(18, 3))
    else try_cast(whole_with_exponent(text) as decimal(18, 3))
end;

create macro as_double(text) as case
    when regexp_full_match(replace(text, ',', '.'), '[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,2})?')
    then try_cast(replace(text, ',', '.') as double)
end;

create macro as_exact(text, decimals) as case
    when regexp_full_match(replace(text, ',', '.'), '[+-]?(\d+\.?|\d*\.\d{1,' || decimals || '}0*)')
    then replace(text, ',', '.')
end;

create macro as_money(text) as try_cast(as_exact(text, 2) as decimal(18, 2));

create macro as_quantity(text) as try_cast(as_exact(text, 5) as decimal(18, 5));

create macro as_price(text) as try_cast(as_exact(text, 6) as decimal(18, 6));

create macro as_flag(text) as case when text = '0' then 0 else small_integer(text) end;

create macro as_code(text) as upper(trim(text));

-- A spreadsheet turns a PDL into 9,91E+13 or drops its leading zero.
create macro as_pdl(text) as case when regexp_full_match(text, '\d{14}') then text end;

-- NULL for the ways in which Enedis writes "no value".
create macro given(text) as nullif(nullif(trim(text), ''), 'null');

-- The form in which names are compared. Go's catalog.Fold does the same.
create macro fold_name(name) as trim(regexp_replace(lower(strip_accents(name)), '[^\pL\pN]+', '_', 'g'), '_');

create macro fold_names(names) as list_transform(names, lambda name: fold_name(name));
