"""From a verb and its parts to a command."""

from typing import TypeVar, get_args

from campaign.kernel.words import listing
from forms.hex_turn.cursor import Misread
from forms.hex_turn.parts import Parts
from scenarios.europa import commands
from scenarios.europa.commands import Arrival, Command, Errand, Installation
from scenarios.europa.model.units import Mode
from scenarios.europa.view import HexView

Word = TypeVar("Word", bound=str)


class Builder:
    """`at` is where the order starts, and so where a missing part is reported."""

    def __init__(self, view: HexView, parts: Parts, at: int) -> None:
        self._view, self._parts, self._at = view, parts, at

    def build(self, verb: str) -> list[Command]:
        """An order that takes one unit is given once for each unit named."""
        parts = self._parts
        match verb:
            case "move":
                mode: Mode = self._one_of(parts.way or "ordinary", get_args(Mode), "way to move")
                return [commands.Move(self._units, self._hex, mode, tuple(parts.via or ()))]
            case "overrun":
                return [commands.Overrun(self._units, self._hex)]
            case "attack":
                advance = None if parts.advance is None else tuple(parts.advance)
                return [commands.Attack(self._units, self._hex, parts.surprise or "", advance)]
            case "fly":
                mission: Errand = self._one_of(parts.mission, get_args(Errand), "mission")
                return [commands.Fly(self._units, mission, self._hex)]
            case "airlift" | "drop":
                return [self._carrying(commands.Drop if verb == "drop" else commands.Airlift)]
            case "sail":
                return [commands.Sail(self._units, self._hex)]
            case "ship":
                if parts.supplies is None:
                    raise Misread(self._at, "The order does not say how many supplies")
                return [commands.ShipSupplies(parts.supplies, self._hex)]
        return [self._for_one(verb, unit) for unit in self._units]

    def _for_one(self, verb: str, unit: str) -> Command:
        parts = self._parts
        match verb:
            case "deploy":
                return commands.Deploy(unit, self._hex)
            case "reinforce":
                by: Arrival = self._one_of(parts.way or "land", get_args(Arrival), "way to arrive")
                return commands.Reinforce(unit, self._hex, by)
            case "replace":
                return commands.Replace(unit, self._hex)
            case "plan landing":
                return commands.PlanLanding((unit,), self._hex)
            case "seize bridge":
                return commands.SeizeBridge(unit, self._hex)
            case "build":
                work = self._one_of(parts.work, ("fort", "airfield"), "thing to build")
                return commands.Build(unit, "fort" if work == "fort" else "airfield")
            case "demolish" | "repair":
                named = "airbase" if parts.work == "airfield" else parts.work
                what: Installation = self._one_of(named, get_args(Installation), f"thing to {verb}")
                job = commands.Repair if verb == "repair" else commands.Demolish
                return job(unit, what, parts.hex or "")
            case "break down":
                return commands.BreakDown(unit)
            case "assemble":
                return commands.Assemble(unit)
        return commands.Land((unit,))

    def _carrying(self, kind: type[commands.Airlift | commands.Drop]) -> Command:
        air = tuple(unit for unit in self._units if unit in self._view.air)
        cargo = tuple(unit for unit in self._units if unit not in self._view.air)
        if not air:
            raise Misread(self._at, "The order names no air unit to carry the load")
        return kind(air, self._hex, cargo, self._parts.supplies or 0)

    @property
    def _units(self) -> tuple[str, ...]:
        if not self._parts.units:
            raise Misread(self._at, "The order names no unit")
        return tuple(self._parts.units)

    @property
    def _hex(self) -> str:
        if not self._parts.hex:
            raise Misread(self._at, "The order names no hex")
        return self._parts.hex

    def _one_of(self, typed: str | None, allowed: tuple[Word, ...], what: str) -> Word:
        for word in allowed:
            if word == typed:
                return word
        text = f"“{typed}” is not a {what}" if typed else f"The order names no {what}"
        raise Misread(self._at, text, f"Use {listing(allowed, 'or')}")
