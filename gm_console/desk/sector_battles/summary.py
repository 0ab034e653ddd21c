"""A day's battles in figures, for the GM's own programs."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import asdict

from campaign.battle import Battle
from campaign.kernel.events import GM
from campaign.units import Strength
from gm_console.desk.campaign.battle_games import fight_of, size_of
from gm_console.desk.campaign.battle_method import way_of
from gm_console.desk.campaign.battle_players import battle_on
from gm_console.desk.campaign.game import reading
from gm_console.desk.campaign.history import History
from gm_console.desk.core.actors import Actor
from gm_console.desk.hex.parent_battle import campaign_sides
from gm_console.desk.sector_battles.pace import waits
from gm_console.store.home import Home


class Summary(Struct, frozen=True):
    """`counters` are those that each side begins its hex game with, or would. `way` is None once
    there is a `result`, and `turn` and `awaited` are None while there is no game to play.

    `progress` says in words how far an open battle has come, however it is played.
    """

    size: str
    counters: dict[str, int]
    result: str | None
    way: str | None
    attacker: str
    defender: str
    time: str
    turns: int
    turn: int | None
    awaited: str | None
    losses: dict[str, dict[str, int]]
    progress: str | None
    waiting_days: int | None
    stalled: bool


def battle_summaries(home: Home, actor: Actor, day: int, sector: str = "") -> dict[str, Summary]:
    with reading(home, actor, GM) as game:
        if sector:
            battles = [battle_on(game, day, sector.upper())]
        else:
            battles = list(History(game).state_on(day).battles.values())
    return {battle.sector: _summary(home, actor, battle) for battle in battles}


def _summary(home: Home, actor: Actor, battle: Battle) -> Summary:
    from gm_console.desk.hex.game import OpenHexGame
    from gm_console.desk.sector_battles.scenario import scenario_for

    sides = campaign_sides(battle)
    with reading(home, actor, GM) as game:
        size, row = size_of(game, battle), fight_of(game, battle)
        way = None if battle.result or battle.settled else way_of(game, battle)
        fight = row and OpenHexGame(home, game.session, actor, row)
        awaited = fight.awaited if fight and way else None
        wait = waits(game).get(battle.sector) if way else None
    scenario = fight.scenario if fight else scenario_for(home, actor, battle, size)
    counters = Counter(unit.side for unit in scenario.units)
    return Summary(
        size=size,
        counters={own: counters[side] for side, own in sides.items()},
        result=battle.result.outcome if battle.result else None,
        way=way,
        attacker=battle.attacker,
        defender=battle.defender,
        time=battle.time,
        turns=len(scenario.terms.special_turns) // len(sides),
        turn=(fight.state.day - 1) // len(sides) if fight and awaited else None,
        awaited=sides[awaited] if awaited else None,
        losses={own: _lost(battle, own) for own in sides.values()},
        progress=str(wait.pace) if wait else None,
        waiting_days=wait.pace.days if wait else None,
        stalled=bool(wait and wait.pace.lapses),
    )


def _lost(battle: Battle, side: str) -> dict[str, int]:
    losses = battle.losses_of(side).values() if battle.result else ()
    return asdict(sum(losses, Strength()))
