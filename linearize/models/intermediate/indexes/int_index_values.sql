-- The indexes in force of the other flux that bound consumption, a dial to a row.
--
-- kind: view
-- by: pdl
select * from int_index_r15
union all by name
select * from int_index_c15
union all by name
select * from int_index_r171
union all by name
select * from int_index_hdm
