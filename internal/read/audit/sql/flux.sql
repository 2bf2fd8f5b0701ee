-- One row per flux code that the ledger has met. $1 names the models that exist.
with met as (
    select flux,
        count(distinct name) filter (status = 'landed') as archives,
        count(distinct name) filter (status = 'rejected') as rejected,
        count(distinct name) filter (status = 'ignored') as ignored
    from archives
    where status <> 'unknown'
    group by flux
),

landed as (
    select flux_type as flux, min(family) as family, count(distinct archive) as archives,
        count(distinct document_id) as documents, max(published_at) as newest, max(change) as change
    from deliveries
    group by flux_type
),

behind as (
    select flux, string_agg(name, ' ' order by name) as names
    from landed
    join models on list_contains(families, family) and built_through < change
    where schema_name = 'flux_enedis' or schema_name = 'flux_user' and list_contains(string_split($1, ' '), name)
    group by flux
)

select coalesce(flux, '?') as flux, coalesce(landed.archives, met.archives), coalesce(documents, 0),
    coalesce(rejected, 0), coalesce(ignored, 0), newest, coalesce(names, '')
from met
full join landed using (flux)
left join behind using (flux)
order by flux
