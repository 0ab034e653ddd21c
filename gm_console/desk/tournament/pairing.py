"""Pairing a round, as the perfect matching of least cost. It knows nothing of the store.

Each of these matters more than all that follow it, summed over the whole round:

1. nobody meets an opponent again;
2. the bye goes to a player who has had the fewest;
3. nobody takes one side three times running, or three times more than the other;
4. opponents' scores are near, and the bye goes low on the ladder;
5. everyone changes sides;
6. the lot, which the seed fixes.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

from msgspec import Struct

from campaign.kernel.refusal import Refusal, refuse
from campaign.kernel.words import counted, listing

_LOTS = 1 << 20
# Greater gaps count alike, so that no gap outweighs a wish that comes before it.
_WIDEST_GAP = 5000
_MOST_NAMED = 6


class Player(Struct, frozen=True):
    """`sides` has 1 for each game as Axis and -1 for each as Allied, oldest first."""

    name: str
    score: int = 0
    met: frozenset[str] = frozenset()
    sides: tuple[int, ...] = ()
    byes: int = 0

    @property
    def lean(self) -> int:
        """Above 0 if due to play Allied, below if Axis; 2 or -2 if that is pressing."""
        balance, last_two = sum(self.sides), sum(self.sides[-2:])
        if abs(balance) > 1 or abs(last_two) > 1:
            return 2 if (balance if abs(balance) > 1 else last_two) > 0 else -2
        return balance or sum(self.sides[-1:])


# The Axis player and the Allied one; or, for the bye, one player and None.
Pair = tuple[Player, Player | None]


def pair_players(players: Iterable[Player], seed: str, allow_repeats: bool = False) -> list[Pair]:
    """The top table first, and the bye last. The order in which players are given is of no
    account. With `allow_repeats`, as few pairs meet again as can be."""
    import networkx

    chance = Random(seed)
    field = sorted(players, key=lambda player: player.name)
    field.sort(key=lambda player: (-player.score, chance.random()))
    costs = _costs(field, chance, allow_repeats)
    graph = networkx.Graph()
    graph.add_weighted_edges_from((a, b, cost) for (a, b), cost in costs.items())
    matched = networkx.min_weight_matching(graph)
    if unmatched := (len(field) + 1) // 2 - len(matched):
        raise _no_pairing(field, unmatched)
    pairs = [
        (field[a], None) if b == len(field) else _with_sides(field[a], field[b], chance)
        for a, b in sorted(sorted(pair) for pair in matched)
    ]
    return sorted(pairs, key=lambda pair: pair[1] is None)


def _costs(field: Sequence[Player], chance: Random, repeats: bool) -> dict[tuple[int, int], int]:
    """By places in the field. One place past its end stands for the bye."""
    tables, lowest = len(field) // 2 + 1, min((player.score for player in field), default=0)
    fewest = min((player.byes for player in field), default=0)
    leans = [player.lean for player in field]

    def cost(repeat: bool, byes: int, clash: int, gap: int) -> int:
        total = int(repeat)
        for part, most in (
            (min(byes, 99), 99),
            (clash == 4, tables),
            (min(gap, _WIDEST_GAP) ** 2, tables * _WIDEST_GAP**2),
            (clash > 0, tables),
            (int(chance.random() * _LOTS), tables * _LOTS),
        ):
            total = total * (most + 1) + part
        return total

    costs = {
        (a, b): cost(repeat, 0, leans[a] * leans[b], high.score - low.score)
        for (a, high), (b, low) in combinations(enumerate(field), 2)
        if not (repeat := low.name in high.met or high.name in low.met) or repeats
    }
    for a, player in enumerate(field if len(field) % 2 else ()):
        costs[a, len(field)] = cost(False, player.byes - fewest, 0, player.score - lowest)
    return costs


def _with_sides(one: Player, other: Player, chance: Random) -> Pair:
    """Whoever has had more of the Axis side, or had it later, takes the Allied."""
    axis, allied = sorted(
        (one, other), key=lambda p: (p.lean, sum(p.sides), p.sides[::-1], chance.random())
    )
    return axis, allied


def _no_pairing(field: Sequence[Player], repeats: int) -> Refusal:
    names = {player.name for player in field}
    spent = sorted(player.name for player in field if names <= player.met | {player.name})
    text = f"There is no way to pair these {len(field)} players unless {counted(repeats, 'pair')} "
    text += "meets again" if repeats == 1 else "meet again"
    if len(spent) == len(field):
        text += ": all of them have met"
    elif spent:
        named = spent if len(spent) <= _MOST_NAMED else [*spent[:_MOST_NAMED], "others"]
        text += f": {listing(named)} {'has' if len(spent) == 1 else 'have'} met everyone"
    return refuse(text, fix="Allow repeats, which keeps them to the fewest, or enter more players")
