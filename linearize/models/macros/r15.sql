-- Rules that the two grids of R15 share.

create macro r15_dials(classes) as list_transform(classes, lambda c: {
    'classe_temporelle': c.Id_Classe_Temporelle,
    'rang': c.Rang_Cadran,
    'classe_mesure': plain_integer(c.Classe_Mesure),
    'sens_mesure': plain_integer(c.Sens_Mesure),
    'unite': c.Unite_Mesure,
    'valeur': try_cast(as_integer(c.Valeur) as decimal(18, 3)),
    'nb_chiffres': try_cast(small_integer(c.Nb_Chiffres_Cadran) as utinyint)::integer,
    'passage_a_zero': try_cast(c.Indicateur_Passage_A_Zero as boolean),
    'coefficient': as_double(c.Coefficient_Lecture),
    'num_compteur': c.Num_Serie
});

create macro r15_fault(classes, dials) as case when has_unusual_dial(classes) then list_aggregate(list_transform(list_zip(classes, dials), lambda pair: faults(
    bad('Valeur', pair[1].Valeur, pair[2].valeur),
    bad('Unite_Mesure', coalesce(pair[1].Unite_Mesure, ''), base_unit(pair[1].Unite_Mesure)),
    bad('Classe_Mesure', coalesce(pair[1].Classe_Mesure, ''), case when pair[1].Classe_Mesure in ('1', '2', '3', '4', '5', '6') then true end),
    bad('Sens_Mesure', coalesce(pair[1].Sens_Mesure, ''), case when pair[1].Sens_Mesure in ('0', '1') then true end),
    bad('Nb_Chiffres_Cadran', pair[1].Nb_Chiffres_Cadran, pair[2].nb_chiffres),
    bad('Indicateur_Passage_A_Zero', pair[1].Indicateur_Passage_A_Zero, pair[2].passage_a_zero),
    bad('Coefficient_Lecture', pair[1].Coefficient_Lecture, pair[2].coefficient)
)), 'string_agg', '; ') end;

-- The values of one measure class and time class, in document order.
create macro r15_values(dials, measure, dial) as
    [d.valeur for d in list_filter(dials, lambda d: d.classe_mesure = measure and d.name = dial)];

-- What r15_values needs of a grid's dials.
create macro r15_named(dials) as
    [{'classe_mesure': d.classe_mesure, 'name': lower(d.classe_temporelle), 'valeur': d.valeur::bigint} for d in dials];
