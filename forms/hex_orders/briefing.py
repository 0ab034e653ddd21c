"""What a blank form tells its player: the forces, the awaited choice and the wordings."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from campaign.kernel.words import listing
from forms.hex_orders.syntax import WORDINGS, special_wordings
from scenarios.europa.commands import Errand
from scenarios.europa.model.basics import Phase, Side
from scenarios.europa.model.state import Choice
from scenarios.europa.ship_view import ShipView
from scenarios.europa.view import AirView, HexView, UnitView

Row = tuple[str, ...]
IN_PLAY = ("on map", "off map")
# All that a full battle has of the core's orders.
_BY_COMPANIES = {
    "deploy": "deploy UNIT at HEX",
    "move": "move UNITS to HEX [via HEXES]",
    "attack": "attack HEX with UNITS [advance UNITS | none]",
    "end": "end turn",
}


class Section(NamedTuple):
    title: str
    headings: Row
    rows: list[Row]


class Briefing:
    def __init__(self, view: HexView, side: Side) -> None:
        self.view, self.side = view, side
        self.title = (
            f"{view.scenario.terms.side_label(side)} orders, turn {view.day}: {view.turn.name}"
        )
        self.choice = view.choice if view.choice and view.choice.side == side else None
        self.units = [unit for unit in view.units.values() if unit.side == side]
        self.air = [air for air in view.air.values() if air.side == side]
        self.ships = [ship for ship in view.ships.values() if ship.side == side]
        self.battalions = view.battalions
        self.orders = {verb: wording for verb, wording in WORDINGS.items() if self._has_use(verb)}
        if self.battalions:
            self.orders |= {
                verb: WORDINGS[verb]._replace(pattern=pattern)
                for verb, pattern in _BY_COMPANIES.items()
            }
        self.orders |= special_wordings(view.game)

    @property
    def phases(self) -> tuple[Phase, ...]:
        """Those for which the side may still give orders."""
        view = self.view
        if view.awaited != self.side or view.turn.side != self.side or view.game.state.form:
            return ()
        return view.turn.phases[view.turn.phases.index(view.phase) :]

    @property
    def advice(self) -> list[str]:
        if self.phases:
            scope = "Give your orders in the order of play. The turn ends after the last one."
        elif self.choice:
            scope = "Only an answer and standing instructions can be sent now."
        else:
            scope = "It is not your go, so only standing instructions can be sent."
        asked = [f"Answer first: {self.choice.prompt}"] if self.choice else []
        return [f"{self.view.scenario.name}. {scope}", *asked]

    @property
    def forces(self) -> list[Section]:
        pieces: list[UnitView | AirView] = [*self.units, *self.air]
        ground = [self._row(u, *self._standing(u)) for u in self.units if u.status in IN_PLAY]
        air = [self._row(air, *_readiness(air)) for air in self.air if air.status in IN_PLAY]
        ships = [self._ship_row(ship) for ship in self.ships if ship.status != "eliminated"]
        bulletin = self.view.bulletin.items()
        notices: list[tuple[str, ...]] = [
            (head, line) for head, lines in bulletin for line in lines
        ]
        mined = (at for at, side in self.view.minefields.items() if side == self.side)
        notices += [("Your minefields", self.view.game.label(at)) for at in mined]
        due = [self._row(piece, *_arrival(piece)) for piece in pieces if piece.status == "waiting"]
        lost = [self._row(unit, "eliminated") for unit in self.units if unit.status == "eliminated"]
        enemies = (unit for unit in self.view.units.values() if unit.side != self.side)
        sighted = [self._row(u, *u.marks) for u in enemies if u.hex and self.battalions]
        battalions: list[Row] = [(name, ", ".join(ids)) for name, ids in self.battalions.items()]
        sections = (
            Section("Battalions", ("Id", "Companies"), battalions),
            Section("Ground units", ("Id", "Name", "Counter", "Hex", "Supply and state"), ground),
            Section("Enemy in sight", ("Id", "Name", "Counter", "Hex", "State"), sighted),
            Section("Air units", ("Id", "Name", "Counter", "Base", "State"), air),
            Section("Ships", ("Id", "Name", "Counter", "Place", "Cargo and state"), ships),
            Section("Yet to arrive", ("Id", "Name", "Counter", "Arrives in", "When"), due),
            Section("Lost", ("Id", "Name", "Counter", "Hex", "State"), lost),
            Section("How things stand", ("Subject", "Now"), notices),
        )
        return [section for section in sections if section.rows]

    @property
    def choices(self) -> list[Section]:
        rows: list[Row] = [
            (kind, policy, listing(policies, "or"), usual)
            for kind, (policy, usual, policies) in self.view.instructions[self.side].items()
        ]
        standing = Section("Standing instructions", ("Kind", "Now", "Policies", "Usual"), rows)
        return [_options(self.choice), standing] if self.choice else [standing] * bool(rows)

    def _row(self, piece: UnitView | AirView, *state: str) -> Row:
        scenario = self.view.scenario
        posting = scenario.schedule.get(piece.id)
        zone = posting.zone if posting and piece.status == "waiting" else ()
        place = piece.aboard or piece.box or piece.hex
        where = self.view.game.label(place) if place else listing(zone, "or")
        return piece.id, piece.name, piece.counter, where, ", ".join(state)

    def _ship_row(self, ship: ShipView) -> Row:
        state = [
            *ship.cargo,
            *([f"{ship.supplies} supplies"] if ship.supplies else []),
            *ship.marks,
        ]
        state += [f"due {ship.arrives}"] if ship.status == "waiting" else []
        where = self.view.game.label(ship.hex or ship.box)
        return ship.id, ship.name, ship.counter, where, ", ".join(state)

    def _standing(self, unit: UnitView) -> Iterator[str]:
        supply = () if self.battalions else (_supply(unit),)
        yield from (*supply, *unit.marks) if unit.hex else ()
        if planned := self.view.plans.get(unit.id):
            yield f"landing planned at {self.view.game.label(planned.hex)}"

    def _has_use(self, verb: str) -> bool:
        """Orders for ships and mines are left out where the side has none."""
        if self.battalions:
            return verb in _BY_COMPANIES
        if verb in ("embark", "unload"):
            return any(ship.kind in ("transport", "landing craft") for ship in self.ships)
        if verb == "bombard":
            return any(ship.gunnery for ship in self.ships)
        return verb != "lay mines" or self.side in self.view.scenario.terms.sea.minefields

    @property
    def wordings(self) -> list[str]:
        scenario = self.view.scenario
        boxes = [box.name for box in scenario.boxes.values() if box.side == self.side]
        sheets = [sheet.name for sheet in scenario.map.sheets]
        number = f"a number with its sheet ({listing(sheets, 'or')})" if sheets else "a number"
        patterns = [wording.pattern for wording in self.orders.values()]
        if self.battalions:
            return [
                *patterns,
                "UNITS are companies or whole battalions, with commas between them.",
                "HEX is a number or a place. A part in [ ] may be left out; | means or.",
                "Those who cannot reach a hex go as near as they can, so to attack an enemy, "
                "move to its hex first. Name guns among the attackers for their support.",
            ]
        return [
            *patterns,
            "UNITS, AIR and SHIPS are ids or names, with commas between them.",
            f"HEX is {number} or a town. A part in [ ] may be left out; | means or.",
            *([f"BOX is {listing(boxes, 'or')}."] if boxes else []),
            f"MISSION is {listing(get_args(Errand), 'or')}.",
        ]


def _options(choice: Choice) -> Section:
    count = listing(map(str, sorted({choice.fewest, choice.most})), "to")
    rows: list[Row] = [
        (option.id, option.label, "the usual pick" if option.id in choice.default else "")
        for option in choice.options
    ]
    return Section(f"{choice.prompt} (pick {count})", ("Option", "Meaning", "Note"), rows)


def _supply(unit: UnitView) -> str:
    supply = f"out of supply (turn {unit.out_of_supply})" if unit.out_of_supply else "in supply"
    return f"{supply}, isolated" if unit.isolated else supply


def _readiness(air: AirView) -> Iterator[str]:
    yield "inoperative" if not air.operative else "flown" if air.flown else "ready"
    if air.mission:
        yield f"{air.mission} at {air.target}"


def _arrival(piece: UnitView | AirView) -> Iterator[str]:
    if piece.arrives:
        yield f"due {piece.arrives}"
    if piece.cost is not None:
        yield f"on call for {piece.cost} VP"
