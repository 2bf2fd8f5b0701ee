-- One row, with the months of the oldest and the newest reading. It changes once a month.
select min(first_month) as first_month, max(last_month) as last_month from int_spans
