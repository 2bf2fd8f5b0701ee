"""Reads a database with the DuckDB that is installed, and compares each table with its published copy."""

import sys
from pathlib import Path

import duckdb


def main(database: Path, published: Path) -> None:
    opened = duckdb.connect(str(database), read_only=True)
    attached = duckdb.connect()
    attached.execute(f"attach '{database}' as other (read_only)")
    files = sorted(published.glob("*.parquet"))
    for connection, schema in ((opened, "flux_enedis"), (attached, "other.flux_enedis")):
        connection.execute("set autoinstall_known_extensions = false")
        for file in files:
            ours, theirs = f"from {schema}.{file.stem}", f"from '{file}'"
            query = f"select count(*) from (({ours} except all {theirs}) union all ({theirs} except all {ours}))"
            if connection.execute(query).fetchall() != [(0,)]:
                sys.exit(f"{schema}.{file.stem} differs in DuckDB {duckdb.__version__}")
    if not files:
        sys.exit(f"nothing is published in {published}")
    print(f"DuckDB {duckdb.__version__} reads the same rows in {len(files)} tables")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
