-- One row per span of int_terms, cut at each change of any rate.
--
-- kind: step
with changes as (
    select distinct null as meter, unnest([debut, fin]) as day from tarifs_turpe
    union
    select distinct meter, unnest([debut, fin]) from int_tax_rates
),

starts as (
    select pdl, since, since as debut from int_terms
    union
    select terms.pdl, since, day
    from int_terms as terms
    join changes on day > since and day < until
    where coalesce(meter = terms.pdl, true)
)

select terms.*, debut, lead(debut, 1, until) over (partition by pdl, since order by debut) as fin
from int_terms as terms
join starts using (pdl, since)
