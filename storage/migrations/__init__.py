from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, func, select

_LOCK = 0x70726F65


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def migrate(connection: Connection) -> None:
    """Safe when bot and gateway start together: the second waits, and finds nothing to do."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    command.upgrade(alembic_config(connection), "head")
