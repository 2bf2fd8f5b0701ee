create macro has_each_step_once(points) as list_unique([p.debut for p in points]) = len(points);

-- How far a point can be trusted, as a quality_rank. Flag 2 only points to an outage or a clock correction.
create macro point_quality(point) as case
    when point.vraisemblance = 1 then 4
    when list_contains(['E', 'H', 'P', 'D'], point.nature_point) then 3
    when point.minutes > 30 then 2
    else 1
end::tinyint;
