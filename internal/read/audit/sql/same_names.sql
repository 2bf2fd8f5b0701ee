-- $1 lists the families whose members have names of their own.
select min(flux_type),
    format(
        '{} has {} different contents, in {}', member, count(distinct document_id),
        string_agg(distinct archive, ', ' order by archive)
    ),
    'all are kept; compare them with `flux trace FILE --raw`, and check that nothing is counted twice',
    max(published_at)
from deliveries
where list_contains($1, family) and unfinished is not true
group by family, member
having count(distinct document_id) > 1
order by all
