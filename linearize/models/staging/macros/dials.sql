-- The dials of a reading: an index each, on a grid.

-- A grid costs less to store as an ENUM than as a text. Public tables give the text.
create macro as_grid(text) as text::enum('distributeur', 'fournisseur', 'totalisateur');

create macro dial(grille, id_calendrier, classe, cadran, value, factor, flag, compatible) as {
    'grille': as_grid(grille), 'id_calendrier': id_calendrier::varchar, 'classe_temporelle': classe::varchar,
    'cadran': cadran::varchar, 'valeur': scaled(value, factor),
    'unscaled': case when factor is distinct from 1 then value::decimal(18, 3) end,
    'vraisemblance': flag::integer, 'compatible': compatible
};

create macro as_sent(dial) as coalesce((dial).unscaled, (dial).valeur);

-- What nearly every dial holds: a whole number, and the flag 0. A lambda compiles its regular
-- expressions again for each vector, so the others are converted only where there is one.
create macro plain_index(text, flag) as
    case when flag = '0' and try_cast(text as integer)::varchar = text then try_cast(text as integer) end;

create macro r64_grid(libelle, id_calendrier) as case
    when libelle = 'Distributeur' then 'distributeur'
    when libelle = 'Fournisseur' then 'fournisseur'
    when libelle ilike '%distrib%' or libelle ilike 'D' then 'distributeur'
    when libelle ilike '%fourn%' or libelle ilike 'F' then 'fournisseur'
    when libelle ilike '%total%' or libelle ilike 'T' then 'totalisateur'
    when id_calendrier like 'D%' then 'distributeur'
    when id_calendrier like 'F%' then 'fournisseur'
    when id_calendrier is null and libelle is null then 'totalisateur'
end;

-- The calendars that flux_r64 takes.
create macro r64_compatible(id_calendrier, libelle) as
    list_contains(['DI000001', 'DI000002', 'DI000003'], id_calendrier) is true
        or contains(lower(libelle), 'distributeur');

-- C15 and R15 write a dial alike.
create macro c5_dial_shape() as '[{
    "Id_Classe_Temporelle": "VARCHAR", "Rang_Cadran": "VARCHAR", "Classe_Mesure": "VARCHAR", "Unite_Mesure": "VARCHAR",
    "Sens_Mesure": "VARCHAR", "Valeur": "VARCHAR", "Valeur_Precedent": "VARCHAR", "Nb_Chiffres_Cadran": "VARCHAR",
    "Indicateur_Passage_A_Zero": "VARCHAR", "Coefficient_Lecture": "VARCHAR", "Num_Serie": "VARCHAR"
}]';

create macro both_grids(distributeur, fournisseur) as list_concat(
    [{'grille': 'distributeur', 'item': d} for d in distributeur],
    [{'grille': 'fournisseur', 'item': d} for d in fournisseur]
);

-- They are typed from the list that both_grids gives.
create macro c5_dials(sent) as list_transform(sent, lambda c: {
    'grille': c.grille,
    'classe_temporelle': c.item.Id_Classe_Temporelle,
    'rang': c.item.Rang_Cadran,
    'classe_mesure': small_integer(c.item.Classe_Mesure),
    'sens_mesure': small_integer(c.item.Sens_Mesure),
    'unite': c.item.Unite_Mesure,
    'valeur': try_cast(as_integer(c.item.Valeur) as decimal(18, 3)),
    'valeur_precedente': small_integer(c.item.Valeur_Precedent)::decimal(18, 3),
    'nb_chiffres': try_cast(small_integer(c.item.Nb_Chiffres_Cadran) as utinyint)::integer,
    'passage_a_zero': try_cast(c.item.Indicateur_Passage_A_Zero as boolean),
    'coefficient': as_double(c.item.Coefficient_Lecture),
    'num_compteur': c.item.Num_Serie
});

create macro c5_dial_faults(sent, dials) as joined(list_transform(list_zip(sent, dials), lambda pair: faults(
    bad('Valeur', pair[1].item.Valeur, pair[2].valeur),
    bad('Unite_Mesure', coalesce(pair[2].unite, ''), base_unit(pair[2].unite)),
    case when (pair[2].classe_mesure between 1 and 6) is not true
        then needed('Classe_Mesure', pair[1].item.Classe_Mesure, null) end,
    case when (pair[2].sens_mesure between 0 and 1) is not true
        then needed('Sens_Mesure', pair[1].item.Sens_Mesure, null) end,
    bad('Nb_Chiffres_Cadran', pair[1].item.Nb_Chiffres_Cadran, pair[2].nb_chiffres),
    bad('Indicateur_Passage_A_Zero', pair[1].item.Indicateur_Passage_A_Zero, pair[2].passage_a_zero),
    bad('Coefficient_Lecture', pair[1].item.Coefficient_Lecture, pair[2].coefficient)
)), '; ');

create macro bad_status(name, text) as bad_code(name, text, ['INITIAL', 'RECTIFICATIF', 'ANNULE']);

create macro bad_nature(name, text) as bad_code(name, text, ['REEL', 'ESTIME', 'REGULARISE', 'AUTO-RELEVE']);

-- R17 counts some overruns, and a count has no unit.
create macro index_value(value, unit) as case when unit = 'Nombre' then value else in_base_unit(value, unit) end;

-- The day that a reading opens or falls in: from 21:00 on, the next.
create macro day_opened(instant) as paris_day(plus_minutes(instant, 180));

-- An event's reading stays with the event's day, however late it is.
create macro reading_day(instant, is_event) as if(is_event, paris_day(instant), day_opened(instant));

-- The same, for the quantities that only ever add up. The others are peaks, or go back to zero.
create macro index_day(instant, grandeur_physique, is_event := false) as case
    when list_contains(['EA', 'ER', 'ERI', 'ERC', 'ERN'], grandeur_physique) then reading_day(instant, is_event)
end;

-- R151 names the day that its index closes.
create macro r151_instant(day) as midnight(day + 1);

create macro dial_keys(dials) as [hash(d.grille, d.id_calendrier, d.classe_temporelle, d.cadran) for d in dials];

-- Two readings with the same number have the same dials, in the same order. NULL if there is none.
create macro dial_set(dials) as case when len(dials) > 0 then hash(dial_keys(dials)) end;

create macro is_flagged(dials) as coalesce(list_max([d.vraisemblance for d in dials]) > 0, false);

-- Staged readings, with what spares later models a look inside their dials.
create macro described_readings(readings) as table
select
    * exclude (keys), as_pdl(pdl) is not null and date_releve is not null as is_placed,
    index_day(date_releve, grandeur_physique, is_event := type_releve in ('AV', 'AP')) as jour,
    base_unit(unite_source) as unite,
    is_flagged(dials) as is_flagged,
    case when len(keys) > 0 then hash(keys) end as dial_set, coalesce(list_unique(keys) < len(keys), false) as has_twins
from (select *, dial_keys(dials) as keys from query_table(readings));
