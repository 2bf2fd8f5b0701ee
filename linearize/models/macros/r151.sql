-- Rules that the two grids of R151 share.

create macro r151_dials(classes) as list_transform(classes, lambda c: {
    'classe_temporelle': c.Id_Classe_Temporelle,
    'cadran': c.Rang_Cadran,
    'valeur': as_decimal(c.Valeur),
    'vraisemblance': as_flag(c.Indice_Vraisemblance)
});

create macro r151_fault(classes, dials) as case
    when list_bool_or(list_transform(dials, lambda d: d.valeur is null or d.vraisemblance is null))
    then list_aggregate(list_transform(list_zip(classes, dials), lambda pair: faults(
        bad('Valeur', pair[1].Valeur, pair[2].valeur),
        bad('Indice_Vraisemblance', pair[1].Indice_Vraisemblance, pair[2].vraisemblance)
    )), 'string_agg', '; ')
end;

-- The greatest value of one of the seven dials.
create macro r151_dial(dials, name) as
    list_max(list_transform(dials, lambda d: case when d.dial = name then d.valeur end));
