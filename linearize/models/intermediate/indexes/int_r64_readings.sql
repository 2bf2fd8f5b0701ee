-- The readings of R64, from its JSON and CSV forms.
--
-- kind: view
-- by: pdl, date_releve
select * exclude (_fault) from stg_r64
union all by name
select * exclude (_fault), true as from_csv from stg_r64_csv
