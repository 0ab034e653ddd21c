"""The computer player's objectives, the distances to them, and the hexes that it must hold."""

from collections.abc import Hashable, Iterable
from heapq import heappop, heappush

from scenarios.europa.model.basics import Side, enemy
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.terrain import Mover, exits, ground_key

FAR = 99

_MOST_MARCHES = 600


@rule
def objectives(game: Game, owner: Side) -> tuple[str, ...]:
    """Those that a side owns. Where a scenario names none, its cities serve."""
    named = [objective.hex for objective in game.terms.victory.objectives]
    return tuple(at for at in named or game.map.place_at if game.owns(owner, at))


@rule
def is_attacking(game: Game) -> bool:
    """The side that had more to take than to lose at the start is the attacker."""
    homeland = set(game.map.hexes_of(game.terms.owners.get(game.side, ())))
    everything = (*objectives(game, "axis"), *objectives(game, "allied"))
    return 2 * len(homeland.intersection(everything)) <= len(everything)


def marches(game: Game, side: Side, goals: Iterable[str]) -> dict[str, int]:
    """The MPs on foot between each hex and the nearest goal, with no enemy in the way."""
    starts, mover = tuple(goals), Mover(side, "other")

    def search() -> dict[str, int]:
        found: dict[str, int] = {}
        queue = sorted((0, at) for at in starts)
        while queue:
            cost, here = heappop(queue)
            if here not in found:
                found[here] = cost
                for there, step in exits(game, mover, here).items():
                    if there not in found:
                        heappush(queue, (cost + step, there))
        return found

    # These are many and cheap, so they are kept apart from the board's dearer tables.
    known: dict[Hashable, dict[str, int]] = game.board.table("marches", dict)
    if (key := (side, starts, ground_key(game))) not in known:
        if len(known) >= _MOST_MARCHES:
            known.clear()
        known[key] = search()
    return known[key]


def posts(game: Game) -> dict[str, float]:
    """How much each hex needs defenders: the objectives, and the enemy's roads to them."""
    foe, ours = enemy(game.side), objectives(game, game.side)
    to_go, mover = marches(game, foe, ours), Mover(foe, "other")
    needs = dict.fromkeys(ours, 10.0)
    for at, stack in game.stacks.items():
        if stack[0].side != foe or at not in to_go:
            continue
        pressure = sum(unit.counter.attack for unit in stack) / (1 + to_go[at] / 6)
        here = at
        while to_go[here]:
            steps = exits(game, mover, here)
            nearer = [there for there in steps if to_go.get(there, FAR) < to_go[here]]
            if not nearer:
                break
            here = min(nearer, key=lambda there: to_go[there] + steps[there])
            if game.holder(here) != foe:
                cover = 1 - game.terrain(here).die / 2
                needs[here] = needs.get(here, 0) + pressure * cover / (1 + to_go[here] / 2)
    return needs
