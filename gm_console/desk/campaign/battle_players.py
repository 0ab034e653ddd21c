"""Who plays a battle, and who makes each DSU's return (K13.8)."""

from campaign.battle import Battle, Force
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.history import History
from gm_console.desk.core.actors import OAC, RESERVE, SEATED, Forbidden, Stale

FIGHTERS = (*SEATED, RESERVE)


def battle_on(game: OpenCampaign, day: int, sector: str) -> Battle:
    if battle := History(game).state_on(day).battles.get(sector):
        return battle
    has_past = game.actor.role == GM and day == game.base.day > game.setting.first_day
    fix = "For an earlier battle, name its day" if has_past else ""
    raise Stale(Fault(f"There is no battle at {sector} on day {day}", fix=fix))


def commander_of(game: OpenCampaign, battle: Battle, force: Force) -> str:
    return battle.stand_ins.get(force.dsu) or game.seats.get(force.dsu, "")


def returner_of(game: OpenCampaign, battle: Battle, force: Force) -> str:
    """Its stand-in or commander; for an empty seat the OAC, or else a comrade; or nobody."""
    comrades = (commander_of(game, battle, other) for other in battle.forces_of(force.side))
    return (
        commander_of(game, battle, force)
        or game.seats.get(force.side, "")
        or next(filter(None, comrades), "")
    )


def own_forces(game: OpenCampaign, battle: Battle) -> tuple[Force, ...]:
    """Those for which the actor makes the return. One with nothing in the battle needs none."""
    actor = game.actor
    return tuple(
        force
        for force in battle.forces
        if force.units and actor.role in FIGHTERS and actor.side in ("", force.side)
        if returner_of(game, battle, force) == actor.name
    )


def playing_side(game: OpenCampaign, battle: Battle) -> str:
    """The side for which the actor plays this battle, or makes a return in it; or ""."""
    actor = game.actor
    for force in battle.forces if actor.role in FIGHTERS else ():
        if returner_of(game, battle, force) == actor.name and actor.side in ("", force.side):
            return force.side
    return ""


def fighting_side(game: OpenCampaign, battle: Battle, oac_too: bool) -> str:
    actor = game.actor
    side = playing_side(game, battle) or (actor.side if oac_too and actor.role == OAC else "")
    if not side and actor.role != GM:
        raise Forbidden(Fault(f"You do not play the battle at {battle.sector}"))
    return side
