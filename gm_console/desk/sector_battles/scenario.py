"""The scenario of a battle's hex game, of either size. It is made outside any transaction."""

from campaign.battle import Battle
from campaign.kernel.events import GM
from gm_console.desk.campaign.battlefields import setup_of, terms_on
from gm_console.desk.campaign.game import reading
from gm_console.desk.campaign.history import History
from gm_console.desk.core.actors import Actor
from gm_console.desk.sector_battles.conversion import conversion_of
from gm_console.store.home import Home
from scenarios.battle_sizes import FULL
from scenarios.europa.model.scenario import Scenario
from scenarios.sector_battle import full_scenario, scenario_of
from scenarios.setup import battle_setup


def scenario_for(home: Home, actor: Actor, battle: Battle, size: str) -> Scenario:
    with reading(home, actor, GM) as game:
        view = game.view(GM, History(game).state_on(battle.day))
        conversion, turns = conversion_of(game), terms_on(game, battle).turns
    if size == FULL:
        setup = setup_of(home, actor, view, battle.sector)
        return full_scenario(setup, view.setting, conversion, turns)
    return scenario_of(battle_setup(view, battle.sector), view.setting.rules, conversion)
