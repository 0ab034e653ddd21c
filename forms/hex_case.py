"""Calculator cases: a small position, and questions about it."""

from collections.abc import Iterable
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from campaign.kernel.refusal import Refusal, raise_any
from forms.hex_scenario.forces import Nation, cadre_of, note_refusal
from forms.hex_scenario.loader import charts_of, load_scenario
from forms.hex_scenario.maps import check_chain, tests_for
from forms.hex_scenario.sources import File
from forms.toml.reader import LARGEST, TomlSection
from forms.toml.validate import check_shape
from scenarios.europa.bundled import bundled_titles
from scenarios.europa.calculator import Ask, HexCase, Kind
from scenarios.europa.model.basics import SIDES, Date, Side
from scenarios.europa.model.charts import Charts
from scenarios.europa.model.hexes import Hex, Hexside
from scenarios.europa.model.hexmap import City, Map, RoadsAndRails
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.terms import Source, Terms
from scenarios.europa.model.units import Unit, parse_counter
from scenarios.europa.titles import TITLES, chosen_options, refitted

_BLANK = Map("The calculator's map", (1, 9), (1, 9))
_HEXES = tuple[Hex, ...]
_NATIONS = {"axis": "german", "allied": "british"}
# For each question: the other keys that it takes, the first required; and the keys of its answer.
_QUESTIONS: dict[Kind, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "attack": (
        ("by", "roll", "amphibious", "landing_roll", "surprise", "spoiled", "control_roll"),
        ("attack", "defence", "odds", "modifier", "result", "chances"),
    ),
    "overrun": (("by",), ("allowed",)),
    "move": (("path",), ("cost", "allowed")),
    "stack": ((), ("allowed",)),
    "zoc": ((), ("hexes",)),
    "supply": ((), ("supplied", "isolated")),
    "size": ((), ("re",)),
    "victory": ((), ("level",)),
}
_NEEDS_OPTION = {"spoiled": "spoiling-attacks", "control_roll": "overstack-attacks"}


def read_hex_case(content: bytes, name: str, options: Iterable[str] = ()) -> HexCase:
    """`options` are switched on besides the file's own."""
    return read_case(File(name, content).open(), options)


def read_case(top: TomlSection, options: Iterable[str] = ()) -> HexCase:
    top.allow("rules", "options", "date", "weather", "map", "unit", "ask")
    title = top.choice("rules", TITLES, "title", "core")
    charts = charts_of(title)
    terms = _terms(title, _options(top, title, options), top.table("map"))
    if date := _shaped(top, "date", Date, ""):
        terms = replace(terms, first_turn=date, last_turn=date)
    weather = top.choice("weather", charts.weather, "weather", "clear")
    hexmap = _map(top.table("map"), charts, TITLES[title].areas)
    units = _units(top.tables("unit"), charts)
    ids = [table.text("id") for table in top.tables("unit")]
    asks = tuple(ask for table in top.tables("ask") if (ask := _ask(table, ids)))
    if not top.items("ask"):
        top.fault((), "The case has no [[ask]]", "Add one for each question")
    for table in top.tables("ask"):
        for key, option in _NEEDS_OPTION.items():
            if key in table and option not in terms.options:
                table.fault(key, f"“{key}” belongs to a house rule", f"Add {option} to the options")
    dropped = tuple(table.text("id") for table in top.tables("unit") if table.flag("dropped"))
    raise_any(top.faults)
    return HexCase(refitted(Scenario(terms, hexmap, charts, units)), weather, asks, dropped)


def _options(top: TomlSection, title: str, others: Iterable[str]) -> tuple[str, ...]:
    names = list(chosen_options(title, others))
    for index, typed in enumerate(top.items("options")):
        try:
            names += chosen_options(title, [str(typed)])
        except Refusal as refusal:
            note_refusal(top, ("options", index), refusal)
    return chosen_options(title, names)


def _shaped(table: TomlSection, key: str, kind: Any, default: Any = ()) -> Any:
    """A value of a type from the model, whose hexes are all on the map."""
    before = len(table.faults)
    if key in table:
        check_shape(table, kind, tests_for(_BLANK), key=key)
    try:
        return msgspec.convert(table.data[key], kind) if len(table.faults) == before else default
    except (KeyError, msgspec.ValidationError):
        return default


def _terms(title: str, options: tuple[str, ...], ground: TomlSection) -> Terms:
    """A title lends its dates, figures and victory levels, but nothing that is on its map."""
    given = _shaped(ground, "sources", dict[Side, _HEXES], {})
    sources = tuple(Source("The case's source", side, hexes) for side, hexes in given.items())
    forts = _shaped(ground, "forts", _HEXES)
    terms = Terms("A case", "May I 40", "May I 40", title, options, sources=sources, forts=forts)
    if title not in bundled_titles():
        return terms
    own = load_scenario(title).terms
    return replace(
        terms,
        first_turn=own.last_turn,
        last_turn=own.last_turn,
        figures=own.figures,
        victory=replace(own.victory, objectives=()),
    )


def _map(table: TomlSection, charts: Charts, areas: tuple[str, ...]) -> Map:
    table.allow("arctic", "road", "rail", "sources", "forts", *charts.terrain, *charts.hexsides)
    terrain, hexsides = {}, {}
    for name in table:
        # "sea" and "lake" name both a terrain and a hexside, and may list either.
        edges = [
            item for item in table.items(name) if "/" in str(item) or name not in charts.terrain
        ]
        if name in charts.hexsides:
            hexsides[name] = _shaped(_only(table, name, edges), name, tuple[Hexside, ...])
        if name in charts.terrain:
            hexes = [i for i in table.items(name) if i not in edges or name not in charts.hexsides]
            terrain[name] = _shaped(_only(table, name, hexes), name, _HEXES)
    lines = {kind: _shaped(table, kind, tuple[_HEXES, ...]) for kind in ("road", "rail")}
    for kind, chains in lines.items():
        for index, chain in enumerate(chains):
            check_chain(table, (kind, index), chain, _BLANK)
    regions: dict[str, tuple[str, ...]] = dict.fromkeys(areas, ())
    regions["arctic"] = tuple(_BLANK.terrain_at) if table.flag("arctic") else ()
    places = tuple(City("the city", at, "major") for at in terrain.get("major_city", ()))
    return replace(
        _BLANK,
        terrain=terrain,
        hexsides=hexsides,
        lines=RoadsAndRails(**lines),
        regions=regions,
        places=places,
    )


def _only(table: TomlSection, key: str, items: list[Any]) -> TomlSection:
    return TomlSection({key: items}, lambda path: table.place(key), faults=table.faults)


def _units(tables: list[TomlSection], charts: Charts) -> tuple[Unit, ...]:
    units: dict[str, Unit] = {}
    for table in tables:
        if unit := _unit(table, charts):
            if unit.id in units:
                table.fault("id", f"The id “{unit.id}” is used twice")
            if unit.hex and any(u.hex == unit.hex and u.side != unit.side for u in units.values()):
                table.fault("hex", f"{unit.hex} holds units of both sides", rule="E6.1")
            parts = _parts(table, unit, charts)
            units[unit.id] = replace(unit, parts=tuple(part.id for part in parts))
            units |= {part.id: part for part in parts}
    return tuple(units.values())


def _parts(table: TomlSection, division: Unit, charts: Charts) -> list[Unit]:
    """What it breaks down into, given as counters."""
    parts = []
    for index, text in enumerate(table.items("parts")):
        name = f"{division.id}, part {index + 1}"
        try:
            counter = parse_counter(str(text), charts.types)
        except Refusal as refusal:
            note_refusal(table, ("parts", index), refusal)
        else:
            parts.append(Unit(name, name, division.side, division.nation, counter, "", "dormant"))
    return parts


def _unit(table: TomlSection, charts: Charts) -> Unit | None:
    table.allow(
        *("id", "side", "counter", "hex", "nation", "cadre", "winterized"),
        *("out_of_supply", "spent", "retreated", "dropped", "disrupted", "parts"),
    ).require("id", "side", "counter", "hex")
    name = table.text("id")
    side: Side = "allied" if table.choice("side", SIDES, "side") == "allied" else "axis"
    at, nation = _shaped(table, "hex", Hex, ""), _shaped(table, "nation", Nation, _NATIONS[side])
    marks: dict[str, Any] = {
        "winterized": table.flag("winterized"),
        "disrupted": table.flag("disrupted"),
        "retreated": table.flag("retreated"),
        "dry_spell": 2 * table.number("out_of_supply", 0, high=99),
        "spent": str(table.number("spent", 0, high=99)),
    }
    try:
        counter = parse_counter(table.text("counter", "0 Inf III"), charts.types)
        cadre = cadre_of(counter, table.text("cadre"), charts)
    except Refusal as refusal:
        note_refusal(table, ("counter",), refusal)
        return None
    return Unit(name, name, side, nation, counter, at, cadre=cadre, **marks)


def _ask(table: TomlSection, ids: list[str]) -> Ask | None:
    kinds: list[Kind] = [kind for kind in get_args(Kind) if kind in table]
    if len(kinds) != 1:
        table.fault((), "An [[ask]] puts one question", f"Give one of {', '.join(_QUESTIONS)}")
        return None
    kind = kinds[0]
    keys, answers = _QUESTIONS[kind]
    table.allow(kind, "expect", *keys)
    if keys and not table.items(keys[0]):
        table.fault((), f"“{keys[0]}” is missing or empty", "Add it")
    if kind == "victory":
        subject = str(table.number(kind, 0, low=-LARGEST))
    elif kind in ("attack", "overrun", "stack"):
        subject = _shaped(table, kind, Hex, "")
    else:
        subject = table.choice(kind, ids, "unit")
    return Ask(
        kind,
        subject,
        place=table.place(),
        by=table.choices("by", ids, "unit"),
        path=_shaped(table, "path", _HEXES),
        roll=table.number("roll", 0, 1, 6) or None,
        amphibious=table.flag("amphibious"),
        landing_roll=table.number("landing_roll", 0, 1, 6) or None,
        surprise=table.choice("surprise", ids, "unit"),
        spoiled=table.flag("spoiled"),
        control_roll=table.number("control_roll", 0, 1, 6) or None,
        expect=table.table("expect").allow(*answers).data,
    )
