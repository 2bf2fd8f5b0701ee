select flux, format('{}: {} of {} parts (landed: {})', delivery, seen, total, array_to_string(landed_parts, ', ')),
    'ask Enedis to send the whole delivery again', published_at
from int_incomplete_deliveries
order by all
