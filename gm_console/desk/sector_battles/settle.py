"""The computer's chores for an open battle: making its hex game, playing, entering the result."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from campaign.battle import Battle
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault
from campaign.view import View
from gm_console.desk.campaign.battle_method import fight_name, fight_of, is_open_to_players, way_of
from gm_console.desk.campaign.game import OpenCampaign, writing
from gm_console.desk.campaign.notifications import tell_battle
from gm_console.desk.campaign.results import record_result
from gm_console.desk.core.actors import Actor, Stale
from gm_console.desk.core.deadlines import deadlines_of, local_time, start_deadline
from gm_console.desk.core.outbox import CALL
from gm_console.desk.core.settings import IN_BROWSER, REPORTED
from gm_console.desk.core.submissions import FIGHT, FIGHT_REPORT
from gm_console.desk.hex.computer import next_hex_task
from gm_console.desk.hex.create import store_hex_game
from gm_console.desk.hex.game import HexHistory, OpenHexGame
from gm_console.desk.hex.parent_battle import campaign_sides
from gm_console.desk.sector_battles.conversion import conversion_of
from gm_console.store.home import Home
from scenarios.sector_battle import Conversion, scenario_of, settlement_of
from scenarios.setup import battle_setup


def next_battle_task(current: OpenCampaign) -> Callable[[], None] | None:
    home, actor = current.home, current.actor
    for battle in current.state.open_battles():
        if battle.result or (way := way_of(current, battle)) == REPORTED:
            continue
        if (game := fight_of(current, battle)) is None:
            return partial(_make, home, actor, battle, current.view(GM), conversion_of(current))
        if way == IN_BROWSER and not is_open_to_players(current.today, battle):
            return partial(_invite, home, actor, battle)
        fight = OpenHexGame(home, current.session, actor, game)
        if fight.is_over:
            return partial(_enter_result, home, actor, battle)
        if chore := next_hex_task(fight):
            return chore
    return None


def _make(home: Home, actor: Actor, battle: Battle, view: View, conversion: Conversion) -> None:
    scenario = scenario_of(battle_setup(view, battle.sector), view.setting.rules, conversion)
    with writing(home, actor, GM) as game:
        if fight_of(game, _still_open(game, battle)):
            return
        name, keyring = fight_name(battle), game.keyring
        # Its dice follow from the campaign's, so fighting it again after an undo changes nothing.
        seed = keyring.key(f"{name}{' spare' * (battle.day in keyring.spare_days)}").hex()
        slug = f"{game.row.slug}~{name}"
        made = store_hex_game(home, game.session, scenario, "its set-up", slug, seed, game.row.id)
        made.name = name


def _invite(home: Home, actor: Actor, battle: Battle) -> None:
    with writing(home, actor, GM) as game:
        if is_open_to_players(game.today, battle := _still_open(game, battle)):
            return
        game.revise(FIGHT, battle.sector, fight_name(battle))
        start_deadline(game, battle.sector)
        where = game.setting.board.label[battle.sector]
        text = f"The battle for {where} is ready to fight in the browser. The defender sets up."
        if deadline := deadlines_of(game).get(battle.sector):
            text += f" It is due {local_time(deadline.due_at, game.options.time_zone)}."
        for side in (battle.attacker, battle.defender):
            tell_battle(game, battle, side, "your battle is ready", text, kind=CALL)


def _enter_result(home: Home, actor: Actor, battle: Battle) -> None:
    with writing(home, actor, GM) as current:
        game = fight_of(current, battle := _still_open(current, battle))
        fight = game and OpenHexGame(home, current.session, actor, game)
        if not (fight and fight.is_over):
            return
        setup = battle_setup(current.view(GM), battle.sector)
        result, report, own_reports = settlement_of(setup, fight.scenario, fight.state)
        fought = HexHistory(fight).fought_by_hand()
        absent = [own for side, own in campaign_sides(battle).items() if side not in fought]
        how = "It was fought as a hex game." if fought else "Computer players fought it."
        current.revise(FIGHT_REPORT, battle.sector, own_reports)
        played = replace(result, played=bool(fought))
        record_result(current, battle.sector, played, why=" ".join((how, *report)), unpaid=absent)


def _still_open(game: OpenCampaign, battle: Battle) -> Battle:
    for now in game.state.open_battles():
        if not now.result and fight_name(now) == fight_name(battle):
            return now
    raise Stale(Fault(f"The battle at {battle.sector} no longer waits"))
