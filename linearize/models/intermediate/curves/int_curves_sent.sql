-- The days of load curve that each flux has sent.
--
-- kind: view
-- by: pdl, jour
select 'flux_R63' as source, * from stg_r63 where hour(autumn_time) is distinct from 2
union all by name
select * from int_customer_curves where hour(autumn_time) is distinct from 2
union all by name
select * from int_autumn_points
union all by name
select 'flux_R50' as source, * from stg_r50
union all by name
select 'flux_R4x' as source, * from stg_r4x
union all by name
select 'flux_HDM' as source, * from int_hdm_curve
