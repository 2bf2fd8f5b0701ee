select distinct flux, archive, 'these have landed, but gaps around them cannot be seen', published_at
from int_unknown_names
order by all
