-- Rules that the compatible tables share with electricore.

create macro identity_hash(a, b, c, d) as left(md5(a || '|' || b || '|' || c || '|' || coalesce(d::varchar, '')), 16);

create macro wall_time(instant) as paris_time(instant)::varchar;

create macro nature_index(text) as case when upper(text) = 'REEL' then 'réel' else 'estimé' end;

create macro whole_kwh(value, unit) as
    case when unit = 'Wh' then trunc(value)::bigint // 1000 else trunc(value)::bigint end;

create macro kwh_unit(unit) as case when unit = 'Wh' then 'kWh' else unit end;

-- The seven columns of a reading, from a list of {classe, valeur} in which the greatest wins.
create macro seven_dials(dials) as {
    'index_base_kwh': list_max([if(d.classe = 'base', d.valeur, null) for d in dials]),
    'index_hp_kwh': list_max([if(d.classe = 'hp', d.valeur, null) for d in dials]),
    'index_hc_kwh': list_max([if(d.classe = 'hc', d.valeur, null) for d in dials]),
    'index_hph_kwh': list_max([if(d.classe = 'hph', d.valeur, null) for d in dials]),
    'index_hch_kwh': list_max([if(d.classe = 'hch', d.valeur, null) for d in dials]),
    'index_hpb_kwh': list_max([if(d.classe = 'hpb', d.valeur, null) for d in dials]),
    'index_hcb_kwh': list_max([if(d.classe = 'hcb', d.valeur, null) for d in dials])
};

-- The consumption indexes on the distributor's grid, among the dials of a C15 or an R15.
create macro c5_indexes(dials) as [
    {'classe': lower(d.classe_temporelle), 'valeur': d.valeur::bigint}
    for d in dials if d.grille = 'distributeur' and d.classe_mesure = 1 and d.sens_mesure = 0
];

create macro c12_power(powers, label) as list_max([if(p.classe = label, p.puissance, null) for p in powers]);
