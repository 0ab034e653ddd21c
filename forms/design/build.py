"""From the tables of a campaign file, whatever its format, to a checked campaign."""

import re

from msgspec.structs import replace

from campaign.board import Board
from campaign.definition import Setting, Side
from campaign.kernel.refusal import raise_any
from campaign.kernel.words import fold, listing
from campaign.state import Campaign
from forms.design.equipment import read_equipment
from forms.design.forces import RESERVED_IDS, read_forces
from forms.design.platoons import PlatoonReader
from forms.design.rule_tables import read_rules
from forms.design.sector_map import read_map
from forms.toml.reader import TomlSection
from scenarios.bundled import standard

MOST_DAYS = 1000
_KEYS = (
    *("name", "start", "day", "days", "seed", "step"),
    *("sides", "map", "sectors", "rules", "equipment", "establishment", "dsu", "attachment"),
)
_SIDE_ID = re.compile(r"[^\W\d][\w-]{0,29}")


def build_campaign(top: TomlSection, *other_keys: str) -> Campaign:
    """`other_keys` are top-level keys that the caller reads itself."""
    defaults = standard()
    top.allow(*_KEYS, *other_keys).require("map", "dsu")
    last_day = top.number("days", defaults["days"], 1, MOST_DAYS)
    first_day = top.number("day", 1, 1, MOST_DAYS)
    if first_day > last_day:
        text = f"Play begins on day {first_day}, after the last day, {last_day}"
        top.fault("day", text, "Make the last day later, or begin earlier")
    side_tables = _side_tables(top)
    marks = _marks(side_tables)
    board, owners = read_map(top, marks)
    sides = {side: _side(side, marks[side], table, board) for side, table in side_tables.items()}
    setting = Setting(
        top.text("name", defaults["name"]) or defaults["name"],
        top.date("start", defaults["start"]),
        first_day,
        last_day,
        sides,
        board,
        read_rules(top.table("rules"), defaults, list(sides)),
        read_equipment(top),
    )
    platoons = PlatoonReader(top, setting)
    opening = read_forces(top, setting, owners, platoons)
    seed = top.text("seed", longest=1000) if "seed" in top else None
    top.text("step")
    raise_any(top.faults)
    return Campaign(replace(setting, establishments=platoons.establishments), opening, seed)


def side_marks(top: TomlSection) -> dict[str, str]:
    """Each side's mark on the map, by the side's id."""
    return _marks(_side_tables(top))


def _side_tables(top: TomlSection) -> dict[str, TomlSection]:
    """The file's own two sides, or the usual ones with whatever it changes in them."""
    given, usual = top.table("sides"), standard()["sides"]
    typed = {fold(key) if fold(key) in usual else key: key for key in given}
    ids = list(usual) if set(typed) <= set(usual) else list(typed)
    if len(ids) != 2:
        text = f"A campaign has two sides, and this names {listing(typed)}"
        given.fault((), text, f"Give two, or leave them out for {listing(usual)}", "K1.1")
        ids = [*ids, *usual][:2]
    for side in ids:
        if not _SIDE_ID.fullmatch(side) or fold(side) in RESERVED_IDS:
            fix = "Use one word that starts with a letter, and put the full name under “name”"
            given.fault(side, f"“{side}” cannot be a side's id", fix)
    if fold(ids[0]) == fold(ids[1]):
        given.fault(ids[1], "The two sides have the same id", "Rename one")
    return {side: given.table(typed.get(side, side)).over(usual.get(side, {})) for side in ids}


def _marks(tables: dict[str, TomlSection]) -> dict[str, str]:
    marks: dict[str, str] = {}
    for side, table in tables.items():
        mark = table.text("mark", side[:1].upper())
        if not (len(mark) == 1 and mark.isalnum()):
            table.fault("mark", f"“{mark}” cannot be a side's mark", "Use one letter")
        elif mark.upper() in map(str.upper, marks.values()):
            table.fault("mark", f"Both sides have the mark “{mark}”", "Give one another “mark”")
        marks[side] = mark
    return marks


def _side(side: str, mark: str, table: TomlSection, board: Board) -> Side:
    table.allow("name", "mark", "air", "supply", "sudden_death")
    return Side(
        side,
        table.text("name") or side.capitalize(),
        mark,
        table.span("air", (0, 0), 0, 100),
        table.choices("supply", board.sectors, "sector in play"),
        table.choices("sudden_death", board.sectors, "sector in play"),
    )
