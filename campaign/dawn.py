"""The start of a day: arrivals (K1.5), supply (K9.1), weather and air allotment (K4)."""

from collections import Counter

from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.words import counted
from campaign.phases import CLOSED, ORDERS
from campaign.supply import judge_supply
from campaign.umpire import Umpire
from campaign.units import WAITING, Dsu


def dawn(umpire: Umpire) -> None:
    state = umpire.state
    umpire.stage = "dawn"
    if state.phase == CLOSED:
        state.day += 1
    state.phase = ORDERS
    state.refused, state.day_targets, state.initiative = (), {}, {}
    state.battles, state.label_uses = {}, {}
    _place_arrivals(umpire)
    for dsu in state.dsus.values():
        _start_afresh(dsu, state.day)
    on_map = state.on_map()
    judge_supply(umpire.setting, state.owners, on_map)
    _forecast(umpire)
    _allot_air(umpire)
    for dsu in on_map:
        if not dsu.supplied:
            plight = "isolated and out of supply" if dsu.isolated else "out of supply"
            umpire.report(dsu, "supply", "K9.1", f"{dsu.id} began the day {plight}")


def _start_afresh(dsu: Dsu, day: int) -> None:
    if dsu.on_map and not dsu.entered:
        dsu.entered = day
    dsu.began, dsu.orders, dsu.strikes, dsu.loans = dsu.sector, None, 0, ()
    dsu.attacked = dsu.retreated = dsu.salvages = False
    for rsu in dsu.rsus:
        rsu.order = rsu.posture = ""
        rsu.fought = False


def _place_arrivals(umpire: Umpire) -> None:
    state, label = umpire.state, umpire.board.label
    due = [dsu for dsu in state.dsus.values() if dsu.sector == WAITING and dsu.arrives <= state.day]
    present = Counter(dsu.sector for dsu in state.dsus.values())
    for dsu in due:
        lost = state.owners[dsu.entry] != dsu.side
        for sector in umpire.setting.sides[dsu.side].supply if lost else (dsu.entry,):
            if state.owners[sector] == dsu.side and present[sector] < umpire.rules.units.stacking:
                dsu.sector = sector
                present[sector] += 1
                why = f", as the enemy holds {label[dsu.entry]}" if lost else ""
                umpire.report(dsu, "arrival", "K1.5", f"{dsu.id} arrived in {label[sector]}{why}")
                break
        else:
            why = "is the enemy's, and no supply sector has room" if lost else "is full"
            umpire.report(dsu, "delay", "K1.5", f"{dsu.id} is waiting: {label[dsu.entry]} {why}")


def _forecast(umpire: Umpire) -> None:
    state = umpire.state
    if fixed := umpire.rules.special(state.day).forecast:
        state.forecast = fixed
        umpire.announce("weather", "K2.2", f"The forecast is {fixed}, with no roll")
        return
    forecast, roll = umpire.roll_on(umpire.rules.weather, "weather", PUBLIC)
    state.forecast = forecast.name
    umpire.announce("weather", "K4.1", f"The forecast is {forecast.name}: rolled {roll}", (roll,))


def _allot_air(umpire: Umpire) -> None:
    state = umpire.state
    if not umpire.rules.forecast(state.forecast).flying:
        state.air = dict.fromkeys(umpire.setting.sides, 0)
        umpire.announce("air", "K4.4", f"No aircraft fly in {state.forecast}")
        return
    for side in umpire.setting.sides.values():
        low, high = side.air
        roll = umpire.roll(f"air {side.id}", side.id, high - low + 1)
        strikes = state.air[side.id] = low + roll.value - 1
        text = (
            f"The {side.name} side has {counted(strikes, 'air strike')}: "
            f"rolled {roll} on a d{roll.faces}, for {low} to {high}"
        )
        umpire.tell((side.id, GM), "air", "K4.4", text, (roll,))
