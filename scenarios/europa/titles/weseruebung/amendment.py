"""The title's amendment, and the names that its modules share."""

from scenarios.europa.model.basics import date_number
from scenarios.europa.model.hexmap import City
from scenarios.europa.rules.book import Amendment
from scenarios.europa.rules.game import Game, renumber

WESERUEBUNG = Amendment(
    figures=(
        *("mobilization_roll", "resolve_roll", "antiaircraft_roll", "escape_roll"),
        *("evacuated_roll", "captured_roll", "lulea_supplies", "summer_supply_ntps"),
        *("allied_major", "allied_dot", "allied_narvik"),
        *("norwegian_major", "norwegian_dot", "norwegian_turns", "danish_major", "danish_dot"),
        *("axis_narvik", "narvik_turns", "no_garrison", "not_withdrawn"),
        *("government_captured", "government_at_home", "government_unmoved", "not_capitulated"),
        *("re_evacuated", "re_interned", "re_lingering"),
    ),
    areas=("norway", "denmark", "germany", "sweden", "north_of_row_12"),
)

OSLO, COPENHAGEN, NARVIK, LULEA = "10A:4007", "13A:1113", "5B:1010", "5B:2608"
BRITAIN = "Britain"

COUNTRIES = {"norwegian": "norway", "danish": "denmark"}
CAPITALS = {"norwegian": OSLO, "danish": COPENHAGEN}
# What the rules call Allied, as against Norwegian and Danish.
EXPEDITIONARY = ("british", "french", "polish", "canadian")
NEUTRALS = ("sweden", "finland", "soviet_union", "netherlands")

_CITATIONS = {
    "E3.5": "W3F",
    "E7.4": "W7",
    "E12.1": "W12B",
    "E12.2": "W12D",
    "E15": "W15",
    "E17": "W17",
    "E17.1": "W24F",
    "E17.2": "W17",
    "E22": "W22",
    "E26.1": "W26B1",
    "E26.2": "W26B2",
    "E26.3a": "W26C",
    "E26.3b": "W26D",
    "E26.3c": "W20F2j",
    "E26.3d": "W26D",
    "E27": "W27",
    "E29": "W29",
}
renumber(WESERUEBUNG, _CITATIONS)


def homeland(game: Game, nation: str) -> frozenset[str]:
    return game.map.areas[COUNTRIES[nation]]


def in_scandinavia(game: Game, at: str) -> bool:
    return any(at in homeland(game, nation) for nation in COUNTRIES)


def is_neutral(game: Game, at: str) -> bool:
    return any(at in game.map.areas.get(country, ()) for country in NEUTRALS)


def cities(game: Game, nation: str) -> list[City]:
    """Its major and dot cities."""
    places = game.map.place_at.values()
    return game.board.table(
        ("cities", nation),
        lambda: [p for p in places if p.kind != "point" and p.hex in homeland(game, nation)],
    )


def has_begun(game: Game, date: str) -> bool:
    return date_number(game.turn.date) >= date_number(date)


def turn_number(game: Game) -> int:
    """1 for Apr I 40 and the surprise turn before it."""
    return date_number(game.turn.date) - date_number(game.terms.first_turn) + 1


def has_capitulated(game: Game, nation: str) -> bool:
    return nation in game.noted("capitulated")
