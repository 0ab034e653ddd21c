"""How far an open battle has come, whom it waits for, and since when."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from msgspec import Struct
from sqlalchemy import func, or_, select

from campaign.battle import Battle
from campaign.kernel.words import counted
from gm_console.desk.campaign.battle_files import scenario_files
from gm_console.desk.campaign.battle_games import fight_of
from gm_console.desk.campaign.battle_method import players_of, way_of
from gm_console.desk.campaign.battle_players import playing_side, returner_of
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.campaign.returns import returns_of
from gm_console.desk.campaign.turn_marks import turn_mark, turns_of
from gm_console.desk.core.actors import IN_THE_GAME, Actor
from gm_console.desk.core.deadlines import deadlines_of
from gm_console.desk.core.log_entries import CLOCK
from gm_console.desk.core.settings import IN_BROWSER, REPORTED
from gm_console.desk.core.submissions import ACCEPTED, CLAIM, FIGHT, SCENARIO, STAND_IN, TURN, WAY
from gm_console.desk.hex.parent_battle import campaign_sides
from gm_console.store.home import Home
from gm_console.store.schema import LogEntry, StoredStep

# What a battle waits for.
A_MOVE, A_MARK, A_RETURN, THE_GM = "move", "mark", "return", "the GM"
A_HEX_MOVE = "hex move"
# A stalled battle reminds its players, then their OAC, then the GM.
ROUNDS = 3
_REPORTED = "reported"
_MOVEMENTS = (TURN, SCENARIO, STAND_IN, WAY, FIGHT, CLAIM)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Pace(Struct, frozen=True):
    """Both sides may know all of it. `turn` is 0 before the first, and `awaited` has the sides
    that it waits for. `lapses` is how many times the days allowed have run out since it moved."""

    stage: str
    turn: int
    turns: int
    needs: str
    awaited: tuple[str, ...]
    since: datetime
    days: int
    lapses: int
    whom: str

    def __str__(self) -> str:
        days = counted(self.days, "day")
        if 0 < self.days <= len(_NUMBERS):
            days = days.replace(str(self.days), _NUMBERS[self.days - 1])
        return f"{self.stage}, waiting {f'{days} ' * bool(self.days)}for {self.whom}"

    @property
    def is_for_the_gm(self) -> bool:
        return self.lapses >= ROUNDS and bool(self.awaited)


class Wait(Struct, frozen=True):
    """`players` gives the side of each who holds the battle up, which is that side's secret.

    Reminders count from `timed_from`: they leave out the time for which the clock was paused.
    """

    pace: Pace
    players: dict[str, str]
    timed_from: datetime


class _Position(Struct, frozen=True):
    stage: str
    turn: int
    turns: int
    needs: str
    players: dict[str, list[str]]
    moved_at: datetime | None = None


def paces(home: Home, actor: Actor) -> dict[str, Pace]:
    with reading(home, actor, *IN_THE_GAME) as game:
        return {sector: wait.pace for sector, wait in waits(game).items()}


def waits(game: OpenCampaign) -> dict[str, Wait]:
    """By sector, for each battle that waits for a person."""
    battles = (battle for battle in game.state.open_battles() if not battle.result)
    found = [(battle, now) for battle in battles if (now := _position(game, battle))]
    if not found:
        return {}
    opened = _phase_began(game)
    query = select(func.max(LogEntry.at)).filter_by(game_id=game.row.id, kind=CLOCK)
    resumed = game.session.scalar(query) or opened
    return {battle.sector: _wait(game, battle, now, opened, resumed) for battle, now in found}


def turn_to_mark(game: OpenCampaign, battle: Battle, pace: Pace | None) -> int:
    """The turn that the actor marks with one tap, or 0 if they have none to mark."""
    side = playing_side(game, battle)
    if not (side and pace and may_be_marked(game, battle, pace)) or pace.needs == A_RETURN:
        return 0
    mark = turn_mark(game, battle)
    turn = mark.next_turn_of(side) if mark else 1
    return turn if turn <= pace.turns else 0


def may_be_marked(game: OpenCampaign, battle: Battle, pace: Pace | None) -> bool:
    return bool(pace and pace.stage != _REPORTED and way_of(game, battle) == REPORTED)


def _wait(
    game: OpenCampaign, battle: Battle, now: _Position, opened: datetime, resumed: datetime
) -> Wait:
    moves = (
        revision.at
        for revision in game.today
        if revision.kind in _MOVEMENTS and revision.status == ACCEPTED
        if revision.subject.partition(" ")[0] == battle.sector
    )
    since = max(opened, now.moved_at or opened, *moves)
    timed_from, allowed = max(since, resumed), timedelta(days=game.options.stall_days)
    is_timed = allowed and not game.row.paused_at
    lapses = max((game.now - timed_from) // allowed, 0) if is_timed else 0
    sides, days = tuple(now.players), max((game.now - since).days, 0)
    whom = f"the {game.sides[sides[0]]} side" if len(sides) == 1 else "both sides"
    whom = {A_MARK: "a first turn", THE_GM: THE_GM}.get(now.needs, whom)
    pace = Pace(now.stage, now.turn, now.turns, now.needs, sides, since, days, lapses, whom)
    players = {name: side for side, names in now.players.items() for name in names if name}
    return Wait(pace, players, timed_from)


def _position(game: OpenCampaign, battle: Battle) -> _Position | None:
    way = way_of(game, battle)
    if way == IN_BROWSER:
        return _on_the_hex_map(game, battle)
    return _as_marked(game, battle) if way == REPORTED else None


def _as_marked(game: OpenCampaign, battle: Battle) -> _Position:
    mark, turns, returns = turn_mark(game, battle), turns_of(game, battle), returns_of(game, battle)
    if returns.disputed or (returns.counted and not returns.missing):
        return _Position(_REPORTED, turns, turns, THE_GM, {})
    if returns.counted or (mark and mark.turn > turns):
        owing: dict[str, list[str]] = {}
        for force in returns.missing:
            owing.setdefault(force.side, []).append(returner_of(game, battle, force))
        return _Position(_REPORTED if returns.counted else "played", turns, turns, A_RETURN, owing)
    if mark:
        players = _players(game, battle, [mark.awaited])
        return _Position(f"turn {mark.turn} of {turns}", mark.turn, turns, A_MOVE, players)
    if scenario_files(game.today, battle.sector) or battle.sector in deadlines_of(game):
        players = _players(game, battle, [battle.attacker, battle.defender])
        return _Position("ready to play", 0, turns, A_MARK, players)
    return _Position("no scenario yet", 0, turns, THE_GM, {})


def _on_the_hex_map(game: OpenCampaign, battle: Battle) -> _Position | None:
    if not (row := fight_of(game, battle)):
        return None
    from gm_console.desk.hex.commanders import THE_COMPUTER
    from gm_console.desk.hex.game import INSTRUCTION, OpenHexGame

    fight = OpenHexGame(game.home, game.session, game.actor, row)
    if not (side := fight.awaited) or side in fight.computer_sides:
        return None
    # The hex game counts each side's go, after the two of the set-up.
    turn, turns = (fight.state.day - 1) // 2, len(fight.scenario.terms.special_turns) // 2
    own, commanders = campaign_sides(battle)[side], fight.commanders(side)
    to_play = {commanders.names[division] for division in commanders.to_play} - {THE_COMPUTER}
    moved = select(func.max(StoredStep.at)).filter_by(game_id=row.id)
    return _Position(
        f"turn {turn} of {turns}" if turn else "setting up",
        *(turn, turns, A_HEX_MOVE),
        {own: sorted(to_play)} if to_play else _players(game, battle, [own]),
        game.session.scalar(moved.where(StoredStep.kind != INSTRUCTION)),
    )


def _players(game: OpenCampaign, battle: Battle, sides: Iterable[str]) -> dict[str, list[str]]:
    return {side: sorted(players_of(game, battle, side)) for side in sides}


def _phase_began(game: OpenCampaign) -> datetime:
    day, phase = game.moment
    other = select(func.max(StoredStep.number)).filter_by(game_id=game.row.id)
    before = game.session.scalar(other.where(or_(StoredStep.day != day, StoredStep.phase != phase)))
    first = select(StoredStep.at).filter_by(game_id=game.row.id, number=(before or 0) + 1)
    return game.session.execute(first).scalar_one()
