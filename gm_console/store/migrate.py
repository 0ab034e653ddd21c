"""Which schema a database has, and bringing it up to date."""

import re
import threading
from pathlib import Path

from sqlalchemy import Connection, inspect

from gm_console.store.errors import damaged, newer

_SCRIPTS = Path(__file__).with_name("migrations")
SCHEMAS = sorted(script.name[1:5] for script in (_SCRIPTS / "versions").glob("v[0-9]*.py"))
SCHEMA = SCHEMAS[-1]
# Alembic keeps the migration that is under way in its modules' globals.
_one_at_a_time = threading.Lock()


def schema_of(connection: Connection, place: str) -> str:
    """Empty for an empty database. One that is newer, or not Konrad's, is refused."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return ""
    found = ""
    if "alembic_version" in tables:
        found = str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())
    if not re.fullmatch("[0-9]{4}", found) or not {"game", "step"} & set(tables):
        raise damaged(place, "it holds another program's tables")
    if found not in SCHEMAS:
        raise newer(place, f"schema {found}")
    return found


def upgrade(connection: Connection, schema: str = SCHEMA) -> None:
    """Runs inside the caller's transaction, so all of it is done or none."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_SCRIPTS).replace("%", "%%"))
    with _one_at_a_time:
        command.upgrade(config, schema)
