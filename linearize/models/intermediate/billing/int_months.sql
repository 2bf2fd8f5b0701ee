-- One row, with the months of the oldest and the newest reading. It changes once a month.
select min(mois) as first_month, max(mois) as last_month from int_coverage
