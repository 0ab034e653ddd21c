"""The working table of one step: a forked state, the dice, and the events so far."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from campaign.definition import Setting
from campaign.kernel.dice import Dice, Roll
from campaign.kernel.events import GM, PUBLIC, Event
from campaign.platoons import wipe_out
from campaign.state import State
from campaign.units import ELIMINATED, Dsu


class _Line(Protocol):
    @property
    def rolls(self) -> tuple[int, int]: ...


Line = TypeVar("Line", bound=_Line)


class Umpire:
    def __init__(self, setting: Setting, state: State, dice: Dice) -> None:
        self.setting = setting
        self.rules = setting.rules
        self.board = setting.board
        self.state = state.fork()
        self.events: list[Event] = []
        self.stage = ""
        self._dice = dice

    def roll(self, label: str, audience: str, faces: int) -> Roll:
        uses = self.state.label_uses
        use = uses[label] = uses.get(label, 0) + 1
        return self._dice.roll(self.state.day, audience, label, use, faces)

    def roll_on(self, table: Sequence[Line], label: str, audience: str) -> tuple[Line, Roll]:
        """Rolls on a table whose lines cover a die from 1 upward."""
        roll = self.roll(label, audience, table[-1].rolls[1])
        return next(line for line in table if roll.value <= line.rolls[1]), roll

    def tell(
        self,
        seen_by: tuple[str, ...],
        kind: str,
        rule: str,
        text: str,
        rolls: tuple[Roll, ...] = (),
        place: str = "",
        unit: str = "",
    ) -> None:
        self.events.append(
            Event(self.state.day, self.stage, kind, rule, text, seen_by, rolls, place, unit)
        )

    def announce(
        self, kind: str, rule: str, text: str, rolls: tuple[Roll, ...] = (), place: str = ""
    ) -> None:
        """Tells everyone."""
        self.tell((PUBLIC,), kind, rule, text, rolls, place)

    def report(
        self, dsu: Dsu, kind: str, rule: str, text: str, rolls: tuple[Roll, ...] = ()
    ) -> None:
        """Tells a DSU's side and the GM."""
        self.tell((dsu.side, GM), kind, rule, text, rolls, dsu.sector, dsu.id)

    def capture(self, sector: str, side: str, rule: str) -> None:
        self.state.owners[sector] = side
        text = f"{self.board.label[sector]} fell to the {self.setting.sides[side].name} side"
        self.announce("capture", rule, text, place=sector)

    def eliminate(self, dsu: Dsu, rule: str, why: str) -> None:
        """K1.4, K4.7."""
        lost = [unit for unit in self.state.attachments.values() if unit.dsu == dsu.id]
        also = "".join(f"; {unit.id} was lost with it" for unit in lost if not unit.destroyed)
        self.report(dsu, "eliminated", rule, f"{dsu.id} was eliminated: {why}{also}")
        for unit in lost:
            wipe_out(unit)
            unit.dsu = ""
        for rsu in dsu.rsus:
            wipe_out(rsu)
            rsu.destroyed = True
        dsu.sector, dsu.fell, dsu.loans = ELIMINATED, self.state.day, ()
