-- One row per contract, with the days over which it is known whether it was supplied. A large site has one row.
--
-- kind: keyed
-- by: pdl
-- column known_since: What came before a history that opens with no entry is not known.
-- column ended_on: The day of its exit or its cancellation; NULL while it runs.
with supplied as (
    select
        pdl, ref_situation_contractuelle,
        if(arg_min(enters, since), earliest_day(), min(since)) as known_since,
        nullif(max(until), never()) as ended_on
    from int_terms
    group by pdl, ref_situation_contractuelle
),

cancelled as (
    select pdl, ref_situation_contractuelle, earliest_day() as known_since, paris_day(max(date_evenement)) as ended_on
    from int_c15_events
    where is_cancelled
    group by pdl, ref_situation_contractuelle
)

select pdl, ref_situation_contractuelle, known_since, ended_on from supplied
union all
select pdl, ref_situation_contractuelle, known_since, ended_on
from cancelled
anti join supplied using (pdl, ref_situation_contractuelle)
