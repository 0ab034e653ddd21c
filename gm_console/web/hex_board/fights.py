"""An enemy's hex: who could attack it, and what would come of that."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from campaign.kernel.refusal import Refusal
from scenarios.europa import queries
from scenarios.europa.actions import Action, why_not
from scenarios.europa.commands import Attack, Overrun
from scenarios.europa.forecasts import AttackForecast, attack_forecast
from scenarios.europa.rules.combat import attack_fault
from scenarios.europa.view import HexView


@dataclass
class Target:
    """`near` has the phasing side's units next to it, each with why it cannot attack, if so.
    `orders` has the attack and the overrun, each with why it cannot be made now, if so."""

    near: dict[str, str]
    picked: list[str]
    forecast: AttackForecast | None = None
    orders: list[tuple[Action, str]] = field(default_factory=list)


def target_at(view: HexView, at: str, wanted: Sequence[str] | None) -> Target:
    """With none `wanted`, all who can attack it are picked."""
    game = view.game
    ours = (unit for unit in game.beside(at) if unit.side == game.side)
    near = {unit.id: str(attack_fault(game, unit, at) or "") for unit in ours}
    able = [name for name, fault in near.items() if not fault]
    target = Target(near, able if wanted is None else [name for name in wanted if name in near])
    if not (party := tuple(target.picked)):
        return target
    try:
        target.forecast = attack_forecast(game, at, party)
    except Refusal as refusal:
        target.orders.append((Action("Attack", at, Attack(party, at)), str(refusal.faults[0])))
    else:
        attack = Action(f"Attack at {target.forecast.worked.odds}", at, Attack(party, at))
        target.orders.append((attack, why_not(view, attack)))
    if view.phase in ("movement", "exploitation") and not any(
        view.game.state.units[name].landing_at for name in party
    ):
        target.orders.append(_overrun(view, at, party))
    return target


def _overrun(view: HexView, at: str, party: tuple[str, ...]) -> tuple[Action, str]:
    overrun = Action("Overrun", at, Overrun(party, at))
    if reason := why_not(view, overrun):
        return overrun, reason
    worked = queries.overrun_preview(view, at, party)
    label = (
        f"Overrun it, {worked.attack} against {worked.defence}, for {max(worked.costs.values())} MP"
    )
    return overrun._replace(label=label), ""
