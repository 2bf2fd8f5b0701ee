-- One row per run of days on which a supplied meter lacks a kind of data that it usually has: what to ask Enedis for.
--
-- by: pdl
-- key: pdl, donnee, jour_debut
-- column donnee: index, for the reading at the midnight that opens the day, or courbe, for a whole day of load curve.
select pdl, donnee, min(jour) as jour_debut, max(jour) + 1 as jour_fin, count(*)::integer as nb_jours
from (
    select *, jour - row_number() over (partition by pdl, donnee order by jour)::integer as run
    from int_missing_days
    where is_usual
)
group by pdl, donnee, run
