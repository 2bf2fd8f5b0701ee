-- Rules on the dials of a reading, each {grid, key, classe, wh}, where grid is its place in grids().

-- Some aggregate of the dials' values, for each of the three grids.
create macro by_grid(items, aggregate) as [
    list_aggregate([if(item.grid = 1, item.value, null) for item in items], aggregate),
    list_aggregate([if(item.grid = 2, item.value, null) for item in items], aggregate),
    list_aggregate([if(item.grid = 3, item.value, null) for item in items], aggregate)
];

-- The index of a reading to the Wh that a dial in whole kWh is the rounding of: its own dial's if that
-- fits, else any other's, since a change of calendar renames the dials.
create macro same_index(dial, finer) as coalesce(
    [f.wh for f in finer if f.key = dial.key and f.wh - f.wh % 1000 = dial.wh][1],
    list_min([f.wh for f in finer if dial.wh > 0 and f.wh - f.wh % 1000 = dial.wh])
);

-- A reading in whole kWh, with the Wh that an earlier or else a later one shows. A dial at zero may be a new meter's.
create macro to_the_wh(dials, earlier, later, is_new) as
    list_transform(dials, lambda d: struct_update(d, wh := coalesce(
    case when d.wh > 0 or not is_new then same_index(d, earlier) end,
    case when d.wh > 0 then same_index(d, later) end,
    d.wh
)));

-- How unlike two readings are: by the grids whose classes differ, then by their indexes.
create macro unlikeness(a, b) as
    (list_count([1 for grid in [1, 2, 3] if a.shapes[grid] <> b.shapes[grid]]), abs(a.total - b.total));

create macro known_calendar(id) as case when length(id) > 1 and id <> 'INCONNU' then id end;

create macro grid_calendar(dials, grid, aggregate) as
    list_aggregate([known_calendar(d.id_calendrier) for d in dials if d.grille = grid], aggregate);
