-- The archives that have a number, with the key within which it runs. A one-off request of R6X counts its own from 1.
--
-- kind: step
select
    * exclude (request) replace (coalesce(sequence_key, flux || '|' || request) as sequence_key),
    sequence_key is null as is_request
from (
    select *, nullif(upper(regexp_extract(name, '(?i)^[^_]+_R6[3-7]_P_[^_]+_([^_]+)_\d{5}_\d+\.', 1)), '') as request
    from archives
)
where coalesce(sequence_key, request) is not null and sequence is not null
