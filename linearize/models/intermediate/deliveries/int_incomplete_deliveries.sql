-- One row per delivery whose parts are not exactly 1 to their stated total.
--
-- kind: step
with parts as (
    -- R151 and R50 count their parts across archives, as do members that came unzipped.
    select flux, split_part(sequence_key, '|', -1) || '|' || printf('%05d', sequence) as delivery,
        sequence_key || '|' || run as series, part, parts, archives.published_at
    from archives
    join (select sequence_key, sequence, published_at, run from int_sequence_numbers) as numbers
        using (sequence_key, sequence)
    where status = 'landed' and parts > 0 and archives.published_at is not distinct from numbers.published_at
    union all
    -- The others count them inside one archive; an F12 counts _FL and _FX apart.
    select flux_type, archive, regexp_extract(upper(member), '_(F[LX])_\d+_\d+\.', 1), part, parts, published_at
    from deliveries
    where parts > 0 and archive not in (select name from archives where parts > 0 and sequence_key is not null)
)
select flux, delivery, count(distinct part) as seen, max(parts) as total,
    list(distinct part order by part) as landed_parts,
    max(published_at) as published_at
from parts
group by flux, delivery, series
having seen <> total or min(part) <> 1 or max(part) <> total
