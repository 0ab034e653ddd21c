"""A scenario: a hex game's terms, map, charts and forces, which never change."""

from functools import cached_property

from msgspec import field

from scenarios.europa.model.basics import FULL_TURN, SIDES, Phase, Record, Side, dates, enemy
from scenarios.europa.model.board import HexBoard
from scenarios.europa.model.charts import Charts
from scenarios.europa.model.companies import Company
from scenarios.europa.model.hexmap import Map
from scenarios.europa.model.sea_terms import HoldingBox
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.terms import Terms
from scenarios.europa.model.units import AirUnit, Unit

FULL_BATTLE = "full-battle"


class ScheduleEntry(Record, frozen=True):
    """Where a unit may deploy or arrive, and when. One with a `cost` in victory points is in a
    pool: it comes only if its side calls for it. One with an `option` is in the game only if that
    is switched on."""

    zone: tuple[str, ...] = ()
    arrives: str = ""
    leaves: str = ""
    cost: int | None = None
    option: str = ""


class PlayerTurn(Record, frozen=True):
    """`day` counts from 1. `special` is "set-up", a special turn's id, or empty."""

    day: int
    name: str
    date: str
    side: Side
    phases: tuple[Phase, ...]
    special: str = ""


class Scenario(Record, frozen=True, dict=True):
    """Tables are built on it as they are needed, so keep a decoded one for as long as you can."""

    terms: Terms
    map: Map
    charts: Charts
    units: tuple[Unit, ...] = ()
    air: tuple[AirUnit, ...] = ()
    schedule: dict[str, ScheduleEntry] = field(default_factory=dict)
    forces_note: str = ""
    ships: tuple[Ship, ...] = ()
    companies: dict[str, Company] = field(default_factory=dict)
    secrets: dict[Side, tuple[str, ...]] = field(default_factory=dict)
    """The state's `secrets` at the start."""

    @property
    def is_by_companies(self) -> bool:
        """Whether it is a full battle. An onlooker's copy of one has no `companies`."""
        return self.terms.rules == FULL_BATTLE

    @property
    def name(self) -> str:
        return self.terms.name

    @property
    def title(self) -> str:
        """Whose rules it is played by."""
        return self.terms.rules

    @property
    def options(self) -> tuple[str, ...]:
        return self.terms.options

    @cached_property
    def board(self) -> HexBoard:
        return HexBoard(self.map, self.charts, self.terms)

    def zone_of(self, at: str) -> str:
        """A hex's weather zone."""
        return self.board.zone_at.get(at, self.terms.climate)

    @cached_property
    def boxes(self) -> dict[str, HoldingBox]:
        return {box.name: box for box in self.terms.sea.boxes}

    @cached_property
    def turns(self) -> tuple[PlayerTurn, ...]:
        """Every player turn in order, the two of the set-up first (E4)."""
        terms, first = self.terms, self.terms.when or self.terms.first_turn
        turns: list[PlayerTurn] = []

        def add(name: str, date: str, side: Side, phases: tuple[Phase, ...], special: str) -> None:
            turns.append(PlayerTurn(len(turns) + 1, name, date, side, phases, special))

        for side in (terms.deploys_first, enemy(terms.deploys_first)):
            add(f"{terms.side_label(side)} set-up", first, side, ("set-up",), "set-up")
        for turn in terms.special_turns:
            add(turn.name, first, turn.side, turn.phases, turn.id)
        for date in () if terms.when else dates(first, terms.last_turn):
            for side in SIDES:
                add(f"{date}, {terms.side_label(side)} turn", date, side, FULL_TURN, "")
        return tuple(turns)
