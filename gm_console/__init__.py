"""The doors (command line, pages, API, clock, mail) and the store behind them.

The names in `__all__` are offered to other programs. Every module in this package is private.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app", "play_case"]


def create_app(home: str | os.PathLike[str]) -> "Flask":
    """The console for a home folder, as a WSGI application. It starts no clock."""
    from gm_console.desk.home import open_home
    from gm_console.web import app

    return app.create_app(open_home(Path(home), create=True))


def play_case(text: str) -> list[dict[str, Any]]:
    """Plays a case file's text in memory, and gives each day's record."""
    from forms.cases import read_case
    from gm_console.cases import try_case

    return [day.record for day in try_case(read_case(text.encode(), "the case"))]
