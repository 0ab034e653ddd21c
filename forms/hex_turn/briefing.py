"""What a blank form tells its player: the forces, the awaited choice and the wordings."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from campaign.kernel.words import listing
from forms.hex_turn.wordings import WORDINGS
from scenarios.europa.commands import Errand
from scenarios.europa.model.basics import Phase, Side
from scenarios.europa.model.state import Choice
from scenarios.europa.view import AirView, HexView, UnitView

Row = tuple[str, ...]


class Section(NamedTuple):
    title: str
    headings: Row
    rows: list[Row]


class Briefing:
    def __init__(self, view: HexView, side: Side) -> None:
        self.view, self.side = view, side
        self.title = f"{side.title()} orders, turn {view.day}: {view.turn.name}"
        self.choice = view.choice if view.choice and view.choice.side == side else None
        self.units = [unit for unit in view.units.values() if unit.side == side]
        self.air = [air for air in view.air.values() if air.side == side]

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
        ground = [self._row(unit, _supply(unit), *unit.marks) for unit in self.units if unit.hex]
        air = [self._row(air, *_readiness(air)) for air in self.air if air.hex]
        due = [self._row(piece, *_arrival(piece)) for piece in pieces if piece.status == "waiting"]
        lost = [self._row(unit, "eliminated") for unit in self.units if unit.status == "eliminated"]
        sections = (
            Section("Ground units", ("Id", "Name", "Counter", "Hex", "Supply and state"), ground),
            Section("Air units", ("Id", "Name", "Counter", "Base", "State"), air),
            Section("Yet to arrive", ("Id", "Name", "Counter", "Arrives in", "When"), due),
            Section("Lost", ("Id", "Name", "Counter", "Hex", "State"), lost),
        )
        return [section for section in sections if section.rows]

    @property
    def choices(self) -> list[Section]:
        rows: list[Row] = [
            (kind, policy, listing(policies, "or"), usual)
            for kind, (policy, usual, policies) in self.view.instructions[self.side].items()
        ]
        standing = Section("Standing instructions", ("Kind", "Now", "Policies", "Usual"), rows)
        return [_options(self.choice), standing] if self.choice else [standing]

    def _row(self, piece: UnitView | AirView, *state: str) -> Row:
        scenario = self.view.scenario
        posting = scenario.schedule.get(piece.id)
        zone = posting.zone if posting and piece.status == "waiting" else ()
        where = scenario.map.label(piece.hex) if piece.hex else listing(zone, "or")
        return piece.id, piece.name, piece.counter, where, ", ".join(state)


def wordings() -> list[str]:
    return [
        *(wording.pattern for wording in WORDINGS.values()),
        "UNITS and AIR are ids or names, with commas between them.",
        "HEX is a number or a town. A part in [ ] may be left out; | means or.",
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
