create macro between_readings(debut, fin) as
    ' between ' || strftime(debut, '%Y-%m-%d %H:%M') || ' and ' || strftime(fin, '%Y-%m-%d %H:%M');
