"""Orders of battle on paper: each unit's counter, with where and when it comes."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from campaign.kernel.words import listing
from reports.drawing.fonts import wrapped
from reports.drawing.palette import MUTED
from reports.drawing.shapes import Group, Label, Shape, Type
from reports.hexes.counters import counter
from reports.paper.document import SMALL, WIDTH, Document
from reports.paper.table import Column, Table
from reports.plain_text import capitalised, those_that_hold
from scenarios.europa.model.basics import Side
from scenarios.europa.model.scenario import Scenario, ScheduleEntry
from scenarios.europa.ship_view import ShipView
from scenarios.europa.view import AirView, HexView, Piece

_ACROSS, _SCALE = 3, 0.56
_CARD_WIDTH, _INDENT, _LINE = WIDTH / _ACROSS, 39, 8.6
_NAME, _DETAIL = Type(7.8, face="bold"), Type(7, MUTED)
_STACK_COLUMNS = (
    Column("Hex", 5.2),
    Column("Unit", 5.2),
    Column("Id", 2.6),
    Column("Counter", 3.8),
    Column("Condition", 4.4),
)


def write_order_of_battle(document: Document, view: HexView, side: Side) -> None:
    document.heading(f"{side.title()} order of battle", keep=70)
    groups: dict[str, list[Piece]] = {}
    for piece in sorted(_pieces_of(view, side), key=_rank):
        groups.setdefault(_group(piece), []).append(piece)
    for title, members in groups.items():
        document.keep(66)
        document.subheading(title)
        write_cards(document, members, partial(_posting, view))
    if not groups:
        document.paragraph("This side has no units.", SMALL)


def write_stacks(document: Document, view: HexView, side: Side) -> None:
    """Every piece in play by its hex or box, since a printed stack shows only its top counter."""
    place = view.place_of
    standing = (piece for piece in _pieces_of(view, side) if place(piece))
    label = view.scenario.map.label
    rows = [
        ("" if index else label(at), piece.name, piece.id, piece.counter, _condition(view, piece))
        for at, stack in groupby(sorted(standing, key=place), key=place)
        for index, piece in enumerate(stack)
    ]
    if rows:
        document.heading(f"{side.title()} forces in play")
        Table(document, _STACK_COLUMNS).write(rows)


def write_cards(
    document: Document, pieces: Sequence[Piece], details: Callable[[Piece], list[str]]
) -> None:
    """Counters in rows, each with its name and some lines about it."""
    room = _CARD_WIDTH - _INDENT - 4
    for first in range(0, len(pieces), _ACROSS):
        shapes: list[Shape] = []
        height = 38.0
        for column, piece in enumerate(pieces[first : first + _ACROSS]):
            x = column * _CARD_WIDTH
            lines = [part for text in details(piece) for part in wrapped(text, _DETAIL, room, 5)]
            shapes.append(Group(x + 17, 18, counter(piece), _SCALE))
            shapes.append(Label(x + _INDENT, 9, piece.name, _NAME, room=room))
            for number, text in enumerate(lines, 1):
                shapes.append(Label(x + _INDENT, 9 + number * _LINE, text, _DETAIL))
            height = max(height, 14 + len(lines) * _LINE)
        document.place(height, shapes)


def areas_in_words(scenario: Scenario, areas: Sequence[str], last: str = "and") -> str:
    """Hexes by their cities, and countries and regions by their names."""
    names = (scenario.map.label(area).replace("_", " ") for area in areas)
    countries = scenario.map.countries
    return listing((name.title() if name in countries else name for name in names), last)


def _pieces_of(view: HexView, side: Side) -> list[Piece]:
    everyone: list[Piece] = [*view.units.values(), *view.air.values(), *view.ships.values()]
    return [piece for piece in everyone if piece.side == side]


def _aboard(piece: Piece) -> str:
    return "" if isinstance(piece, ShipView) else piece.aboard


def _cost(piece: Piece) -> int | None:
    return None if isinstance(piece, ShipView) else piece.cost


def _may_deploy(piece: Piece) -> bool:
    return not isinstance(piece, ShipView) and piece.cost is None


def _condition(view: HexView, piece: Piece) -> str:
    if isinstance(piece, ShipView):
        words = {f"{piece.supplies} RE of supplies": piece.supplies > 0}
        words |= dict.fromkeys(piece.marks, True)
    elif isinstance(piece, AirView):
        words = {
            "inoperative": not piece.operative,
            f"{piece.mission} at {piece.target}": bool(piece.mission),
        }
    else:
        words = {
            f"out of supply, turn {piece.out_of_supply}": piece.out_of_supply > 0,
            "isolated": piece.isolated,
            **dict.fromkeys(piece.marks, True),
        }
    if ship := view.ships.get(_aboard(piece)):
        words[f"aboard {ship.name}"] = True
    if plan := view.plans.get(piece.id):
        words[f"to land at {view.scenario.map.label(plan.hex)}"] = True
    return those_that_hold(words)


def _rank(piece: Piece) -> tuple[bool, bool, bool]:
    return piece.status == "dormant", _cost(piece) is not None, bool(piece.arrives)


def _group(piece: Piece) -> str:
    if piece.status == "dormant":
        return "Breakdown counters"
    if isinstance(piece, ShipView):
        return "Ships"
    if piece.cost is not None:
        return "Reinforcement pool, bought with victory points"
    return "Reinforcements" if piece.arrives else f"{piece.nation.title()} forces at the start"


def _posting(view: HexView, piece: Piece) -> list[str]:
    scenario, cost = view.scenario, _cost(piece)
    posting = scenario.schedule.get(piece.id, ScheduleEntry())
    zone = areas_in_words(scenario, posting.zone, "or")
    lines = [f"{piece.counter} · {piece.id}"]
    if piece.hex:
        lines.append(scenario.map.label(piece.hex))
        lines += [f"May set up in {zone}"] if zone and _may_deploy(piece) else []
    elif piece.status == "waiting":
        terms = (
            f"costs {cost} VP" if cost is not None else "",
            f"{'arrives' if cost is None else 'from'} {piece.arrives}" if piece.arrives else "",
        )
        lines.append(capitalised(", ".join(filter(None, terms))))
        lines += [f"Enters at {zone}"] if zone else []
    elif ship := view.ships.get(_aboard(piece)):
        lines.append(f"Aboard {ship.name}")
    elif piece.box:
        lines.append(f"In {piece.box}")
    elif piece.status != "dormant":
        lines.append(piece.status.capitalize())
    return [*lines, f"Leaves {posting.leaves}"] if posting.leaves else lines
