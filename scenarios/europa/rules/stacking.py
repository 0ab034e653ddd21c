"""E8: stacking."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from campaign.kernel.refusal import refuse
from scenarios.europa.model.charts import Stacking
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import derived, rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.sizes import total_size


@rule
def stacking_limit(game: Game, at: str) -> Stacking:
    return game.charts.stacking["arctic" if at in game.board.arctic else game.terrain(at).stacking]


@rule
def fits(game: Game, at: str, units: Sequence[Unit]) -> bool:
    limit = stacking_limit(game, at)
    if len(units) <= limit.any_size:
        return True
    if limit.by_re:
        return _fits_by_re(game, limit, units)
    # Guns fill their own places first, the divisions among them before the rest.
    guns = sorted(
        (unit for unit in units if unit.has("artillery")), key=lambda u: not u.is_division
    )
    rest = [unit for unit in units if not unit.has("artillery")] + guns[limit.artillery :]
    divisions = sum(unit.is_division for unit in rest)
    return divisions <= limit.any_size and len(rest) <= limit.any_size + limit.non_divisional


def _fits_by_re(game: Game, limit: Stacking, units: Sequence[Unit]) -> bool:
    for chosen in combinations(units, limit.any_size):
        rest = [unit for unit in units if unit not in chosen]
        if total_size(game, rest) > limit.non_divisional + limit.artillery:
            continue
        guns = [unit for unit in rest if unit.has("artillery")]
        for battery in (some for n in range(len(guns) + 1) for some in combinations(guns, n)):
            others = [unit for unit in rest if unit not in battery]
            if (
                total_size(game, battery) <= limit.artillery
                and total_size(game, others) <= limit.non_divisional
                and not any(unit.is_division for unit in others)
            ):
                return True
    return False


def has_room(game: Game, at: str, comers: Sequence[Unit]) -> bool:
    """Enemy units take up none of it."""
    coming, sides = {unit.id for unit in comers}, {unit.side for unit in comers}
    there = (unit for unit in game.stack(at) if unit.id not in coming and unit.side in sides)
    return fits(game, at, [*there, *comers])


def check_room(game: Game, at: str, comers: Sequence[Unit]) -> None:
    if not has_room(game, at, comers):
        text = f"{game.map.label(at)} would be over its stacking limit"
        raise refuse(text, stacking_limit(game, at).rule)


def those_that_fit(game: Game, at: str, units: Iterable[Unit]) -> list[Unit]:
    """As many as an empty hex holds, the earlier ones first."""
    kept: list[Unit] = []
    for unit in units:
        if fits(game, at, [*kept, unit]):
            kept.append(unit)
    return kept


@derived
def overstack(game: Game, at: str) -> frozenset[str]:
    """The ids of the units over the limit: the weakest."""
    stack = game.stack(at)
    if fits(game, at, stack):
        return frozenset()
    ranked = sorted(stack, key=lambda unit: -unit.counter.attack - unit.counter.defence)
    return frozenset(u.id for u in stack) - {u.id for u in those_that_fit(game, at, ranked)}
