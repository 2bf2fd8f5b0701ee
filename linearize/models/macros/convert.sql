-- Conversions from text. Each gives NULL for what it cannot take exactly, where
-- a bare cast would round 1.7 to 2 or read 0x10. The first branch is the fast
-- path for what Enedis sends.

-- A number as people write it: decimal comma, spaces between thousands.
create macro plain_number(text) as
    replace(regexp_replace(trim(text), '[ \x{A0}\x{202F}](\d{3})', '\1', 'g'), ',', '.');

-- A whole number that a spreadsheet wrote with an exponent, and all its digits: 2,500E+03.
create macro whole_with_exponent(text) as case
    when regexp_full_match(text, '-?\d([.,]\d+)?E\+\d\d') and length(regexp_extract(text, '[.,](\d+)', 1)) = try_cast(text[-2:] as integer)
    then try_cast(translate(text[:-5], '.,', '') as bigint)
end;

-- The fast path alone. A lambda compiles its regular expressions again for each
-- vector, so the largest lists try this first.
create macro plain_integer(text) as case when try_cast(text as integer)::varchar = text then try_cast(text as integer) end;

create macro as_integer(text) as case
    when try_cast(text as bigint)::varchar = text then try_cast(text as bigint)
    when regexp_full_match(plain_number(text), '[+-]?\d+(\.0*)?') then try_cast(plain_number(text) as bigint)
    else whole_with_exponent(text)
end;

-- For the codes of a dial. as_integer is long to plan, and each night would plan many more copies.
create macro small_integer(text) as case when regexp_full_match(text, '\s*[+-]?\d+(\.0*)?\s*') then try_cast(text as integer) end;

create macro as_decimal(text) as case
    when try_cast(text as integer)::varchar = text then try_cast(text as integer)::decimal(18, 3)
    when regexp_full_match(plain_number(text), '[+-]?(\d+\.?|\d*\.\d{1,3}0*)') then try_cast(plain_number(text) as decimal(18, 3))
    else try_cast(whole_with_exponent(text) as decimal(18, 3))
end;

create macro as_money(text) as case
    when regexp_full_match(replace(text, ',', '.'), '[+-]?(\d+\.?|\d*\.\d{1,2}0*)') then try_cast(replace(text, ',', '.') as decimal(18, 2))
end;

create macro as_double(text) as case
    when regexp_full_match(replace(text, ',', '.'), '[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,2})?') then try_cast(replace(text, ',', '.') as double)
end;

-- Other spellings of a date than ISO's. The day comes before the month, as in France.
create macro spelled_time(text) as case when regexp_matches(text, '\d{4}') then
    try_strptime(translate(trim(text), '.-T', '// '), [
        '%d/%m/%Y %H:%M:%S', '%d/%m/%Y %H:%M', '%d/%m/%Y', '%Y/%m/%d %H:%M:%S', '%Y/%m/%d %H:%M', '%Y/%m/%d'
    ])
end;

-- The day as written, whatever time and offset follow it.
create macro as_day(text) as case
    when text like '____-__-__' then try_cast(text as date)
    when regexp_matches(text, '^\d{4}-\d\d-\d\d[T Z+-]') then try_cast(text[:10] as date)
    else spelled_time(text)::date
end;

-- The time zone library is slow, so it is asked only in the last weeks of March and October.
create macro paris_instant(wall) as case
    when dayofyear(wall) between 92 and 297 then make_timestamptz(epoch_us(wall) - 7_200_000_000)
    when dayofyear(wall) not between 84 and 305 then make_timestamptz(epoch_us(wall) - 3_600_000_000)
    else timezone('Europe/Paris', wall)
end;

-- An offset is kept; without one the time is Paris's, and the repeated autumn
-- hour is taken as its second occurrence.
create macro as_instant(text) as case
    when text like '20__-__-__ __:__:__' then paris_instant(try_cast(text as timestamp))
    when regexp_matches(text, '^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:[\d.]+ ?(Z|[+-]\d\d(:?\d\d)?)$') then try_cast(text as timestamptz)
    when regexp_matches(text, '^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(Z|[+-]\d\d(:?\d\d)?)$') then try_cast(text[:16] || ':00' || text[17:] as timestamptz)
    when regexp_matches(text, '^\d{4}-\d\d-\d\d(Z|[+-]\d\d:\d\d)$') then try_cast(text[:10] || ' 00:00:00' || text[11:] as timestamptz)
    when regexp_matches(text, '^\d{4}-\d\d-\d\d([T ][\d:.]+)?$') then timezone('Europe/Paris', try_cast(text as timestamp))
    else timezone('Europe/Paris', spelled_time(text))
end;

create macro as_code(text) as upper(trim(text));

-- A spreadsheet turns a PDL into 9,91E+13 or drops its leading zero.
create macro as_pdl(text) as case when regexp_full_match(text, '\d{14}') then text end;

-- A message for a value that was sent but could not be converted.
create macro bad(name, text, value) as case
    when value is null and text is not null then name || ' is "' || left(text::varchar, 60) || '"'
end;

-- Whether some dials of a C15 or an R15 are worth searching for bad values.
create macro has_unusual_dial(classes) as list_bool_or(list_transform(classes, lambda c: (
    plain_integer(c.Valeur) is not null and c.Unite_Mesure in ('kWh', 'Wh')
    and c.Classe_Mesure in ('1', '2') and c.Sens_Mesure in ('0', '1')
    and plain_integer(coalesce(c.Rang_Cadran, '1')) is not null and plain_integer(coalesce(c.Nb_Chiffres_Cadran, '9')) between 1 and 20
    and coalesce(c.Indicateur_Passage_A_Zero, '0') = '0' and coalesce(c.Coefficient_Lecture, '1') in ('1', '1.0')
) is not true));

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

-- The unit that the complete tables use for a quantity, or NULL if it is unknown.
create macro base_unit(unit) as case
    when unit = 'Wh' then 'Wh'
    when list_contains(['wh', 'kwh', 'mwh'], lower(unit)) then 'Wh'
    when list_contains(['varh', 'kvarh'], lower(unit)) then 'VArh'
    when list_contains(['w', 'kw', 'mw'], lower(unit)) then 'W'
    when list_contains(['va', 'kva'], lower(unit)) then 'VA'
    when list_contains(['var', 'kvar', 'kwr'], lower(unit)) then 'VAr'
    when list_contains(['v', 'kv'], lower(unit)) then 'V'
    when list_contains(['s', 'min', 'mn', 'h'], lower(unit)) then 's'
end;

create macro in_base_unit(value, unit) as case
    when unit = 'Wh' then value::decimal(18, 3)
    else try_cast(value::decimal(28, 3) * case
        when list_contains(['wh', 'varh', 'w', 'va', 'var', 'v', 's'], lower(unit)) then 1
        when list_contains(['kwh', 'kvarh', 'kw', 'kva', 'kvar', 'kwr', 'kv'], lower(unit)) then 1000
        when list_contains(['mwh', 'mw'], lower(unit)) then 1000000
        when list_contains(['min', 'mn'], lower(unit)) then 60
        when lower(unit) = 'h' then 3600
    end as decimal(18, 3))
end;

-- Rules that the compatible tables share with electricore.

create macro identity_hash(a, b, c, d) as left(md5(a || '|' || b || '|' || c || '|' || coalesce(d::varchar, '')), 16);

create macro wall_time(instant) as timezone('Europe/Paris', instant)::varchar;

create macro nature_index(text) as case when upper(text) = 'REEL' then 'réel' else 'estimé' end;

create macro whole_kwh(value, unit) as case when unit = 'Wh' then trunc(value)::bigint // 1000 else trunc(value)::bigint end;

create macro kwh_unit(unit) as case when unit = 'Wh' then 'kWh' else unit end;
