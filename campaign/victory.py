"""The close of a day, and the end of the campaign (K12.1)."""

from campaign.battle import DRAW
from campaign.kernel.words import listing
from campaign.phases import CLOSED, OVER, Ending
from campaign.supply import joined_to_supply, objective_points
from campaign.umpire import Umpire


def close_day(umpire: Umpire) -> None:
    setting, state = umpire.setting, umpire.state
    umpire.stage = "close"
    state.phase = CLOSED
    prizes = {
        side.id: held
        for side in setting.sides.values()
        if (held := [sector for sector in side.sudden_death if state.owners[sector] == side.id])
        and (held := [s for s in held if s in joined_to_supply(setting, state.owners, side.id)])
    }
    if len(prizes) == 1:
        ((winner, held),) = prizes.items()
        reason = f"it holds {listing(umpire.board.label[sector] for sector in held)}"
        declare(umpire, Ending(winner, reason, state.day))
    elif prizes or state.day >= setting.last_day:
        declare(umpire, on_points(umpire, state.day))


def on_points(umpire: Umpire, closed_day: int) -> Ending:
    points = objective_points(umpire.setting, umpire.state.owners)
    behind, ahead = sorted(points, key=points.__getitem__)
    winner = ahead if points[ahead] > points[behind] else DRAW
    return Ending(winner, f"{points[ahead]} objective points to {points[behind]}", closed_day)


def declare(umpire: Umpire, ending: Ending) -> None:
    umpire.state.phase, umpire.state.ending = OVER, ending
    sides = umpire.setting.sides
    verdict = (
        f"The {sides[ending.winner].name} side wins" if ending.winner in sides else "It is a draw"
    )
    umpire.announce("end", "K12.1", f"The campaign is over. {verdict}: {ending.reason}")
