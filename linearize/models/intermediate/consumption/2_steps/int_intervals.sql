-- One row per bound and the one before it, unless a change of meter or calendar lies between the two.
--
-- kind: step
-- column bound: The closing bound.
-- column is_comparable: The two have the same meter, calendar and classes, so they can be subtracted.
-- column with_eve: It is the hours of a day before an event's reading, which are billed with the day before.
select
    closing.bound, closing.pdl, closing.grandeur, closing.grille,
    coalesce(closing.id_calendrier, opening.id_calendrier) as id_calendrier,
    opening.date_releve as debut, closing.date_releve as fin,
    opening.jour as jour_debut, closing.jour as jour_fin,
    closing.at_midnight as ends_at_midnight,
    opening.jour = closing.jour and closing.is_event as with_eve,
    opening.classes = closing.classes
        and coalesce(opening.id_calendrier = closing.id_calendrier, true)
        and (opening.meter.source = closing.meter.source and opening.meter.serial <> closing.meter.serial) is not true
        as is_comparable,
    coalesce(closing.last_cmat >= opening.jour, false) and opening.role <> 'apres' and not closing.precedes_change
        as may_change_meter,
    opening.in_kwh or closing.in_kwh as in_kwh,
    closing.is_rectified as ends_rectified,
    bound_quality(opening) as opening_quality,
    bound_quality(closing) as closing_quality,
    opening.is_rectified as opens_rectified,
    opening.opens_day and (opening.is_daily or not opening.in_kwh) as opens_afresh
from int_bounds as closing
join int_bounds as opening on opening.bound = closing.bound - 1
    and opening.pdl = closing.pdl and opening.grandeur = closing.grandeur and opening.grille = closing.grille
where not (opening.role = 'avant' and closing.role = 'apres' and opening.jour = closing.jour)
