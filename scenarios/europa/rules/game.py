"""A scenario with its state, dice and rulebook: the first argument of every rule."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from msgspec.structs import replace

from campaign.kernel.dice import Dice, Roll
from campaign.kernel.events import PUBLIC, Event
from campaign.kernel.refusal import refuse
from campaign.kernel.words import shortened, suggestion
from scenarios.europa.model.basics import Side, exact
from scenarios.europa.model.charts import Terrain, Weather
from scenarios.europa.model.scenario import PlayerTurn, Scenario
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.state import HexState, Task
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.book import Amendment, Rulebook, rule

Piece = TypeVar("Piece", bound=Unit | AirUnit | Ship)


class Game:
    """It changes the state that it is given, so the referee gives it a copy.

    `final` turns true once something has happened that cannot be taken back.
    """

    def __init__(
        self, scenario: Scenario, state: HexState, rulebook: Rulebook, dice: Dice | None = None
    ) -> None:
        self.scenario = scenario
        self.terms = scenario.terms
        self.map = scenario.map
        self.distance = scenario.map.grid.distance
        self.charts = scenario.charts
        self.board = scenario.board
        self.boxes = scenario.boxes
        self.state = state
        self.rulebook = rulebook
        self.events: list[Event] = []
        self.final = False
        self.answer: tuple[str, ...] | None = None
        self.memo: dict[Hashable, Any] = {}
        self._dice = dice
        self._stacks: dict[str, list[Unit]] | None = None

    @property
    def turn(self) -> PlayerTurn:
        return self.scenario.turns[self.state.day - 1]

    @property
    def side(self) -> Side:
        """The phasing side."""
        return self.turn.side

    @property
    def stacks(self) -> dict[str, list[Unit]]:
        if self._stacks is None:
            self._stacks = {}
            for unit in self.state.units.values():
                if unit.hex and not unit.amid_enemy:
                    self._stacks.setdefault(unit.hex, []).append(unit)
        return self._stacks

    def stack(self, at: str) -> Sequence[Unit]:
        return self.stacks.get(at, ())

    def holder(self, at: str) -> Side | None:
        """Whose units stand in a hex."""
        return stack[0].side if (stack := self.stacks.get(at)) else None

    def troops(self, side: Side) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.hex and unit.side == side]

    def aircraft(self, side: Side) -> list[AirUnit]:
        return [air for air in self.state.air.values() if air.hex and air.side == side]

    def air_force(self, side: Side) -> list[AirUnit]:
        """Its air units in play, those off the map too."""
        return [air for air in self.state.air.values() if air.base and air.side == side]

    def fleet(self, side: Side) -> list[Ship]:
        return [ship for ship in self.state.ships.values() if ship.place and ship.side == side]

    def in_box(self, name: str) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.box == name]

    def beside(self, at: str) -> list[Unit]:
        """The units next to a hex, those that stand off it further down a fjord, and those that
        have dropped on the enemy in it."""
        around = self.board.around(at)
        afar = (
            unit
            for unit in self.state.units.values()
            if (unit.landing_at == at and unit.hex not in (at, *around))
            or (unit.amid_enemy and unit.hex == at)
        )
        return [*(unit for there in around for unit in self.stack(there)), *afar]

    def label(self, place: str) -> str:
        """A hex, a box or a ship, in words."""
        return str(self.state.ships.get(place) or self.map.label(place))

    def still_on_map(self, ids: Iterable[str]) -> list[Unit]:
        return [unit for name in ids if (unit := self.state.units[name]).hex]

    def owns(self, side: Side, at: str) -> bool:
        return self.state.owners.get(at) == side

    def is_friendly(self, side: Side, at: str) -> bool:
        """Owned, and with no enemy in it: a disrupted unit stands in a hex without taking it."""
        return self.owns(side, at) and self.holder(at) in (side, None)

    def terrain_name(self, at: str) -> str:
        return self.state.altered_terrain.get(at) or self.map.terrain_at[at]

    def terrain(self, at: str) -> Terrain:
        return self.charts.terrain[self.terrain_name(at)]

    def weather_name(self, at: str) -> str:
        return self.state.weather[self.scenario.zone_of(at)]

    def weather(self, at: str) -> Weather:
        return self.charts.weather[self.weather_name(at)]

    def used(self, what: str) -> Fraction:
        """How much of a capacity has gone in this player turn."""
        return exact(self.state.used.get(what, "0"))

    def use(self, what: str, amount: Fraction | int) -> None:
        self.state.used[what] = str(self.used(what) + amount)

    def noted(self, heading: str) -> tuple[str, ...]:
        """A title's own bookkeeping, which everyone may see."""
        return self.state.notes.get(heading, ())

    def note(self, heading: str, *entries: str) -> None:
        self.state.notes[heading] = (*self.noted(heading), *entries)

    def own_units(self, ids: Sequence[str]) -> list[Unit]:
        """The phasing side's units on the map that an order names."""
        return self._own(ids, self.state.units, "unit")

    def own_air(self, ids: Sequence[str]) -> list[AirUnit]:
        """In play, on the map or off it."""
        return self._own(ids, self.state.air, "air unit", anywhere=True)

    def own_troops(self, ids: Sequence[str]) -> list[Unit]:
        """Ground units in play: on the map, in a box or aboard a ship."""
        return self._own(ids, self.state.units, "unit", anywhere=True)

    def own_ships(self, ids: Sequence[str]) -> list[Ship]:
        return self._own(ids, self.state.ships, "ship", anywhere=True)

    def own_piece(self, name: str) -> Unit | AirUnit:
        """A ground or air unit of the phasing side, on the map or off it."""
        if name in self.state.air:
            return self._named(name, self.state.air, "air unit")
        return self._named(name, self.state.units, "unit")

    def check_hex(self, at: str) -> None:
        if at not in self.board.number:
            raise refuse(f"There is no hex “{shortened(at)}” on the map", "E3")

    def change(self, piece: Piece, **changes: Any) -> Piece:
        """Alter a piece as it now is, however old the value in hand. A change of status takes
        it out of its box or ship, unless one is named too."""
        self.changed()
        state = self.state
        pieces: dict[str, Any] = state.units if isinstance(piece, Unit) else state.air
        if isinstance(piece, Ship):
            pieces = state.ships
        elif "status" in changes:
            changes.setdefault("aboard", "")
        if "status" in changes:
            changes.setdefault("box", "")
        altered: Piece = replace(pieces[piece.id], **changes)
        pieces[piece.id] = altered
        return altered

    def changed(self) -> None:
        self.memo.clear()
        self._stacks = None

    def then(self, *tasks: Task) -> None:
        """Run these next, before anything that is already waiting."""
        self.state.agenda[:0] = tasks

    def roll(self, label: str) -> Roll:
        if self._dice is None:
            raise RuntimeError(f"A query may not roll dice: {label}")
        self.final = True
        use = self.state.rolled[label] = self.state.rolled.get(label, 0) + 1
        return self._dice.roll(self.state.day, PUBLIC, label, use, 6)

    def roll_two(self, label: str) -> tuple[Roll, Roll]:
        return self.roll(label), self.roll(label)

    def tell(
        self,
        kind: str,
        rule: str,
        text: str,
        *rolls: Roll,
        at: str = "",
        unit: str = "",
        seen_by: tuple[str, ...] = (PUBLIC,),
    ) -> None:
        day, phase = self.state.day, self.state.phase
        text = text[0].upper() + text[1:]
        at = at if at in self.board.number else ""
        number = citation(self, rule)
        self.events.append(Event(day, phase, kind, number, text, seen_by, rolls, at, unit))

    def _own(
        self, ids: Sequence[str], pieces: Mapping[str, Piece], what: str, anywhere: bool = False
    ) -> list[Piece]:
        if not ids or len(set(ids)) < len(ids):
            raise refuse(f"The order must name at least one {what}, and each only once", "E4")
        found = [self._named(name, pieces, what) for name in ids]
        for piece in found:
            if not (piece.hex or (anywhere and piece.status == "off map")):
                raise refuse(f"{piece} is not on the map: it is {piece.status}", "E4")
        return found

    def _named(self, name: str, pieces: Mapping[str, Piece], what: str) -> Piece:
        if name not in pieces:
            ours = (piece.id for piece in pieces.values() if piece.side == self.side)
            raise refuse(f"There is no {what} “{shortened(name)}”", fix=suggestion(name, ours))
        if pieces[name].side != self.side:
            raise refuse(f"{pieces[name]} belongs to the other side", "E4")
        return pieces[name]


@rule
def citation(game: Game, number: str) -> str:
    """The number by which events, choices and refusals cite a rule: a title gives its own."""
    return number


def renumber(title: Amendment, numbers: dict[str, str]) -> None:
    """Has a title cite some of the core's rules by its own numbers."""
    title.replaces(citation)(lambda usual, game, number: numbers.get(number) or usual(game, number))
