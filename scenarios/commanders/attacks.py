"""Choosing the attacks that are worth making, by one DSU or by several."""

from itertools import combinations
from operator import attrgetter
from random import Random

from scenarios.commanders.divisions import DsuEstimate
from scenarios.commanders.positions import PlannedPositions
from scenarios.commanders.strength import chance_to_win, favours_night

# What beating the enemy is worth beyond the ground, and what being thrown back costs each DSU.
_VICTORY, _DEFEAT = 4.5, 3.5
_LEAST_CHANCE, _LAST_DAY_CHANCE = 0.33, 0.15
_WHIM = 0.15
_MOST_PARTNERS = 5

Group = tuple[DsuEstimate, ...]


def plan_attacks(table: PlannedPositions, free: list[DsuEstimate], whim: Random) -> None:
    appraisal = table.appraisal
    near: dict[str, list[DsuEstimate]] = {}
    for division in sorted(free, key=attrgetter("attack"), reverse=True):
        for sector in appraisal.neighbours[division.dsu.sector]:
            if sector in appraisal.view.contacts:
                near.setdefault(sector, []).append(division)
    liking = {target: 1 + _WHIM * (whim.random() - 0.5) for target in near}
    ideas = {target: _best(table, target, able, liking[target]) for target, able in near.items()}
    left_behind: set[str] = set()
    for target in sorted(ideas, key=lambda target: ideas[target][0], reverse=True):
        _, group = ideas[target]
        if any(division.dsu.sector in left_behind for division in group):
            able = [division for division in near[target] if not division.plot]
            _, group = _best(table, target, able, liking[target])
        night = bool(group) and _by_night(table, target)
        for division in group:
            table.send(division, (target,))
            division.night = night
            left_behind.add(division.dsu.sector)


def _best(
    table: PlannedPositions, target: str, able: list[DsuEstimate], liking: float
) -> tuple[float, Group]:
    """The group that gains most by attacking rather than staying, and that gain."""
    appraisal = table.appraisal
    joined = table.posts.get(target, ())
    defence = appraisal.defence_of(target)
    under_way = sum([division.attack for division in joined if not division.smo])
    before = chance_to_win(under_way, defence)
    least = _LEAST_CHANCE if appraisal.days_left else _LAST_DAY_CHANCE
    future = min(1.0, appraisal.days_left / 2)
    spoils = liking * appraisal.prize[target] + future * (_VICTORY + _DEFEAT * len(joined))
    best: tuple[float, Group] = (0.0, ())
    for size in range(1, min(table.room - len(joined), len(able)) + 1):
        for group in combinations(able[:_MOST_PARTNERS], size):
            chance = chance_to_win(under_way + sum([d.attack for d in group]), defence)
            if chance < least:
                continue
            gain = (chance - before) * spoils - (1 - chance) * _DEFEAT * future * size
            for division in group:
                onward = appraisal.pull[target] - appraisal.pull[division.dsu.sector]
                gain += chance * table.pull * onward
            if gain > best[0]:
                gain -= chance * table.exposure(target, group) + _laid_bare(table, target, group)
                if gain > best[0]:
                    best = (gain, group)
    return best


def _laid_bare(table: PlannedPositions, target: str, group: Group) -> float:
    """The cost of the risk to the sectors that the attackers leave."""
    appraisal, cost = table.appraisal, 0.0
    for start in {division.dsu.sector: None for division in group}:
        staying = leaving = 0.0
        for division in table.posts[start]:
            if division in group:
                leaving += division.defence
            else:
                staying += division.defence
        # Those whom we attack cannot come for it.
        threat = 1 - (1 - appraisal.threat[start]) / (1 - appraisal.sources[target])
        cost += appraisal.stake[start] * threat * table.safety(start, staying, leaving)
    return cost


def _by_night(table: PlannedPositions, target: str) -> bool:
    """With team-mates, at their hour (K6.7); otherwise by night if the enemy rules the sky."""
    if joined := table.posts.get(target):
        return all(other.night for other in joined)
    view, side = table.appraisal.view, table.appraisal.side
    if not view.setting.rules.forecast(view.forecast).flying:
        return False
    low, high = view.setting.sides[view.setting.enemy(side)].air
    # We give our strikes to our attacks, while he must spread his along the front.
    return favours_night(view.air[side] // 2, round((low + high) / 2 / len(view.contacts)))
