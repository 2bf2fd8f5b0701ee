-- Rules that the flux of indexes share.

create macro direction(sens_mesure) as case sens_mesure when 0 then 'CONS' when 1 then 'PROD' end;

-- NULL where the flux does not say.
create macro reading_nature(text) as case upper(text)
    when 'REEL' then 'réel'
    when 'ESTIME' then 'estimé'
    when 'REGULARISE' then 'régularisé'
    when 'AUTO-RELEVE' then 'auto-relevé'
    else lower(text)
end;

create macro status_fault(name, text) as
    bad(name, text, case when upper(text) in ('INITIAL', 'RECTIFICATIF', 'ANNULE') then true end);

-- The dials of both grids in one list.
create macro both_grids(distributeur, fournisseur) as list_concat(
    [{'grille': 'distributeur', 'item': d} for d in distributeur],
    [{'grille': 'fournisseur', 'item': d} for d in fournisseur]
);

-- R17 counts some overruns, and a count has no unit.
create macro index_value(value, unit) as case when unit = 'Nombre' then value else in_base_unit(value, unit) end;
