-- The latest runs, newest first.
select started_at, (epoch_ms(finished_at) - epoch_ms(started_at)) / 1000, trigger, exit_code, archives, documents, rejected, coalesce(message, '')
from flux_private.runs
order by started_at desc
limit 5
