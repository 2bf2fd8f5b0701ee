-- One row, with the month of the newest document or reading. It changes once a month.
select greatest(
    (select date_trunc('month', paris_day(max(published_at)))::date from deliveries where family <> 'eco2mix'),
    (select last_month from int_months)
) as newest_month
