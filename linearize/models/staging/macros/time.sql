-- Days and instants. A time with no offset is Paris's.

-- Other spellings of a date than ISO's. The day comes before the month, as in France.
create macro spelled_time(text) as case when regexp_matches(text, '\d{4}') then
    try_strptime(translate(trim(text), '.-T', '// '), [
        '%d/%m/%Y %H:%M:%S', '%d/%m/%Y %H:%M', '%d/%m/%Y', '%Y/%m/%d %H:%M:%S', '%Y/%m/%d %H:%M', '%Y/%m/%d'
    ])
end;

-- A document's content. If it has shown that it puts the month first, each of its dates that could
-- be read either way is marked, so that none converts.
create macro sound_dates(content, layout) as case
    when contains(layout, '"month_first":true') then regexp_replace(content::varchar,
        '" *((?:0?[1-9]|1[0-2])[/.-](?:0?[1-9]|1[0-2])[/.-]\d{4}[\d :]*)"', '"\1 (the file puts the month first)"', 'g')
    else content::varchar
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

create macro paris_time(instant) as case
    when dayofyear(make_timestamp(epoch_us(instant))) between 92 and 296
        then make_timestamp(epoch_us(instant) + 7_200_000_000)
    when dayofyear(make_timestamp(epoch_us(instant))) not between 83 and 305
        then make_timestamp(epoch_us(instant) + 3_600_000_000)
    else timezone('Europe/Paris', instant)
end;

create macro paris_day(instant) as paris_time(instant)::date;

create macro midnight(day) as paris_instant(day::timestamp);

create macro is_midnight(instant) as paris_time(instant)::time = time '00:00';

-- An offset is kept. Without one, the repeated autumn hour is taken as its second occurrence.
create macro as_instant(text) as case
    when text like '20__-__-__ __:__:__' then paris_instant(try_cast(text as timestamp))
    when regexp_matches(text, '^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:[\d.]+ ?(Z|[+-]\d\d(:?\d\d)?)$')
        then try_cast(text as timestamptz)
    when regexp_matches(text, '^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(Z|[+-]\d\d(:?\d\d)?)$')
        then try_cast(text[:16] || ':00' || text[17:] as timestamptz)
    when regexp_matches(text, '^\d{4}-\d\d-\d\d(Z|[+-]\d\d:\d\d)$')
        then try_cast(text[:10] || ' 00:00:00' || text[11:] as timestamptz)
    when regexp_matches(text, '^\d{4}-\d\d-\d\d([T ][\d:.]+)?$')
        then timezone('Europe/Paris', try_cast(text as timestamp))
    else timezone('Europe/Paris', spelled_time(text))
end;

-- Elapsed time needs no calendar, and adding an interval consults one for each row.
create macro plus_minutes(instant, minutes) as make_timestamptz(epoch_us(instant) + minutes * 60000000::bigint);

create macro hours_between(first, last) as (epoch_ms(last) - epoch_ms(first)) / 3_600_000;

-- The length of a step, written PT30M, PT1H or 30.
create macro step_minutes(text) as case
    when text = 'PT30M' then 30
    when regexp_full_match(text, '(?i)(PT)?[1-9]\d{0,3}M?') then trim(text, 'PTMptm')::integer
    when upper(text) = 'PT1H' then 60
end;

-- The Paris time of a stamp that has no offset and falls near a change of clock.
create macro change_night(text, instant, month) as case
    when text like '20__-__-__ __:__:__' and text not like '20__-' || lpad(month::varchar, 2, '0') || '-%' then null
    when not regexp_matches(text, '[ T]0?[123]:\d\d(:[\d.]+)?$') then null
    when month(instant) = month and day(instant) >= 25 and dayofweek(instant) = 0 then timezone('Europe/Paris', instant)
end;

-- Whether a stamp with no offset is inside the hour that spring skips.
create macro skipped_hour(text, instant) as case
    when change_night(text, instant, 3) is null then false
    else regexp_matches(text, '[ T]0?2:(0[1-9]|[1-5]\d)(:[\d.]+)?$')
end;

-- For the curves that promise an offset: NULL where its absence leaves a doubt.
create macro certain_instant(text, instant) as case
    when hour(change_night(text, instant, 10)) = 2 or skipped_hour(text, instant) then null
    else instant
end;
