select schema_name, name
from models
where kind = 'document'
    and (schema_name, name) in (
        select (schema_name, table_name) from duckdb_tables() where database_name = current_database()
    )
order by all
