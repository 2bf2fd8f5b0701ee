-- The unit that the complete tables use for a quantity, or NULL if it is unknown.
create macro base_unit(unit) as case
    when unit in ('Wh', 'W') then unit
    else [
        'Wh', 'Wh', 'Wh', 'VArh', 'VArh', 'W', 'W', 'W', 'VA', 'VA', 'VAr', 'VAr', 'VAr', 'V', 'V', 's', 's', 's', 's'
    ][
        list_position([
            'wh', 'kwh', 'mwh', 'varh', 'kvarh', 'w', 'kw', 'mw', 'va', 'kva', 'var', 'kvar', 'kwr', 'v', 'kv',
            's', 'min', 'mn', 'h'
        ], lower(unit))]
end;

create macro unit_factor(unit) as case
    when unit in ('Wh', 'W') then 1
    when list_contains(['wh', 'varh', 'w', 'va', 'var', 'v', 's'], lower(unit)) then 1
    when list_contains(['kwh', 'kvarh', 'kw', 'kva', 'kvar', 'kwr', 'kv'], lower(unit)) then 1000
    when list_contains(['mwh', 'mw'], lower(unit)) then 1000000
    when list_contains(['min', 'mn'], lower(unit)) then 60
    when lower(unit) = 'h' then 3600
end;

create macro scaled(value, factor) as
    case when factor = 1 then value::decimal(18, 3) else try_cast(value::decimal(28, 3) * factor as decimal(18, 3)) end;

create macro in_base_unit(value, unit) as scaled(value, unit_factor(unit));

-- In a CSV, 3,902 or 3.902 in a unit that Enedis sends whole may be a spreadsheet's 3902.
create macro csv_number(text, unit) as case
    when regexp_full_match(text, '[+-]?[1-9]\d{0,2}[.,]\d{3}')
        and not regexp_matches(coalesce(unit, ''), '(?i)^(k|m|v$)')
    then null
    else text
end;
