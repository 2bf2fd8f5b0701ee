-- The greatest value of one of the seven dials of flux_r151.
create macro r151_dial(dials, name) as
    list_max(list_transform(dials, lambda d: case when d.dial = name then d.valeur end));
