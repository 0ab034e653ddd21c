"""Limited intelligence: only the Allies and the GM know what is in the Allied holding boxes."""

from typing import TypeVar

from msgspec.structs import replace

from campaign.kernel.events import GM
from scenarios.europa.model.basics import Side
from scenarios.europa.model.scenario import Scenario, ScheduleEntry
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import box_witnesses, bulletin, conceal, unseen

LIMITED_INTELLIGENCE = Switch(
    "limited-intelligence",
    "Limited intelligence",
    "The Axis learns nothing of the forces in Allied holding boxes.",
)

Piece = TypeVar("Piece", Unit, AirUnit, Ship)

_UNSEEN, _INSIDERS = "unseen", ("allied", GM)


def _boxes(game: Game) -> set[str]:
    return {box.name for box in game.terms.sea.boxes if box.side == "allied"}


def _is_secret(game: Game, piece: Unit | AirUnit | Ship) -> bool:
    """The eliminated are hidden too, or one that was rebuilt in a box would be missed from them."""
    if piece.side != "allied" or piece.hex:
        return False
    if not isinstance(piece, Ship) and piece.aboard:
        return not game.state.ships[piece.aboard].hex
    if piece.status == "waiting":
        zone = game.scenario.schedule.get(piece.id, ScheduleEntry()).zone
        return any(place in game.boxes or place in game.state.ships for place in zone)
    return not any(piece.id in mission.air for mission in game.state.missions)


def _blank(piece: Piece) -> Piece:
    nowhere = replace(piece, hex="", box="", status="off map")
    return (
        replace(nowhere, supplies=0) if isinstance(nowhere, Ship) else replace(nowhere, aboard="")
    )


def _censored(game: Game) -> Scenario:
    """The scenario without what starts in a box or is due in one."""
    whole, boxes = game.scenario, _boxes(game)
    ships = {ship.id for ship in whole.ships if ship.box in boxes}
    secret = {n for n, posting in whole.schedule.items() if not boxes.isdisjoint(posting.zone)}
    pieces: list[Unit | AirUnit] = [*whole.units, *whole.air]
    secret |= {p.id for p in pieces if p.box in boxes or p.aboard in ships}
    censored = replace(
        whole,
        units=tuple(_blank(unit) if unit.id in secret else unit for unit in whole.units),
        air=tuple(_blank(air) if air.id in secret else air for air in whole.air),
        ships=tuple(_blank(ship) if ship.id in secret else ship for ship in whole.ships),
        schedule=whole.schedule | dict.fromkeys(secret, ScheduleEntry()),
    )
    # The map is the same, so the tables that have been built on it serve both.
    vars(censored)["board"] = whole.board
    return censored


@LIMITED_INTELLIGENCE.replaces(conceal)
def empty_the_boxes(usual: Usual[[str], None], game: Game, audience: str) -> None:
    usual(game, audience)
    if audience in _INSIDERS or not _boxes(game):
        return
    state, printed = game.state, game.scenario
    units = {
        unit.id: _blank(unit) for unit in printed.units if _is_secret(game, state.units[unit.id])
    }
    air = {air.id: _blank(air) for air in printed.air if _is_secret(game, state.air[air.id])}
    ships = {s.id: _blank(s) for s in printed.ships if _is_secret(game, state.ships[s.id])}
    state.units |= units
    state.air |= air
    state.ships |= ships
    state.notes[_UNSEEN] = (*units, *air, *ships)
    game.scenario = game.board.table("censored scenario", lambda: _censored(game))
    game.changed()


@LIMITED_INTELLIGENCE.replaces(unseen)
def leave_them_out(usual: Usual[[], frozenset[str]], game: Game) -> frozenset[str]:
    return usual(game).union(game.noted(_UNSEEN))


@LIMITED_INTELLIGENCE.replaces(box_witnesses)
def keep_it_quiet(usual: Usual[[Side], tuple[str, ...]], game: Game, side: Side) -> tuple[str, ...]:
    return _INSIDERS if side == "allied" else usual(game, side)


@LIMITED_INTELLIGENCE.replaces(bulletin)
def say_so(usual: Usual[[], dict[str, list[str]]], game: Game) -> dict[str, list[str]]:
    lines = [f"What is in {name} is known only to the Allies" for name in sorted(_boxes(game))]
    heading = f"Holding boxes ({LIMITED_INTELLIGENCE.rule})"
    return usual(game) | ({heading: lines} if lines else {})
