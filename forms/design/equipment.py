"""The equipment of a campaign file (K13.1)."""

import re

from campaign.establishments import MOST_PLATOON_SPS, Equipment
from campaign.kernel.words import fold, shortened
from campaign.units import ARMS
from forms.toml.reader import TomlSection, is_whole

MOST_EQUIPMENT = 1000
USUAL_WORTH = {"infantry": 1.0, "armour": 3.0, "guns": 2.0, "transport": 0.0}
_ID = re.compile(r"\w(?:[\w /'’+&()-]{0,38}[\w)])?")
GAME_ID = re.compile(r"[^\s=;](?:[^=;\n]{0,98}[^\s=;])?")


def read_equipment(top: TomlSection) -> dict[str, Equipment]:
    tables = top.table("equipment")
    if len(tables.data) > MOST_EQUIPMENT:
        text = f"There are more than the limit of {MOST_EQUIPMENT:,} kinds of equipment"
        tables.fault((), text, "Keep those that the campaign uses")
        return {}
    taken = dict.fromkeys(ARMS, "an arm")
    equipment = {}
    for key in tables:
        if fault := id_fault(key, taken):
            tables.fault(key, *fault, "K13.4")
        taken[fold(key)] = "other equipment"
        equipment[key] = _equipment(key, tables.table(key))
    return equipment


def id_fault(typed: str, taken: dict[str, str]) -> tuple[str, str] | None:
    """What is wrong with the id of a platoon or of equipment, and the fix."""
    if not _ID.fullmatch(typed):
        return (
            f"“{shortened(typed)}” cannot be an id",
            "Use up to 40 letters and digits, and no dot",
        )
    if other := taken.get(fold(typed)):
        return f"The id {typed} is already that of {other}", "Rename one"
    return None


def _equipment(key: str, table: TomlSection) -> Equipment:
    table.allow("name", "arm", "sp", "worth", "range", "game_ids").require("arm", "sp")
    arm = table.choice("arm", ARMS, "arm")
    return Equipment(
        key,
        table.text("name") or key,
        arm,
        table.number("sp", 1, 1, MOST_PLATOON_SPS),
        _decimal(table, "worth", USUAL_WORTH.get(arm, 0.0)),
        _decimal(table, "range", 0.0),
        _game_ids(table),
    )


def _decimal(table: TomlSection, key: str, default: float) -> float:
    value = table.data.get(key, default)
    if (is_whole(value) or isinstance(value, float)) and 0 <= value <= 1000:
        return float(value)
    table.wrong(key, "a number from 0 to 1000")
    return default


def _game_ids(table: TomlSection) -> dict[str, str]:
    given = table.data.get("game_ids", {})
    if isinstance(given, dict) and all(isinstance(id_, str | int) for id_ in given.values()):
        ids = {game: str(id_) for game, id_ in given.items()}
        if all(map(GAME_ID.fullmatch, (*ids, *ids.values()))):
            return ids
    table.wrong("game_ids", "each game with its id, such as lgeneral = 12")
    return {}
