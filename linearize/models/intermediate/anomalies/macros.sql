create macro between_readings(debut, fin) as
    ' between ' || strftime(debut, '%Y-%m-%d %H:%M') || ' and ' || strftime(fin, '%Y-%m-%d %H:%M');

create macro day_bit(day) as 1::uinteger << (dayofmonth(day) - 1)::uinteger;
