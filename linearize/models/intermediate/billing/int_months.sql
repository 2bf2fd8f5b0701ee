-- One row, with the months of the oldest and the newest reading of a supplied meter. It changes once a month.
with supplies as materialized (
    select
        pdl, min(coalesce(paris_day(debut), '-infinity')) as since, max(coalesce(paris_day(fin), 'infinity')) as until
    from contrats
    group by pdl
)

select min(mois) filter (is_supplied) as first_month, max(mois) filter (is_supplied) as last_month
from (select mois, since <= dernier_jour and until >= mois as is_supplied from int_coverage join supplies using (pdl))
