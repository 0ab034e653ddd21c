"""What a GM starts from: the list of bundled titles, and their files to edit."""

from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import InlineTable

from campaign.kernel.refusal import Refusal
from campaign.kernel.words import pick
from forms.hex_scenario.sources import FILES, bundled
from scenarios.europa.bundled import bundled_file, bundled_titles


class BundledTitle(NamedTuple):
    id: str
    name: str
    rules: str
    first_turn: str
    last_turn: str
    note: str


def list_titles() -> list[BundledTitle]:
    """Only the heads of their files are looked at. One that cannot be read is left out."""
    found = []
    for title in bundled_titles():
        with suppress(Refusal, KeyError):
            top = bundled(title, "scenario.toml")
            given = {"rules": "core", "note": ""} | (top.data if top else {})
            found.append(BundledTitle(title, *(given[key] for key in BundledTitle._fields[1:])))
    return found


def export_files(title: str) -> dict[str, bytes]:
    """The four files, whole and with their comments, which load as the same scenario."""
    title = pick(title, bundled_titles(), "title")
    files = {name: bundled_file(title, name) or b"" for name in FILES}
    charts = tomlkit.parse(bundled_file("core", "charts.toml") or b"")
    for layer in ("options", title):
        _lay_over(charts, tomlkit.parse(bundled_file(layer, "charts.toml") or b""))
    return files | {"charts.toml": tomlkit.dumps(charts).encode()}


def _lay_over(under: MutableMapping[str, Any], over: MutableMapping[str, Any]) -> None:
    for key, value in over.items():
        if isinstance(value, dict) and isinstance(under.get(key), dict):
            _lay_over(under[key], value)
        elif isinstance(value, dict) and isinstance(under, InlineTable):
            under[key] = tomlkit.inline_table()
            _lay_over(under[key], value)
        else:
            under[key] = value
