"""Keeping the governments out of German hands, and at home for as long as that is safe."""

from collections.abc import Iterator
from random import Random

from scenarios.europa.commands import Command, Special
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.supply_lines import open_ports
from scenarios.europa.tactics.goals import marches
from scenarios.europa.titles.weseruebung.amendment import (
    BRITAIN,
    has_capitulated,
    homeland,
    is_neutral,
)
from scenarios.europa.titles.weseruebung.government_moves import legs, verb_for
from scenarios.europa.titles.weseruebung.governments import Government, governments

# MPs between a government and the nearest Axis unit: enough to sleep on, and too few to stay.
_SAFE, _CORNERED = 24, 9


def keep_out_of_reach(game: Game, chance: Random) -> Iterator[Command]:
    foes = sorted({unit.hex for unit in game.troops("axis")} & game.board.land)
    for each in governments(game):
        is_free = not (each.is_gone or has_capitulated(game, each.nation))
        if is_free and not game.used(f"{each.nation} government"):
            yield from _flee(game, each, marches(game, "allied", foes))


def _flee(game: Game, ministers: Government, margins: dict[str, int]) -> Iterator[Command]:
    nation = ministers.nation

    def margin(at: str) -> int:
        # No corner of Denmark is out of reach for long.
        return min(margins.get(at, _SAFE * 2), _SAFE * 2) * (nation != "danish")

    def go(how: str, to: str) -> Special:
        return Special(verb_for(nation, how), hex=to)

    if ministers.is_at_home and margin(ministers.place) >= _SAFE:
        return
    havens = sorted(homeland(game, nation).intersection(open_ports(game, "allied")))
    voyages = [go("sea", at) for at in sorted(havens, key=margin)[::-1] if margin(at) >= _SAFE]
    yield from voyages[:1]
    ways = {at: how for how in ("rail", "road") for at in legs(game, nation, how)}
    inland = [at for at in ways if not is_neutral(game, at)]
    best = max(inland, key=lambda at: margin(at) + 10 * (at in havens), default=ministers.place)
    if game.used(f"{nation} government"):
        return
    if margin(best) <= _CORNERED:
        yield go("sea", BRITAIN)
        yield from (go("road", at) for at in ways if is_neutral(game, at))
    if best in ways and not game.used(f"{nation} government"):
        yield go(ways[best], best)
        yield from voyages[:1]
