"""What people hand in between two steps: orders, air, attachments, stand-ins and results."""

from collections.abc import Mapping

from msgspec.structs import replace

from campaign.battle import Battle, Result
from campaign.definition import Setting
from campaign.fog import view_for
from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import counted, fold, listing
from campaign.losses import with_named_checked
from campaign.orders import Draft, check_orders
from campaign.phases import MUSTER, ORDERS
from campaign.results import check_result
from campaign.state import State
from campaign.units import ELIMINATED, Orders
from campaign.view import View


class Inbox:
    """Lays inputs on a fork of a state. A method that refuses changes no order or result."""

    def __init__(self, setting: Setting, state: State) -> None:
        self.setting = setting
        self.state = state.fork()
        self._views: dict[str, View] = {}

    def give_orders(self, draft: Draft) -> Orders:
        self._need_phase("Orders", ORDERS)
        dsu = self.state.dsus[draft.dsu]
        if dsu.side not in self._views:
            self._views[dsu.side] = view_for(dsu.side, self.setting, self.state)
        try:
            dsu.orders = check_orders(self._views[dsu.side], draft)
        except Refusal:
            self.note_refusal(dsu.id)
            raise
        return dsu.orders

    def note_refusal(self, dsu_or_side: str) -> None:
        self.state.refused = (*self.state.refused, dsu_or_side)

    def assign_air(self, side: str, strikes: Mapping[str, int]) -> None:
        """Changes these DSUs' strikes, and leaves the side's others as they are (K4.5)."""
        self._need_phase("Air strikes", ORDERS)
        dsus, allotted = self.state.dsus, self.state.air[side]
        faults = []
        for dsu, count in strikes.items():
            if not dsus[dsu].on_map:
                faults.append(Fault(f"{dsu} is not on the map, so it gets no air strikes", "K4.5"))
            if count < 0:
                faults.append(Fault(f"{dsu} cannot have {count} air strikes", "K4.5"))
        plan = {dsu.id: dsu.strikes for dsu in dsus.values() if dsu.side == side} | dict(strikes)
        if sum(plan.values()) > allotted:
            shares = listing(f"{dsu} {count}" for dsu, count in plan.items() if count)
            text = (
                f"That makes {counted(sum(plan.values()), 'air strike')} ({shares}), and the "
                f"{self.setting.sides[side].name} side has {allotted} today"
            )
            fix = "Give fewer, or take some from another DSU" if allotted else ""
            faults.append(Fault(text, "K4.5", fix=fix))
        if faults:
            self.note_refusal(side)
        raise_any(faults)
        for dsu, count in strikes.items():
            dsus[dsu].strikes = count

    def attach(self, attachment: str, dsu: str) -> None:
        """An empty `dsu` takes the attachment back (K4.7)."""
        self._need_phase("Attachments", MUSTER, ORDERS)
        unit = self.state.attachments[attachment]
        if unit.destroyed:
            raise refuse(f"{unit.id} has been destroyed", "K4.7")
        if dsu and self.state.dsus[dsu].side != unit.side:
            side = self.setting.sides[unit.side].name
            raise refuse(f"{unit.id} belongs to the {side} side, and {dsu} does not", "K4.7")
        if dsu and self.state.dsus[dsu].sector == ELIMINATED:
            raise refuse(f"{dsu} has been eliminated", "K4.7", fix="Name another DSU")
        unit.dsu = dsu

    def battle(self, sector: str) -> Battle:
        """The battle that waits for its result in a sector, given by id or name."""
        return find_battle(self.setting, self.state.open_battles(), sector, "waiting for a result")

    def name_stand_in(self, sector: str, dsu: str, player: str) -> None:
        """An empty `player` gives the battle back to the DSU's commander (K12.2)."""
        battle = self.battle(sector)
        if dsu not in battle.dsus:
            text = f"{dsu} is not in the battle at {battle.sector}"
            raise refuse(text, "K12.2", fix=f"Name {listing(battle.dsus, 'or')}")
        stand_ins = {key: name for key, name in (battle.stand_ins | {dsu: player}).items() if name}
        self.state.battles[battle.sector] = replace(battle, stand_ins=stand_ins)

    def enter_result(self, sector: str, result: Result, line_up: tuple[str, ...] = ()) -> Result:
        """`line_up`, if given, is that of the battle that the result was reported for."""
        battle = self.battle(sector)
        if line_up and line_up != battle.line_up:
            text = "It was for a battle at another time of day, or between other units"
            raise refuse(text, "K7.2", fix="Enter the result of this battle")
        result = with_named_checked(self.setting, battle.sector, battle.forces, result)
        result = check_result(battle, result)
        self.state.battles[battle.sector] = replace(battle, result=result)
        return result

    def _need_phase(self, what: str, *phases: str) -> None:
        if self.state.phase not in phases:
            text = f"{what} are not taken now: the campaign is in the phase “{self.state.phase}”"
            raise refuse(text, "K2.1", fix="Send them once the day's orders are open")


def find_battle(setting: Setting, battles: list[Battle], sector: str, when: str) -> Battle:
    wanted = fold(sector)
    for battle in battles:
        place = setting.board.sectors[battle.sector]
        if wanted.replace("-", "") == place.id.lower() or (wanted and wanted == fold(place.name)):
            return battle
    others = listing(battle.sector for battle in battles)
    fix = f"The battles are at {others}" if others else "There is none anywhere"
    raise refuse(f"There is no battle at {sector} {when}", "K7.2", fix=fix)
