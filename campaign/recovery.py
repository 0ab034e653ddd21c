"""The evening: supply, replacements and rallies (K9), and digging in (K5.5)."""

from msgspec.structs import replace

from campaign.order_kinds import KINDS
from campaign.platoons import after_replacements
from campaign.supply import judge_supply
from campaign.umpire import Umpire
from campaign.units import Dsu, Rsu

_RESTING = {code for code, kind in KINDS.items() if kind.rests}
_DIGGING = {code for code, kind in KINDS.items() if kind.digs_in}


def recover(umpire: Umpire) -> None:
    umpire.stage = "recovery"
    on_map = umpire.state.on_map()
    were_supplied = [dsu.supplied for dsu in on_map]
    judge_supply(umpire.setting, umpire.state.owners, on_map)
    rates = umpire.rules.recovery
    for dsu, was_supplied in zip(on_map, were_supplied, strict=True):
        if dsu.supplied != was_supplied:
            plight = "back in supply" if dsu.supplied else "cut off from supply"
            umpire.report(dsu, "supply", "K9.1", f"{dsu.id} is {plight}")
        for rsu in dsu.live:
            rested = rsu.order in _RESTING and not rsu.fought and not dsu.retreated
            if not rsu.shattered:
                if rested and not dsu.isolated:
                    _regain(umpire, dsu, rsu, "infantry", rates.infantry, "K9.2", "in reserve")
                if dsu.salvages:
                    _regain(umpire, dsu, rsu, "armour", rates.armour, "K9.3", "from the field won")
            elif rested:
                _rally(umpire, dsu, rsu)
            rsu.dug_in = rsu.dug_in + 1 if rsu.order in _DIGGING and dsu.sector == dsu.began else 0


def _regain(
    umpire: Umpire, dsu: Dsu, rsu: Rsu, arm: str, percent: int, rule: str, how: str
) -> None:
    missing = rsu.full.of(arm) - rsu.now.of(arm)
    if regained := (missing * percent + 50) // 100:
        rsu.now = replace(rsu.now, **{arm: rsu.now.of(arm) + regained})
        if rsu.platoons:
            rsu.platoons = after_replacements(umpire.setting, rsu.platoons, arm, regained)
        text = f"{rsu.id} regained {regained} {arm} {how}: {percent}% of the {missing} missing"
        umpire.report(dsu, "recovery", rule, text)


def _rally(umpire: Umpire, dsu: Dsu, rsu: Rsu) -> None:
    remo = rsu.remo(umpire.rules)
    roll = umpire.roll(f"rally {rsu.id}", dsu.side, umpire.rules.morale.die)
    rsu.shattered = roll.value > remo
    verdict = "failed to rally" if rsu.shattered else "rallied"
    text = f"{rsu.id} {verdict}: rolled {roll} against REMO {remo}"
    umpire.report(dsu, "rally", "K9.4", text, (roll,))
