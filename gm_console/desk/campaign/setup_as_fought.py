"""A battle's set-up for the way in which it is fought, so that its papers and its game agree."""

from msgspec.structs import replace

from campaign.battle import Battle
from campaign.view import Player, View
from gm_console.desk.campaign.battle_games import fight_of
from gm_console.desk.campaign.battle_method import way_of
from gm_console.desk.campaign.battle_players import battle_on
from gm_console.desk.campaign.battlefields import setup_of
from gm_console.desk.campaign.game import OpenCampaign, as_player, reading
from gm_console.desk.core.actors import ANYONE, COMPUTER, Actor
from gm_console.desk.core.settings import BY_COMPUTER, REPORTED
from gm_console.desk.core.submissions import FIGHT_REPORT, newest_for
from gm_console.store.home import Home
from gm_console.store.snapshots import decode
from scenarios.battlefield.setup import FieldSetup
from scenarios.setup import Party


def setup_as_fought(home: Home, actor: Actor, view: View, sector: str) -> FieldSetup:
    setup = setup_of(home, actor, view, sector)
    with reading(home, actor, *ANYONE) as game:
        battle = battle_on(game, view.day, sector)
        way = _way(game, battle)
        attacker, defender = (_played(game, each, way) for each in (setup.attacker, setup.defender))
        setup = replace(setup, attacker=attacker, defender=defender)
        if way == REPORTED or not (fight := fight_of(game, battle)):
            return setup
        from scenarios.europa.model.scenario import Scenario
        from scenarios.sector_battle.hex_setup import hex_setup

        terms = decode(fight.setting, Scenario, fight.format).terms
        return hex_setup(setup, terms, way == BY_COMPUTER)


def _way(game: OpenCampaign, battle: Battle) -> str:
    """Empty for one that people have decided in a hex game."""
    if not (battle.result or battle.settled):
        return way_of(game, battle)
    if not newest_for(game.session, game.row.id, battle.day, FIGHT_REPORT, battle.sector):
        return REPORTED
    return BY_COMPUTER if battle.result and not battle.result.played else ""


def _played(game: OpenCampaign, party: Party, way: str) -> Party:
    """A side with no commander is its OAC's, and in a hex game otherwise the computer's."""
    oac = game.holders.get(party.side)
    players = party.players or ((as_player(oac.person),) if oac else ())
    if way == BY_COMPUTER or not (players or way == REPORTED):
        players = (Player(COMPUTER),)
    return replace(party, players=players)
