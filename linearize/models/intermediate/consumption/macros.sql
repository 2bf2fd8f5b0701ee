-- What the models from readings to periods share. docs/rules.md states the rules.

-- A quality, as a type that sorts from the best to the worst: max() and greatest() give the worst.
create macro as_quality(text) as text::enum('réel', 'proraté', 'estimé', 'douteux', 'incomplet', 'manquant');

create macro is_sound(qualite) as qualite <= as_quality('proraté');

create macro as_nature(text) as text::enum('réel', 'corrigé', 'régularisé', 'auto-relevé', 'estimé');

-- A value that does not say how it was obtained is taken for an estimate.
create macro is_estimate(nature) as coalesce(as_nature(nature) >= as_nature('auto-relevé'), true);

-- One spelling for each time class: R171 abbreviates what R17 and C12 write out.
create macro class_name(classe) as case upper(classe)
    when 'P' then 'POINTE' when 'HPD' then 'HPDEMISAISON' when 'HCD' then 'HCDEMISAISON' else upper(classe)
end;

-- The market opened in 2000, so an earlier date is a mistake, or stands for one that is not known.
create macro earliest_day() as date '2000-01-01';

create macro never() as date '9999-12-31';

-- Nothing is measured more than a month after the file that reports it.
create macro is_misdated(day, published_at, landed_at) as
    day > paris_day(coalesce(published_at, landed_at)) + 31 or day < earliest_day();

-- An energy is dated by its first day, and is allowed another month to end.
create macro is_misdated_energy(first, last, published_at, landed_at) as
    is_misdated(first, published_at, landed_at) or is_misdated(greatest(last - 31, first), published_at, landed_at);

create macro misdated() as 'its date is impossible: before 2000, or more than a month after its file';

create macro month_of(day) as day - (dayofmonth(day) - 1)::integer;

-- Each day of [first, last) in turn, for a select list. What starts and ends within a day has that day.
create macro each_day(first, last) as first + unnest(range(greatest(last - first, 1)))::integer;

-- The number of days that two ranges share.
create macro common_days(first, last, other_first, other_last) as
    greatest(least(last, other_last) - greatest(first, other_first), 0);

-- Whether a class can count on a day. The distributor's high season is November to March.
create macro in_season(grille, classe, day) as case
    when grille <> 'distributeur' then true
    when classe in ('HPH', 'HCH') then month(day) not between 4 and 10
    when classe in ('HPB', 'HCB', 'HPE', 'HCE') then month(day) between 4 and 10
    else true
end;

-- What the first days take of an energy, in whole Wh until the last. Weights are whole numbers, and the
-- small nudge makes up for their rounding.
create macro energy_so_far(energie_wh, weight_so_far, total_weight) as case
    when weight_so_far = total_weight then energie_wh
    else trunc(energie_wh::double * weight_so_far / total_weight + sign(energie_wh) * 0.0001)::decimal(18, 3)
end;

-- One day's share. `weight_so_far` includes its own, so the shares add up to the Wh.
create macro share(energie_wh, weight, weight_so_far, total_weight) as (
    energy_so_far(energie_wh, weight_so_far, total_weight)
    - energy_so_far(energie_wh, weight_so_far - weight, total_weight)
)::decimal(18, 3);

-- What a row of int_days brings to the quality of the days [first, last). Its doubt cancels out in a range that
-- holds all the days from `exact_from` up to `exact_until`, since these add up to a measured figure.
create macro quality_within(qualite, exact_from, exact_until, first, last) as
    if(exact_from >= first and exact_until <= last, as_quality('réel'), qualite);

-- The quality of a range of days, from the worst that they bring and the number of them that are measured.
create macro range_quality(worst, measured_days, days) as case
    when worst is null then as_quality('manquant')
    when measured_days < days then as_quality('incomplet')
    else worst
end;

-- A class cannot count less than nothing, unless it takes back an estimate.
create macro class_quality(qualite, energie_wh) as
    if(energie_wh < 0 and is_sound(qualite), as_quality('douteux'), qualite);

create macro in_kwh(energie_wh) as (energie_wh::decimal(30, 3) * 0.001)::decimal(18, 3);
