-- The curves of the portal and of Data Connect, in the rows of stg_r63.
--
-- kind: document
-- by: pdl
select
    _document_id, source, entry, series, pdl, paris_day(debut) as jour, grandeur_metier, grandeur_physique,
    etape_metier, unite_source, autumn_time, case when autumn_time is not null then point end as autumn_point,
    finest, reach,
    list(curve_point(
        debut, minutes, valeur, valeur_source, nature_point, null, vraisemblance, etat_complementaire, point
    )) filter (sent) as points
from (
    select *, change_night(d, instant, 10) as autumn_time
    from int_customer_points
    where is_curve(grandeur_physique) and minutes is not null
)
group by all
