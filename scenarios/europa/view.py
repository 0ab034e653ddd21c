"""What one audience may know of a game."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from campaign.kernel.events import GM, PUBLIC, Event
from campaign.kernel.words import counted, pick
from scenarios.europa.commands import Policy
from scenarios.europa.model.basics import SIDES, Side, exact
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.state import HexState
from scenarios.europa.model.units import AirUnit, Status, Unit
from scenarios.europa.position import as_known_to
from scenarios.europa.rules.agenda import choice_kinds, policy_of
from scenarios.europa.rules.airbases import airbase_capacity, airbases
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import (
    battalions,
    bulletin,
    special_markers,
    special_marks,
    unseen,
)
from scenarios.europa.rules.movement import movement_fault
from scenarios.europa.rules.routes import mps_left
from scenarios.europa.rules.scoring import net_points, victory_level
from scenarios.europa.rules.sizes import size
from scenarios.europa.rules.stacking import overstack
from scenarios.europa.ship_view import ShipView, ship_view


class UnitView(Struct, frozen=True):
    """`hex` is empty off the map, where it may be in a `box` or `aboard` a ship. `out_of_supply`
    is which turn of it the unit feels, or 0. `marks` are words such as "disrupted". A unit in a
    pool has a `cost` in victory points."""

    id: str
    name: str
    side: Side
    nation: str
    counter: str
    attack: int
    defence: int
    movement: int
    type: str
    size: str
    traits: tuple[str, ...]
    re: Fraction
    hex: str
    status: Status
    mps_left: Fraction
    out_of_supply: int
    isolated: bool
    marks: tuple[str, ...]
    arrives: str
    cost: int | None
    box: str = ""
    aboard: str = ""


class AirView(Struct, frozen=True):
    """`hex` is its base; `mission` and `target` are empty unless it is on one."""

    id: str
    name: str
    side: Side
    nation: str
    counter: str
    type: str
    range: int
    hex: str
    status: Status
    operative: bool
    flown: bool
    mission: str
    target: str
    arrives: str
    cost: int | None
    box: str = ""
    aboard: str = ""


class BoxView(Struct, frozen=True):
    """A holding box, and what is in it. `airbase` is its capacity for air units."""

    name: str
    side: Side
    port: bool
    airbase: int
    units: list[UnitView]
    air: list[AirView]
    ships: list[ShipView]


class Instruction(NamedTuple):
    """How a kind of choice is settled, what "usual" means for it, and the policies it allows."""

    policy: Policy
    usual: str
    policies: tuple[Policy, ...]


Piece = UnitView | AirView | ShipView


class HexView:
    """Made by `view_for`. `game` is the position with the secrets of others taken out, on which
    queries and computer players run the rules; treat it as read-only."""

    def __init__(self, audience: str, game: Game, events: Iterable[Event]) -> None:
        known = game.state
        self.audience = audience
        self.game = game
        self.scenario = game.scenario
        self.events = [event for event in events if audience == GM or event.shown_to(audience)]
        self.turn = game.turn
        self.day = known.day
        self.phase = known.phase
        self.weather = known.weather
        self.owners = known.owners
        self.choice = known.choice
        self.verdict = known.verdict
        self.combats = known.combats
        self.missions = known.missions
        self.plans = known.plans
        self._unseen = unseen(game)

    @property
    def awaited(self) -> Side | None:
        """Whose go it is; nobody's once the game is over."""
        return None if self.verdict else self.choice.side if self.choice else self.turn.side

    @property
    def points(self) -> dict[Side, Fraction]:
        return {side: exact(points) for side, points in self.game.state.points.items()}

    @property
    def level(self) -> str:
        """The level of victory if the game ended on these points."""
        return victory_level(self.game, net_points(self.game)).name

    @property
    def replacements(self) -> dict[str, Fraction]:
        return {nation: exact(points) for nation, points in self.game.state.replacements.items()}

    @cached_property
    def units(self) -> dict[str, UnitView]:
        """Every ground unit, on the map or not."""
        units = self.game.state.units.values()
        return {u.id: _unit_view(self.game, u) for u in units if u.id not in self._unseen}

    @cached_property
    def battalions(self) -> dict[str, tuple[str, ...]]:
        return battalions(self.game)

    @cached_property
    def air(self) -> dict[str, AirView]:
        flight = self.game.state.air.values()
        return {air.id: _air_view(self.game, air) for air in flight if air.id not in self._unseen}

    @cached_property
    def ships(self) -> dict[str, ShipView]:
        fleet = self.game.state.ships.values()
        return {s.id: ship_view(self.game, s) for s in fleet if s.id not in self._unseen}

    @cached_property
    def boxes(self) -> dict[str, BoxView]:
        return {
            name: BoxView(
                name,
                box.side,
                box.port,
                box.airbase,
                [unit for unit in self.units.values() if unit.box == name],
                [air for air in self.air.values() if air.box == name],
                [ship for ship in self.ships.values() if ship.box == name],
            )
            for name, box in self.game.boxes.items()
        }

    @property
    def minefields(self) -> dict[str, Side]:
        """The audience's own, and those that ships have run into, each with who laid it."""
        return {at: side for side, laid in self.game.state.mines.items() for at in laid}

    @cached_property
    def stacks(self) -> dict[str, list[UnitView]]:
        """Troops that have dropped on the enemy are in its stack here, unlike in the rules."""
        found: dict[str, list[UnitView]] = {}
        for unit in self.game.state.units.values():
            if unit.hex:
                found.setdefault(unit.hex, []).append(self.units[unit.id])
        return found

    def place_of(self, piece: Piece) -> str:
        """The hex or the box that it is in, even if aboard a ship there."""
        vessel = piece if isinstance(piece, ShipView) else self.ships.get(piece.aboard, piece)
        return vessel.hex or vessel.box

    @property
    def airbases(self) -> dict[str, int]:
        """Each with the capacity that it has left."""
        game = self.game
        return {at: airbase_capacity(game, at) for side in SIDES for at in airbases(game, side)}

    @cached_property
    def markers(self) -> dict[str, list[str]]:
        """What else lies in each hex, in words: forts, airfields, hits, supplies and the like."""
        found: dict[str, list[str]] = {}
        for at, words in _markers(self.game):
            found.setdefault(at, []).append(words)
        return found

    @cached_property
    def bulletin(self) -> dict[str, list[str]]:
        """How things stand off the map, as lines under headings."""
        return bulletin(self.game)

    @property
    def instructions(self) -> dict[Side, dict[str, Instruction]]:
        """The standing instructions that this audience may see."""
        kinds = choice_kinds(self.game).items()
        return {
            side: {kind: Instruction(policy_of(self.game, side, kind), *how) for kind, how in kinds}
            for side in SIDES
            if self.audience in (side, GM)
        }

    def as_json(self) -> dict[str, Any]:
        """The position in JSON's types, without the scenario. Fractions become text."""
        shown = {name: getattr(self, name) for name in _IN_JSON}
        shown["instructions"] = {
            side: {kind: each.policy for kind, each in given.items()}
            for side, given in self.instructions.items()
        }
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(shown, enc_hook=str))
        return plain


_IN_JSON = (
    *("audience", "day", "turn", "phase", "awaited", "weather", "points", "level", "verdict"),
    *("choice", "combats", "replacements", "units", "air", "missions", "plans", "owners"),
    *("markers", "airbases", "bulletin", "ships", "minefields"),
)


def view_for(
    audience: str, scenario: Scenario, state: HexState, events: Iterable[Event] = ()
) -> HexView:
    """`audience` is a side, "gm" or "public"."""
    audience = pick(audience, (*SIDES, GM, PUBLIC), "side or audience")
    return HexView(audience, as_known_to(audience, scenario, state), events)


def _unit_view(game: Game, unit: Unit) -> UnitView:
    counter, posting = unit.counter, game.scenario.schedule.get(unit.id)
    building = game.state.building.get(unit.id)
    marks = {
        "cadre": unit.full_strength,
        "attacked": unit.attacked,
        "retreated": unit.retreated,
        "disrupted": unit.disrupted,
        "landing": unit.landing_at,
        "amid the enemy": unit.amid_enemy,
        "on limited supply": unit.fed,
        "overstack": unit.hex and unit.id in overstack(game, unit.hex),
        f"building {building}": building,
    }
    mode = "administrative" if unit.moved_by == "administrative" else "ordinary"
    held = not unit.hex or (unit.side == game.side and movement_fault(game, unit, mode))
    return UnitView(
        id=unit.id,
        name=unit.name,
        side=unit.side,
        nation=unit.nation,
        counter=counter.text,
        attack=counter.attack,
        defence=counter.defence,
        movement=counter.movement,
        type=counter.type,
        size=counter.size,
        traits=counter.traits,
        re=size(game, unit),
        hex=unit.hex,
        status=unit.status,
        mps_left=Fraction(0) if held else mps_left(game, unit),
        out_of_supply=unit.turns_out_of_supply,
        isolated=unit.isolated,
        marks=(*(mark for mark, holds in marks.items() if holds), *special_marks(game, unit)),
        arrives=posting.arrives if posting else "",
        cost=posting.cost if posting else None,
        box=unit.box,
        aboard=unit.aboard,
    )


def _air_view(game: Game, air: AirUnit) -> AirView:
    mission = next((each for each in game.state.missions if air.id in each.air), None)
    posting = game.scenario.schedule.get(air.id)
    return AirView(
        id=air.id,
        name=air.name,
        side=air.side,
        nation=air.nation,
        counter=air.counter.text,
        type=air.counter.type,
        range=air.counter.range,
        hex=air.hex,
        status=air.status,
        operative=air.operative,
        flown=air.flown,
        mission=mission.kind if mission else "",
        target=mission.hex if mission else "",
        arrives=posting.arrives if posting else "",
        cost=posting.cost if posting else None,
        box=air.box,
        aboard=air.aboard,
    )


def _markers(game: Game) -> Iterable[tuple[str, str]]:
    state = game.state
    yield from ((at, "fort") for at in state.forts)
    yield from ((at, "airfield") for at in game.terms.airfields)
    yield from ((at, "temporary airfield") for at in state.built_airfields)
    yield from ((at, f"antiaircraft {points}") for at, points in game.terms.antiaircraft.items())
    yield from ((at, f"counts as {name}") for at, name in state.altered_terrain.items())
    yield from ((at, f"{res} RE of supplies") for at, res in state.supplies.items())
    yield from ((at, "ships") for at in state.ships_in)
    yield from ((at, "minefield") for laid in state.mines.values() for at in laid)
    yield from special_markers(game)
    for key, hits in state.hits.items():
        what, at = key.rsplit(" ", 1)
        yield at, f"{counted(hits, 'hit')} on the {what}"
    for edges, fate in ((state.broken_bridges, "broken"), (state.seized_bridges, "seized")):
        for here, there in (edge.split("/") for edge in edges):
            yield here, f"bridge to {there} {fate}"
            yield there, f"bridge to {here} {fate}"
