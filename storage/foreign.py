"""Reading from a database that is not ours."""

from collections.abc import Mapping, Sequence
from math import ceil
from pathlib import Path

from sqlalchemy import URL, Engine, NullPool, create_engine, make_url, text
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

MAX_ROWS = 10_000


class QueryFailed(Exception):
    """The message holds no password and no parameter."""


def read_only_query(
    url: str, query: str, values: Mapping[str, str], timeout: float
) -> list[Sequence[object]]:
    """The column names, then the rows. The database itself refuses to write, and nothing is committed."""
    try:
        with _engine(make_url(url), timeout).connect() as connection:
            result = connection.execute(text(query), values)
            rows: list[Sequence[object]] = [tuple(result.keys()), *map(tuple, result.fetchmany(MAX_ROWS + 1))]
    except DBAPIError as error:
        message = str(error.orig).partition("\n")[0]
        for value in values.values():
            message = message.replace(value, "…")
        raise QueryFailed(message) from None
    except (SQLAlchemyError, ValueError) as error:
        raise QueryFailed(f"the URL or the query is not valid ({type(error).__name__})") from None
    if len(rows) > MAX_ROWS + 1:
        raise QueryFailed(f"more than {MAX_ROWS} rows for one address")
    return rows


def _engine(url: URL, timeout: float) -> Engine:
    options: dict[str, object]
    match url.get_backend_name():
        case "postgres" | "postgresql":
            url = url.set(drivername="postgresql+psycopg")
            flags = f"-c default_transaction_read_only=on -c statement_timeout={ceil(timeout * 1000)}"
            options = {"options": flags, "connect_timeout": ceil(timeout)}
        case "mysql" | "mariadb":
            url = url.set(drivername="mysql+pymysql")
            limits = dict.fromkeys(("connect_timeout", "read_timeout"), ceil(timeout))
            options = {"init_command": "SET SESSION TRANSACTION READ ONLY", **limits}
        case "sqlite":
            file = Path(url.database or "").absolute().as_uri()
            url = url.set(database=file, query={"mode": "ro", "uri": "true"})
            options = {"timeout": timeout}
        case other:
            raise QueryFailed(f"{other} is not supported; use PostgreSQL, MySQL or SQLite")
    return create_engine(url, connect_args=options, poolclass=NullPool, hide_parameters=True)
