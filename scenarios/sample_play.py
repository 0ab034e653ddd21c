"""The demonstration's sample players: plain, plausible play from their own side's view."""

from contextlib import suppress
from random import Random

from campaign.advice import legal_targets, smo_plots
from campaign.battle import OUTCOMES, Result
from campaign.kernel.refusal import Refusal
from campaign.order_kinds import DEF_FORW, DEF_REAR
from campaign.orders import Draft, Line, check_orders, reserves_needed
from campaign.units import ARMOUR, MOB, RES, Dsu
from campaign.view import BattleView, View

_DUG_IN_BONUS = 1.2
_ARMOUR_WEIGHT = 2


def sample_orders(view: View, dsu: Dsu, chance: Random) -> Draft:
    """Attacks where it dares, marches to the front if it is behind it, and otherwise holds."""
    sectors, targets = view.setting.board.sectors, legal_targets(view, dsu)
    hostile = [sector for sector in targets if view.owners[sector] != dsu.side]
    daring = 0.9 if any(rsu.type == ARMOUR for rsu in dsu.live) else 0.35
    if hostile and chance.random() < daring:
        target = max(hostile, key=lambda sector: sectors[sector].points + 8 * chance.random())
        return _draft(view, dsu, (target,), night=chance.random() < 0.2)
    if targets and not hostile:
        to_front = _steps_to_front(view, dsu.side)
        marches = [p for p in smo_plots(view, dsu) if len(p) > 1 and _friendly(view, dsu, p)]
        if marches:
            plot = min(marches, key=lambda plot: (to_front.get(plot[-1], 0), len(plot)))
            with suppress(Refusal):
                march = _draft(view, dsu, plot)
                check_orders(view, march)
                return march
        return _draft(view, dsu, (min(targets, key=lambda sector: to_front.get(sector, 0)),))
    return _draft(view, dsu, ())


def sample_result(battle: BattleView, chance: Random) -> Result:
    """A result that leans to the stronger side. It needs the GM's view of the battle."""
    attack, defence = (
        sum(
            (unit.strength.combat + _ARMOUR_WEIGHT * unit.strength.armour)
            * (_DUG_IN_BONUS if unit.dug_in else 1)
            for force in battle.forces_of(side)
            for unit in force.units
        )
        for side in (battle.attacker, battle.defender)
    )
    edge = attack / (attack + defence) + chance.uniform(-0.15, 0.15)
    outcome = OUTCOMES[sum(edge < threshold for threshold in (0.72, 0.55, 0.47, 0.35))]
    toll = {battle.attacker: 0.3 * max(0.1, 1 - edge), battle.defender: 0.3 * max(0, edge)}
    losses = {
        unit.id: unit.strength.share(toll[force.side] * chance.uniform(0.6, 1.2))
        for force in battle.forces
        for unit in force.units
    }
    return Result(outcome, losses)


def _friendly(view: View, dsu: Dsu, plot: tuple[str, ...]) -> bool:
    return all(view.owners[sector] == dsu.side for sector in plot)


def _steps_to_front(view: View, side: str) -> dict[str, int]:
    board = view.setting.board
    front = tuple(
        sector
        for sector in board.sectors
        if any(view.owners[other] != side for other in board.neighbours[sector])
    )
    return board.steps_from(front, view.owners, side)


def _draft(view: View, dsu: Dsu, plot: tuple[str, ...], night: bool = False) -> Draft:
    live = dsu.live
    by_need = sorted(live, key=lambda rsu: (rsu.shattered, rsu.type != ARMOUR, rsu.fatigue))
    resting = by_need[len(live) - reserves_needed(len(live), view.setting.rules) :]
    lines = []
    for index, rsu in enumerate(live):
        if rsu in resting or (rsu.shattered and len(live) > 1):
            lines.append(Line(rsu.id, RES))
        elif plot and not rsu.shattered:
            lines.append(Line(rsu.id, MOB, plot))
        else:
            lines.append(Line(rsu.id, DEF_REAR if index % 2 else DEF_FORW))
    return Draft(dsu.id, tuple(lines), night=night and any(line.plot for line in lines))
