"""Legal orders chosen by chance, for trying the rules on odd positions."""

from random import Random

from campaign.advice import legal_targets, smo_plots
from campaign.kernel.refusal import Refusal
from campaign.order_kinds import STATIONARY
from campaign.orders import Draft, Line, check_orders, reserves_needed
from campaign.units import MOB, RES, Dsu
from campaign.view import View

_IN_THE_LINE = [order for order in STATIONARY if order != RES]


def random_orders(view: View, dsu: Dsu, chance: Random) -> Draft:
    """Legal orders of any kind, with a taste for going forward."""
    targets = legal_targets(view, dsu)
    hostile = [sector for sector in targets if view.owners[sector] != dsu.side]
    wish = chance.random()
    retreat = chance.choice(("", *view.setting.board.neighbours[dsu.sector]))
    if wish < 0.15 and (plots := smo_plots(view, dsu)):
        draft = _draft(view, dsu, chance.choice(plots), chance, smo=True)
        try:
            check_orders(view, draft)
        except Refusal:
            pass
        else:
            return draft
    if wish > 0.75 or not targets:
        return _draft(view, dsu, (), chance, retreat=retreat)
    target = chance.choice(hostile if hostile and wish < 0.55 else targets)
    night = target in hostile and chance.random() < 0.25
    return _draft(view, dsu, (target,), chance, night=night, retreat=retreat)


def _draft(
    view: View,
    dsu: Dsu,
    plot: tuple[str, ...],
    chance: Random,
    *,
    smo: bool = False,
    night: bool = False,
    retreat: str = "",
) -> Draft:
    live = dsu.live
    by_need = sorted(live, key=lambda rsu: (rsu.shattered, rsu.fatigue * chance.random()))
    resting = {rsu.id for rsu in by_need[::-1][: reserves_needed(len(live), view.setting.rules)]}
    lines = []
    for rsu in live:
        if rsu.id in resting or (not smo and chance.random() < 0.1):
            lines.append(Line(rsu.id, RES))
        elif plot and not rsu.shattered and (smo or chance.random() < 0.8):
            lines.append(Line(rsu.id, MOB, plot))
        else:
            lines.append(Line(rsu.id, chance.choice(_IN_THE_LINE)))
    moving = any(line.order == MOB for line in lines)
    return Draft(dsu.id, tuple(lines), night and moving, smo and moving, retreat)
