-- Rules that curves, peaks and energies share.

-- NULL for the ways in which Enedis writes "no value".
create macro given(text) as nullif(nullif(trim(text), ''), 'null');

-- Like bad, for a field that a value cannot do without.
create macro needed(name, text, value) as case
    when value is null then name || coalesce(' is "' || left(text, 60) || '"', ' is missing')
end;

-- A value needs a known unit, and must still fit its column once converted.
create macro measure_fault(name, text, unit_name, unit, valeur_source, valeur) as case
    when text is null or valeur is not null then null
    when valeur_source is not null and base_unit(unit) is null then needed(unit_name, unit, null)
    else needed(name, text, null)
end;

-- In a CSV, 3,902 or 3.902 in a unit that Enedis sends whole may be a spreadsheet's 3902.
create macro maybe_thousands(text, unit) as
    regexp_full_match(text, '[+-]?[1-9]\d{0,2}[.,]\d{3}') and not regexp_matches(coalesce(unit, ''), '(?i)^(k|m|v$)');

create macro as_flag(text) as case when text = '0' then 0 else try_cast(as_integer(text) as integer) end;

create macro midnight(day) as paris_instant(day::timestamp);

-- Elapsed time needs no calendar, and adding an interval consults one for each row.
create macro plus_minutes(instant, minutes) as make_timestamptz(epoch_us(instant) + minutes * 60000000::bigint);

-- The length of a step, written PT30M, PT1H or 30.
create macro step_minutes(text) as case
    when regexp_full_match(text, '(?i)(PT)?[1-9]\d{0,3}M?') then trim(text, 'PTMptm')::integer
    when upper(text) = 'PT1H' then 60
end;

-- The Paris time of a stamp that has no offset and falls near a change of clock.
create macro change_night(text, instant, month) as case
    when not regexp_matches(text, '[ T]0?[123]:\d\d(:[\d.]+)?$') then null
    when month(instant) = month and day(instant) >= 25 and dayofweek(instant) = 0 then timezone('Europe/Paris', instant)
end;

-- Whether a stamp with no offset is inside the hour that spring skips.
create macro skipped_hour(text, instant) as
    regexp_matches(text, '[ T]0?2:(0[1-9]|[1-5]\d)(:[\d.]+)?$') and change_night(text, instant, 3) is not null;

-- For the curves that promise an offset: NULL where its absence leaves a doubt.
create macro certain_instant(text, instant) as case
    when hour(change_night(text, instant, 10)) = 2 or skipped_hour(text, instant) then null
    else instant
end;

-- R4x and HDM name a power after the energy that it gives.
create macro power_code(code) as case code when 'EA' then 'PA' when 'ERI' then 'PRI' when 'ERC' then 'PRC' else code end;

-- The patterns skip accents, which some labels have doubly encoded.
create macro r67_nature_code(label) as case
    when label ilike 'r%gul%' then 'C'
    when label ilike 'r%el' then 'R'
    when label ilike 'estim%' then 'E'
end;

create macro r67_nature(code) as case code when 'R' then 'réel' when 'C' then 'régularisé' else 'estimé' end;
