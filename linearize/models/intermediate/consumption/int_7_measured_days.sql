-- The days whose consumption the indexes give, each with its share of an interval.
--
-- kind: step
with measured as (
    select * from int_index_intervals
    where grandeur_metier = 'CONS' and grandeur_physique = 'EA' and energie_wh is not null
)

select * from daily_shares(measured)
