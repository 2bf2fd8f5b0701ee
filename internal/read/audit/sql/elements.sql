select elements.family, path, arg_min(flux_type, first_rank), arg_min(file_name, first_rank), min(published_at)
from elements
join documents on _document_id = document_id
group by elements.family, path
order by all
