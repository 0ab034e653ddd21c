"""The computer's chores for an open battle: making its hex game, playing, entering the result."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from campaign.battle import Battle
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, Refusal
from gm_console.desk.campaign.battle_games import (
    fight_name,
    fight_of,
    is_open_to_players,
    size_made,
    size_of,
    times_set_aside,
)
from gm_console.desk.campaign.battle_method import way_of
from gm_console.desk.campaign.battlefields import BATTLEFIELD, ground_version, terms_on
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.campaign.notifications import tell_battle
from gm_console.desk.campaign.results import record_result
from gm_console.desk.core.actors import Actor, Stale
from gm_console.desk.core.deadlines import deadlines_of, local_time, start_deadline
from gm_console.desk.core.log_entries import note
from gm_console.desk.core.outbox import CALL, TURN, tell_gm
from gm_console.desk.core.settings import IN_BROWSER, REPORTED
from gm_console.desk.core.submissions import FIGHT, FIGHT_REPORT, SIZE
from gm_console.desk.hex.computer import next_hex_task
from gm_console.desk.hex.create import store_hex_game
from gm_console.desk.hex.game import HexHistory, OpenHexGame
from gm_console.desk.hex.parent_battle import campaign_sides
from gm_console.desk.hex.steps import tell_fighters
from gm_console.desk.sector_battles.scenario import scenario_for
from gm_console.store.home import Home
from scenarios.battle_sizes import FULL, SHORT
from scenarios.sector_battle import full_settlement, settlement_of
from scenarios.setup import battle_setup


def next_battle_task(current: OpenCampaign) -> Callable[[], None] | None:
    home, actor = current.home, current.actor
    for battle in current.state.open_battles():
        if battle.result or (way := way_of(current, battle)) == REPORTED:
            continue
        if (game := fight_of(current, battle)) is None:
            return partial(_make, home, actor, battle)
        if way == IN_BROWSER and not is_open_to_players(current.today, battle, game):
            return partial(_invite, home, actor, battle)
        fight = OpenHexGame(home, current.session, actor, game)
        if fight.is_over:
            return partial(_enter_result, home, actor, battle)
        if chore := next_hex_task(fight):
            return chore
    return None


def _make(home: Home, actor: Actor, battle: Battle) -> None:
    with reading(home, actor, GM) as game:
        choices = _choices(game, _still_open(game, battle))
    size = choices[0]
    try:
        scenario = scenario_for(home, actor, battle, size)
    except Refusal as refusal:
        if size != FULL:
            raise
        _fall_back(home, actor, battle, refusal)
        return
    with writing(home, actor, GM) as game:
        if fight_of(game, _still_open(game, battle)) or _choices(game, battle) != choices:
            return
        name, keyring, earlier = (
            fight_name(battle, size),
            game.keyring,
            times_set_aside(game, battle),
        )
        # Its dice follow from the campaign's, so fighting it again after an undo changes nothing.
        # Those of a game that was set aside may have been seen.
        own = f"{name}-{earlier + 1}" if earlier else name
        seed = keyring.key(f"{own}{' spare' * (battle.day in keyring.spare_days)}").hex()
        slug = f"{game.row.slug}~{own}"
        made = store_hex_game(home, game.session, scenario, "its set-up", slug, seed, game.row.id)
        made.name = name


def _choices(game: OpenCampaign, battle: Battle) -> tuple[str, object, object]:
    """What the GM might change while the game is being made."""
    return size_of(game, battle), terms_on(game, battle), ground_version(game, battle)


def _fall_back(home: Home, actor: Actor, battle: Battle, refusal: Refusal) -> None:
    """A full battle that cannot be laid out must not hold up the day."""
    with writing(home, actor, GM) as game:
        game.revise(SIZE, _still_open(game, battle).sector, SHORT)
        text = f"{refusal.faults[0].text}, so its hex game is a short battle."
        tell_gm(game, "a battle is made short", note(game, BATTLEFIELD, text, battle.sector))


def _invite(home: Home, actor: Actor, battle: Battle) -> None:
    with writing(home, actor, GM) as game:
        fight = fight_of(game, battle := _still_open(game, battle))
        if not fight or is_open_to_players(game.today, battle, fight):
            return
        game.revise(FIGHT, battle.sector, fight.slug.partition("~")[2])
        start_deadline(game, battle.sector)
        where = game.setting.board.label[battle.sector]
        ready = "has been made afresh, and is" if times_set_aside(game, battle) else "is"
        text = f"The battle for {where} {ready} ready to fight as a hex game. The defender sets up."
        if deadline := deadlines_of(game).get(battle.sector):
            text += f" It is due {local_time(deadline.due_at, game.options.time_zone)}."
        subject, papers = f"your battle at {battle.sector} is ready", [f"{TURN} {battle.sector}"]
        for side in (battle.attacker, battle.defender):
            tell_battle(game, battle, side, subject, text, kind=CALL, attachments=papers)


def _enter_result(home: Home, actor: Actor, battle: Battle) -> None:
    with writing(home, actor, GM) as current:
        game = fight_of(current, battle := _still_open(current, battle))
        fight = game and OpenHexGame(home, current.session, actor, game)
        if not (fight and fight.is_over):
            return
        setup = battle_setup(current.view(GM), battle.sector)
        settle = full_settlement if size_made(fight.row) == FULL else settlement_of
        result, report, own_reports = settle(setup, fight.scenario, fight.state)
        fought = HexHistory(fight).fought_by_hand()
        absent = [own for side, own in campaign_sides(battle).items() if side not in fought]
        how = "It was fought as a hex game." if fought else "Computer players fought it."
        current.revise(FIGHT_REPORT, battle.sector, own_reports)
        if fight.field and is_open_to_players(current.today, battle, fight.row):
            for side in fight.field.sides:
                tell_fighters(fight.field, side, "the fighting is over", "The last turn is played.")
        played = replace(result, played=bool(fought))
        record_result(current, battle.sector, played, why=" ".join((how, *report)), unpaid=absent)


def _still_open(game: OpenCampaign, battle: Battle) -> Battle:
    for now in game.state.open_battles():
        if not now.result and fight_name(now, FULL) == fight_name(battle, FULL):
            return now
    raise Stale(Fault(f"The battle at {battle.sector} no longer waits"))
