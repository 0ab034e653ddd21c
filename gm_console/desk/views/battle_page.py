"""One battle as its page shows it."""

from datetime import datetime

from msgspec import Struct

from campaign.battle import MAJOR_LOSS, MAJOR_VICTORY, Battle
from campaign.kernel.events import GM
from campaign.view import View
from gm_console.desk.campaign.battle_files import BattleFile, listed_files
from gm_console.desk.campaign.battle_players import FIGHTERS, battle_on, fighting_side, playing_side
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.campaign.history import History
from gm_console.desk.core.actors import OAC, RESERVE, Actor
from gm_console.desk.core.deadlines import deadlines_of
from gm_console.desk.core.submissions import RESULT, Report, counting, revisions_of_day
from gm_console.desk.sector_battles.method import Fight, fight_in
from gm_console.desk.sector_battles.pace import Pace, may_be_marked, turn_to_mark, waits
from gm_console.desk.views.returns import ReturnsView, returns_view
from gm_console.store.home import Home


class BattlePage(Struct, frozen=True):
    """`side` is the reader's, empty for the GM.

    `entered` is the outcome once there is one, and `why` how it came about. `walkover` is the
    unplayed result that the GM is offered at lopsided `odds`.
    """

    view: View
    side: str
    returns: ReturnsView
    entered: str
    why: str
    files: list[BattleFile]
    may_attach: bool
    due_at: datetime | None
    time_zone: str
    step: int | None
    fight: Fight
    odds: str = ""
    walkover: str = ""
    pace: Pace | None = None
    may_mark: bool = False
    next_turn: int = 0


def battlefield(home: Home, actor: Actor, day: int, sector: str) -> BattlePage:
    with reading(home, actor, GM, *FIGHTERS) as game:
        battle, is_gm = battle_on(game, day, sector), actor.role == GM
        side = fighting_side(game, battle, False) if actor.role == RESERVE else actor.side
        revisions = revisions_of_day(game.session, game.row.id, day)
        concerned = is_gm or bool(playing_side(game, battle)) or actor.role == OAC
        entered = battle.result and counting(revisions, RESULT).get(sector)
        deadline = None if battle.settled else deadlines_of(game).get(sector)
        odds, walkover = odds_of(game, battle) if is_gm else ("", "")
        fight = fight_in(game, battle, revisions, side)
        is_told = concerned or battle.settled or actor.seat in battle.stand_ins
        wait = waits(game).get(sector) if day == game.base.day else None
        pace = wait.pace if wait else None
        return BattlePage(
            view=History(game).view_on(day, side or GM, lift=actor.role != RESERVE),
            side=side,
            returns=returns_view(game, battle, side or GM) if is_told else ReturnsView(),
            entered=battle.result.outcome if battle.result and is_told else "",
            why=entered.read(Report).why if entered and concerned else "",
            files=listed_files(game, battle),
            may_attach=concerned and not battle.settled and not fight.awaited,
            due_at=deadline.due_at if deadline else None,
            time_zone=actor.time_zone or game.options.time_zone,
            step=game.row.head if is_gm else None,
            fight=fight,
            odds=odds,
            walkover=walkover,
            pace=pace,
            may_mark=concerned and may_be_marked(game, battle, pace),
            next_turn=turn_to_mark(game, battle, pace),
        )


def odds_of(game: OpenCampaign, battle: Battle) -> tuple[str, str]:
    """The odds in SPs, and the result that they all but decide, if they do."""
    attack, defence = (
        max(
            1, sum(unit.strength.combat for force in battle.forces_of(side) for unit in force.units)
        )
        for side in (battle.attacker, battle.defender)
    )
    ratio = max(attack, defence) / min(attack, defence)
    odds, likely = (
        (f"{ratio:.1f}:1", MAJOR_VICTORY) if attack >= defence else (f"1:{ratio:.1f}", MAJOR_LOSS)
    )
    return odds, likely if ratio > game.setting.rules.battle.lopsided_odds else ""
