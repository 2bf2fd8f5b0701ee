-- The members of an invoice share their name up to _FA or _FL.
with members as (
    select flux_type, archive, published_at,
        regexp_extract(upper(member), '^(.*)_(FA|FL_\d+_\d+)\.XML$', ['invoice', 'kind']) as name
    from deliveries
    where family in ('f15', 'f12')
)
select flux_type, min(archive) || ': invoice lines came without their _FA member',
    'ask Enedis to send the invoice again: until then its total cannot be checked', max(published_at)
from members
where name.kind <> ''
group by flux_type, name.invoice
having not bool_or(name.kind = 'FA')
order by all
