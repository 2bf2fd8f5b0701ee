-- Typing the readings of a C15 event, and picking flux_c15's columns from them.

create macro c15_dials(classes) as list_transform(classes, lambda c: {
    'classe_temporelle': c.Id_Classe_Temporelle,
    'rang': small_integer(c.Rang_Cadran),
    'classe_mesure': small_integer(c.Classe_Mesure),
    'sens_mesure': small_integer(c.Sens_Mesure),
    'unite': c.Unite_Mesure,
    'valeur': try_cast(as_integer(c.Valeur) as decimal(18, 3)),
    'nb_chiffres': small_integer(c.Nb_Chiffres_Cadran),
    'passage_a_zero': try_cast(c.Indicateur_Passage_A_Zero as boolean),
    'coefficient': as_double(c.Coefficient_Lecture)
});

create macro c15_dial_faults(sent, typed) as list_aggregate(list_transform(sent, lambda c, j: faults(
    bad('Valeur', c.Valeur, typed[j].valeur),
    bad('Unite_Mesure', c.Unite_Mesure, base_unit(c.Unite_Mesure)),
    bad('Rang_Cadran', c.Rang_Cadran, typed[j].rang),
    bad('Classe_Mesure', c.Classe_Mesure, typed[j].classe_mesure),
    bad('Sens_Mesure', c.Sens_Mesure, typed[j].sens_mesure),
    bad('Nb_Chiffres_Cadran', c.Nb_Chiffres_Cadran, typed[j].nb_chiffres),
    bad('Indicateur_Passage_A_Zero', c.Indicateur_Passage_A_Zero, typed[j].passage_a_zero),
    bad('Coefficient_Lecture', c.Coefficient_Lecture, typed[j].coefficient)
)), 'string_agg', '; ');

-- The consumption indexes on the distributor's grid, of one side's readings.
create macro c15_side_dials(readings) as
    list_filter(flatten(list_transform(readings, lambda r: r.distributeur)), lambda d: d.classe_mesure = 1 and d.sens_mesure = 0);

-- The readings of one side that have such an index.
create macro c15_side(readings, side) as list_filter(readings, lambda r:
    r.cote = side and list_bool_or(list_transform(r.distributeur, lambda d: d.classe_mesure = 1 and d.sens_mesure = 0))
);

create macro c15_dial(dials, dial) as
    list_max(list_transform(dials, lambda d: case when lower(d.classe_temporelle) = dial then d.valeur end))::bigint;
