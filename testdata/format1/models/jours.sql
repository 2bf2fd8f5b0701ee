-- A view that calls a macro.
--
-- kind: view
select as_day('02/03/2025') as jour, count(*) as n from flux_r15
