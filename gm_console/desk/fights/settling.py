"""The computer's chores for an open battle: making its hex game, playing, entering the result."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from campaign.battle import Battle
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault
from campaign.view import View
from gm_console.desk.actors import Actor, Stale
from gm_console.desk.announcements import tell_battle
from gm_console.desk.battles import record_result
from gm_console.desk.deadlines import deadlines_of, local_time, start_deadline
from gm_console.desk.fights.conversions import conversion_of
from gm_console.desk.fights.field import campaign_sides
from gm_console.desk.fights.ways import fight_name, fight_of, is_open_to_players, way_of
from gm_console.desk.hexes.computer import computer_chore
from gm_console.desk.hexes.setting_up import store_hex_game
from gm_console.desk.hexes.sitting import HexHistory, HexSitting
from gm_console.desk.options import IN_BROWSER, REPORTED
from gm_console.desk.revisions import FIGHT, FIGHT_REPORT
from gm_console.desk.sitting import Sitting, writing
from gm_console.store.home import Home
from scenarios.sector_battle import Conversion, scenario_of, settlement_of
from scenarios.setup import battle_setup


def battle_chore(sitting: Sitting) -> Callable[[], None] | None:
    home, actor = sitting.home, sitting.actor
    for battle in sitting.state.open_battles():
        if battle.result or (way := way_of(sitting, battle)) == REPORTED:
            continue
        if (game := fight_of(sitting, battle)) is None:
            return partial(_make, home, actor, battle, sitting.view(GM), conversion_of(sitting))
        if way == IN_BROWSER and not is_open_to_players(sitting.today, battle):
            return partial(_invite, home, actor, battle)
        fight = HexSitting(home, sitting.session, actor, game)
        if fight.is_over:
            return partial(_enter_result, home, actor, battle)
        if chore := computer_chore(fight):
            return chore
    return None


def _make(home: Home, actor: Actor, battle: Battle, view: View, conversion: Conversion) -> None:
    scenario = scenario_of(battle_setup(view, battle.sector), view.setting.rules, conversion)
    with writing(home, actor, GM) as sitting:
        if fight_of(sitting, _still_open(sitting, battle)):
            return
        name, keyring = fight_name(battle), sitting.keyring
        # Its dice follow from the campaign's, so fighting it again after an undo changes nothing.
        seed = keyring.key(f"{name}{' spare' * (battle.day in keyring.spare_days)}").hex()
        slug = f"{sitting.game.slug}~{name}"
        made = store_hex_game(
            home, sitting.session, scenario, "its set-up", slug, seed, sitting.game.id
        )
        made.name = name


def _invite(home: Home, actor: Actor, battle: Battle) -> None:
    with writing(home, actor, GM) as sitting:
        if is_open_to_players(sitting.today, battle := _still_open(sitting, battle)):
            return
        sitting.revise(FIGHT, battle.sector, fight_name(battle))
        start_deadline(sitting, battle.sector)
        where = sitting.setting.board.label[battle.sector]
        text = f"The battle for {where} is ready to fight in the browser. The defender sets up."
        if deadline := deadlines_of(sitting).get(battle.sector):
            text += f" It is due {local_time(deadline.due_at, sitting.options.time_zone)}."
        for side in (battle.attacker, battle.defender):
            tell_battle(sitting, battle, side, "your battle is ready", text)


def _enter_result(home: Home, actor: Actor, battle: Battle) -> None:
    with writing(home, actor, GM) as sitting:
        game = fight_of(sitting, battle := _still_open(sitting, battle))
        fight = game and HexSitting(home, sitting.session, actor, game)
        if not (fight and fight.is_over):
            return
        setup = battle_setup(sitting.view(GM), battle.sector)
        result, report, own_reports = settlement_of(setup, fight.scenario, fight.state)
        fought = HexHistory(fight).fought_by_hand()
        absent = [own for side, own in campaign_sides(battle).items() if side not in fought]
        how = "It was fought as a hex game." if fought else "Computer players fought it."
        sitting.revise(FIGHT_REPORT, battle.sector, own_reports)
        played = replace(result, played=bool(fought))
        record_result(sitting, battle.sector, played, why=" ".join((how, *report)), unpaid=absent)


def _still_open(sitting: Sitting, battle: Battle) -> Battle:
    for now in sitting.state.open_battles():
        if not now.result and fight_name(now) == fight_name(battle):
            return now
    raise Stale(Fault(f"The battle at {battle.sector} no longer waits"))
