"""Ladder points (K12.2 to K12.4)."""

from collections.abc import Iterable

from msgspec import Struct

from campaign.battle import DRAW, Battle
from campaign.definition import Setting
from campaign.kernel.words import counted
from campaign.phases import CLOSED, MUSTER
from campaign.seats import Tenure, side_of_seat
from campaign.state import State

BATTLE, DAYS = "battle", "days"


class Award(Struct, frozen=True):
    """Points due to a player. `reason` names no DSU or sector, so anyone may read it (K10.1)."""

    player: str
    points: int
    kind: str
    day: int
    reason: str
    sector: str = ""
    dsu: str = ""


def battle_awards(setting: Setting, battle: Battle) -> list[Award]:
    """A commander whose losses had to be estimated waits for their points (K13.10)."""
    result = battle.result
    if result is None or not (result.played or result.forfeit):
        return []
    awards: dict[str, Award] = {}
    for force in battle.forces:
        player = result.players.get(force.dsu)
        is_due = force.side != result.forfeit and force.dsu not in result.estimated
        if player and player not in awards and is_due:
            outcome = battle.outcome_for(force.side, result.outcome)
            points = getattr(setting.rules.ladder, outcome.replace(" ", "_"))
            reason = outcome.capitalize() + (" by forfeit" if result.forfeit else "")
            awards[player] = Award(
                player, points, BATTLE, battle.day, reason, battle.sector, force.dsu
            )
    return list(awards.values())


def last_closed_day(state: State) -> int:
    if state.ending:
        return state.ending.closed_day
    return state.day if state.phase == CLOSED else state.day - 1


def days_played(state: State, tenures: Iterable[Tenure]) -> dict[tuple[str, str], int]:
    """How many closed days each (player, side) has played."""
    played: dict[tuple[str, str], set[int]] = {}
    for tenure in tenures if state.phase != MUSTER else ():
        first, last = tenure.first_day, last_closed_day(state)
        if tenure.left_day is not None:
            last = min(last, tenure.left_day - 1)
        if dsu := state.dsus.get(tenure.seat):
            if not dsu.entered:
                continue
            first, last = max(first, dsu.entered), min(last, dsu.fell or last)
        key = (tenure.player, side_of_seat(state, tenure.seat))
        played.setdefault(key, set()).update(range(first, last + 1))
    return {key: len(days) for key, days in played.items() if days}


def day_awards(setting: Setting, state: State, tenures: Iterable[Tenure]) -> list[Award]:
    """The bonuses for days played, which fall due when the campaign ends."""
    if state.ending is None:
        return []
    table, winner = setting.rules.ladder, state.ending.winner
    awards = []
    for (player, side), days in days_played(state, tenures).items():
        if winner == DRAW:
            rate, where = table.drawn_day, "in a drawn campaign"
        elif winner == side:
            rate, where = table.winning_day, "on the winning side"
        else:
            rate, where = table.losing_day, "on the losing side"
        reason = f"{counted(days, 'day')} {where}, at {rate} a day"
        awards.append(Award(player, rate * days, DAYS, state.day, reason))
    return awards
