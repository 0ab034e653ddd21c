"""The data files that come with the package."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

_DATA = files("scenarios") / "data"
_STANDARD_RULES = "standard-rules"


def bundled_campaigns() -> list[str]:
    names = (entry.name for entry in _DATA.iterdir() if entry.name.endswith(".toml"))
    return sorted({name.removesuffix(".toml") for name in names} - {_STANDARD_RULES})


def bundled_campaign(name: str) -> bytes:
    return (_DATA / f"{name}.toml").read_bytes()


@cache
def standard() -> dict[str, Any]:
    """What a campaign file gets for all that it leaves out."""
    return tomllib.loads((_DATA / f"{_STANDARD_RULES}.toml").read_text(encoding="utf-8"))


@cache
def bundled_title(name: str) -> str:
    return str(tomllib.loads(bundled_campaign(name).decode())["name"])
