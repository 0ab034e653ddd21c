"""Which way a battle is settled, who would play it, and which hex game is its own."""

from msgspec.structs import replace
from sqlalchemy import select

from campaign.battle import Battle
from gm_console.desk.campaign.computer_orders import computer_seats
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.notifications import tell_battle
from gm_console.desk.core.settings import BY_COMPUTER, IN_BROWSER, REPORTED
from gm_console.desk.core.submissions import FIGHT, WAY, Submission, counting
from gm_console.store.schema import Game
from gm_console.store.snapshots import digest_of, encode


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


def fight_name(battle: Battle) -> str:
    """The same whenever the same forces meet there on that day, so a game outlives an undo."""
    forces = tuple(replace(force, notes="") for force in battle.forces)
    bare = replace(battle, forces=forces, stand_ins={}, result=None, settled=False)
    return f"day-{battle.day}-{battle.sector.lower()}-{digest_of(encode(bare))[:8]}"


def fight_of(game: OpenCampaign, battle: Battle) -> Game | None:
    query = select(Game).filter_by(parent_id=game.row.id, name=fight_name(battle))
    return game.session.scalar(query)


def is_open_to_players(revisions: list[Submission], battle: Battle) -> bool:
    opened = counting(revisions, FIGHT).get(battle.sector)
    return opened is not None and opened.read(str) == fight_name(battle)


def set_way(game: OpenCampaign, battle: Battle, way: str) -> None:
    before = way_of(game, battle)
    game.revise(WAY, battle.sector, way)
    game.mark_computer_work()
    if way == REPORTED != before:
        text = f"The GM has ruled that {battle.sector} is played in the tactical game and reported."
        for side in (battle.attacker, battle.defender):
            tell_battle(game, battle, side, "how your battle is settled", text)
