"""What a database holds, seen from outside the product."""

import subprocess
from pathlib import Path

from sqlalchemy import select
from sqlmodel import SQLModel


def raw_bytes(database):
    """The SQLite file with its side files, or the files of PostgreSQL's tables. In lower case."""
    url = database.engine.url
    if url.get_backend_name() == "sqlite":
        files = Path(url.database).parent.glob(f"{Path(url.database).name}*")
    else:
        with database.engine.connect() as connection:
            connection.exec_driver_sql("CHECKPOINT")
            folder = connection.exec_driver_sql("SHOW data_directory").scalar()
            paths = connection.exec_driver_sql(
                "SELECT pg_relation_filepath(oid) FROM pg_class WHERE relfilenode >= 16384"
            )
            files = [Path(folder, path) for path in paths.scalars()]
    # By another process: closing a file here would drop the locks that our connections hold on it.
    return subprocess.run(["cat", *files], capture_output=True, check=True).stdout.lower()


def found_in(database, *texts):
    held = raw_bytes(database)
    return [text for text in texts if text.lower().encode() in held]


def all_rows(database):
    with database.engine.connect() as connection:
        return {
            table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in SQLModel.metadata.sorted_tables
        }
