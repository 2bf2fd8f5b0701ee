-- Rules that turn readings into consumption. docs/consumption.md states them.

-- Seconds from the nearest Paris midnight, given the instant's Paris time.
create macro off_midnight(instant, wall) as
    abs(epoch_ms(instant) - epoch_ms(timezone('Europe/Paris', (wall + interval 12 hour)::date::timestamp))) / 1000;

-- Time is counted in quarters, which are not durations: 4n is the bound that
-- starts day n, and 4n + 2 its daytime. 4n - 1 and 4n + 1 hold a change made
-- just before or after the reading that is the bound.
create macro quarter_of(wall, distance) as case
    when distance <= 3 * 3600 then 4 * ((wall + interval 12 hour)::date - date '1900-01-01')
    else 4 * (wall::date - date '1900-01-01') + 2
end;

create macro instant_quarter(instant) as
    quarter_of(timezone('Europe/Paris', instant), off_midnight(instant, timezone('Europe/Paris', instant)));

create macro first_day(start) as date '1900-01-01' + (start // 4)::integer;

create macro end_day(start, stop) as date '1900-01-01' + greatest((stop + 3) // 4, start // 4 + 1)::integer;

create macro grid_rank(grille) as case grille when 'distributeur' then 1 when 'fournisseur' then 2 when 'totalisateur' then 3 end;

create macro grid_name(rank) as case rank when 1 then 'distributeur' when 2 then 'fournisseur' when 3 then 'totalisateur' end;

-- Sums up one grid of a reading. It is NULL if a value is unreadable, or if two
-- calendars give the same energy twice. FILTER would be several times slower.
create macro grid_state(mine, valeur, class_hash, calendar) as case
    when bool_and(if(mine, valeur is not null, null)) and (min(if(mine, calendar, null)) <> max(if(mine, calendar, null))) is not true
    then {
        'total': try_cast(sum(if(mine, valeur, null)) as decimal(18, 3)),
        'classes': sum(if(mine, class_hash, null)),
        'calendar': max(if(mine, calendar, null))
    }
end;

create macro same_dials(a, b) as a.classes = b.classes and (a.calendar <> b.calendar) is not true;

create macro on_grid(reading, rank) as
    case rank when 1 then reading.distributeur when 2 then reading.fournisseur when 3 then reading.totalisateur end;

-- The best grid on which two readings can be subtracted.
create macro common_grid(a, b) as case
    when a.meter <> b.meter then null
    when same_dials(a.distributeur, b.distributeur) then 1
    when same_dials(a.fournisseur, b.fournisseur) then 2
    when same_dials(a.totalisateur, b.totalisateur) then 3
end;

-- How far apart two readings are in Wh: infinitely if they share no grid.
create macro index_gap(a, b) as coalesce(case common_grid(a, b)
    when 1 then abs(a.distributeur.total::double - b.distributeur.total::double)
    when 2 then abs(a.fournisseur.total::double - b.fournisseur.total::double)
    when 3 then abs(a.totalisateur.total::double - b.totalisateur.total::double)
end, 'infinity'::double);

-- `turn` is what the dials that went past zero lost by it.
create macro advance(difference, turn, coefficient) as case
    when turn is null and coefficient = 1 then try_cast(difference as decimal(18, 3))
    else try_cast((difference + if(difference < 0, coalesce(turn, 0), 0))::double * coefficient as decimal(18, 3))
end;
