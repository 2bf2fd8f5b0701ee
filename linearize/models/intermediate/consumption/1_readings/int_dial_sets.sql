-- One row per meter, month, flux and dial, as that flux lists and names it.
--
-- kind: series
-- by: pdl
-- days: mois, dernier_jour
-- batch: 500000
-- key: pdl, dial_set, place
with sets as (
    select pdl, month_of(jour) as mois, source, dial_set, any_value(dials) as dials
    from int_readings_sent
    group by all
),

listed as (
    select pdl, mois, source, dial_set, generate_subscripts(dials, 1) as place, unnest(dials) as dial
    from sets
)

select
    pdl, mois, last_day(mois) as dernier_jour, source, dial_set, place,
    dial.grille,
    case when length(dial.id_calendrier) > 1 and dial.id_calendrier <> 'INCONNU' then dial.id_calendrier end
        as id_calendrier,
    -- R64 and HDM write IDX_EAS_D2 where the others write 2.
    try_cast(regexp_extract(dial.cadran, '\d+$') as utinyint) as rang,
    dial.cadran,
    class_name(dial.classe_temporelle) as label
from listed
where dial.grille is not null
