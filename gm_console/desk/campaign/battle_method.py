"""Which way a battle is settled, and who would play it."""

from campaign.battle import Battle
from gm_console.desk.campaign.computer_orders import computer_seats
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.notifications import tell_battle
from gm_console.desk.core.settings import BY_COMPUTER, IN_BROWSER, REPORTED
from gm_console.desk.core.submissions import WAY, counting


def way_of(game: OpenCampaign, battle: Battle) -> str:
    """For an open battle: the GM's choice for it, or else for the campaign.

    The computer cannot play the tactical game, so its battles are never left to be reported.
    """
    if chosen := counting(game.today, WAY).get(battle.sector):
        return chosen.read(str)
    way, seats = game.options.battles, set(computer_seats(game))
    unplayed = unplayed_sides(game, battle) if seats or way == IN_BROWSER else []
    if way == REPORTED and not any({f.dsu for f in battle.forces_of(s)} <= seats for s in unplayed):
        return REPORTED
    return BY_COMPUTER if way == BY_COMPUTER or len(unplayed) == 2 else IN_BROWSER


def players_of(game: OpenCampaign, battle: Battle, side: str) -> set[str]:
    """A side's commanders and stand-ins in a battle; if it has none, its OAC."""
    seats = game.seats
    names = {battle.stand_ins.get(f.dsu) or seats.get(f.dsu, "") for f in battle.forces_of(side)}
    return names - {""} or {seats.get(side, "")} - {""}


def unplayed_sides(game: OpenCampaign, battle: Battle) -> list[str]:
    return [s for s in (battle.attacker, battle.defender) if not players_of(game, battle, s)]


def set_way(game: OpenCampaign, battle: Battle, way: str) -> None:
    before = way_of(game, battle)
    game.revise(WAY, battle.sector, way)
    game.mark_computer_work()
    if way == REPORTED != before:
        text = f"The GM has ruled that {battle.sector} is played in the tactical game and reported."
        for side in (battle.attacker, battle.defender):
            tell_battle(game, battle, side, "how your battle is settled", text)
