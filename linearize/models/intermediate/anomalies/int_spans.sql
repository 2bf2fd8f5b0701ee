-- One row per kind of data, with the days and the months over which any meter has some.
select
    donnee, min(first_day) as first_day, max(last_day) as last_day, min(mois) as first_month, max(mois) as last_month
from int_coverage
group by donnee
