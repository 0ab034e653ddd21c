"""A sector battle, as its hex game sees it."""

from typing import NamedTuple

from campaign.battle import Battle
from gm_console.desk.campaign.battle_games import fight_name, size_made
from gm_console.desk.campaign.battle_method import unplayed_sides, way_of
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.core.open_game import OpenGame
from gm_console.desk.core.settings import BY_COMPUTER, REPORTED
from scenarios.europa.model.basics import Side


class ParentBattle(NamedTuple):
    """`sides` gives the campaign's side for each of the hex game's."""

    campaign: OpenCampaign
    battle: Battle
    sides: dict[Side, str]

    @property
    def computer_sides(self) -> list[Side]:
        is_all = way_of(self.campaign, self.battle) == BY_COMPUTER
        unplayed = unplayed_sides(self.campaign, self.battle)
        return [side for side, own in self.sides.items() if is_all or own in unplayed]


def parent_battle_of(fight: OpenGame) -> ParentBattle | None:
    """None unless this game is what an open battle waits for."""
    if fight.row.parent_id is None:
        return None
    campaign = OpenCampaign(fight.home, fight.session, fight.actor, fight.root)
    for battle in campaign.state.open_battles():
        waits = not battle.result and way_of(campaign, battle) != REPORTED
        if waits and fight_name(battle, size_made(fight.row)) == fight.row.name:
            return ParentBattle(campaign, battle, campaign_sides(battle))
    return None


def campaign_sides(battle: Battle) -> dict[Side, str]:
    from scenarios.sector_battle import hex_sides

    return {side: own for own, side in hex_sides(battle.attacker, battle.defender).items()}
