"""From a verb and its parts to a command."""

from typing import TypeVar, get_args

from campaign.kernel.words import listing
from forms.hex_orders.cursor import Misread
from forms.hex_orders.lexicon import EITHER
from forms.hex_orders.map_sheets import fit_for, settle
from forms.hex_orders.parts import Parts
from forms.hex_orders.syntax import Wording
from scenarios.europa import commands
from scenarios.europa.commands import Arrival, Command, Errand, Installation
from scenarios.europa.model.units import Mode
from scenarios.europa.view import HexView

Word = TypeVar("Word", bound=str)


class Builder:
    """`at` is where the order starts, and so where a missing part is reported."""

    def __init__(self, view: HexView, verb: str, parts: Parts, at: int) -> None:
        self._view, self._verb, self._parts, self._at = view, verb, parts, at

    def special(self, wording: Wording) -> Command:
        """What its parts must be is left to the title, so long as it has any."""
        parts = self._parts
        if wording.takes and "[" not in wording.pattern and parts == Parts():
            raise Misread(self._at, "The order is not complete")
        place = self._hex if parts.hex else ""
        return commands.Special(self._verb, tuple(parts.units or ()), place, parts.amount or 0)

    def build(self) -> list[Command]:
        """An order that takes one unit is given once for each unit named."""
        parts, verb = self._parts, self._verb
        match verb:
            case "move":
                mode: Mode = self._one_of(parts.way or "ordinary", get_args(Mode), "way to move")
                via = tuple(map(self._settled, parts.via or ()))
                return [commands.Move(self._units, self._hex, mode, via)]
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
            case "plan landing":
                return [commands.PlanLanding(self._units, self._hex)]
            case "land":
                return [commands.Land(self._units, parts.supplies or 0)]
            case "embark":
                return [self._embarking()]
            case "unload":
                return [commands.Unload(self._units)]
            case "bombard":
                return [commands.Bombard(self._units, self._hex)]
            case "lay mines":
                return [commands.LayMines(self._hex)]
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
            case "seize bridge":
                return commands.SeizeBridge(unit, self._hex)
            case "build":
                work = self._one_of(parts.work, ("fort", "airfield"), "thing to build")
                return commands.Build(unit, "fort" if work == "fort" else "airfield")
            case "demolish" | "repair":
                named = "airbase" if parts.work == "airfield" else parts.work
                what: Installation = self._one_of(named, get_args(Installation), f"thing to {verb}")
                job = commands.Repair if verb == "repair" else commands.Demolish
                return job(unit, what, self._hex if parts.hex else "")
            case "break down":
                return commands.BreakDown(unit)
        return commands.Assemble(unit)

    def _embarking(self) -> Command:
        ships = [name for name in self._units if name in self._view.ships]
        if len(ships) != 1:
            raise Misread(self._at, "The order must name one ship")
        cargo = tuple(name for name in self._units if name not in ships)
        return commands.Embark(ships[0], cargo, self._parts.supplies or 0)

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
        return self._settled(self._parts.hex)

    def _settled(self, named: str) -> str:
        if EITHER not in named:
            return named
        # A train or a transfer may go a long way, so nearness settles nothing.
        far = self._parts.way == "rail" or self._parts.mission == "transfer"
        verb = "" if far and self._verb != "reinforce" else self._verb
        return settle(named, fit_for(self._view, verb, self._parts.units or ()), self._at)

    def _one_of(self, typed: str | None, allowed: tuple[Word, ...], what: str) -> Word:
        for word in allowed:
            if word == typed:
                return word
        text = f"“{typed}” is not a {what}" if typed else f"The order names no {what}"
        raise Misread(self._at, text, f"Use {listing(allowed, 'or')}")
