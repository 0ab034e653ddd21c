"""E9.5, E9.7, E9.8: losses after a combat, and the advance."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations

from msgspec.structs import replace

from scenarios.europa.model.basics import exact
from scenarios.europa.model.state import Choice, Combat, LossesOwed, Option
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.agenda import Step, decide
from scenarios.europa.rules.casualties import reduce
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import may_end_up_in
from scenarios.europa.rules.ownership import walk
from scenarios.europa.rules.stacking import those_that_fit

# Beyond this many units, the cheapest losses are sought among small groups only.
_SMALL_GROUP = 4


def current_battle(game: Game) -> Combat:
    if game.state.battle is None:
        raise RuntimeError("No attack is being settled")
    return game.state.battle


def printed_strength(game: Game, units: Iterable[Unit]) -> int:
    return sum(u.counter.attack if u.side == game.side else u.counter.defence for u in units)


def unit_options(units: Iterable[Unit]) -> tuple[Option, ...]:
    return tuple(Option(unit.id, f"{unit} ({unit.counter})") for unit in units)


def send_back(game: Game, units: Iterable[Unit]) -> None:
    battle = current_battle(game)
    names = dict.fromkeys((*battle.retreating, *(unit.id for unit in units)))
    game.state.battle = replace(battle, retreating=tuple(names))


def wipe_out(game: Game, units: Iterable[Unit]) -> None:
    send_back(game, [unit for unit in units if reduce(game, unit, "in combat", "E9.5")])


def owe(game: Game, units: Sequence[Unit], points: Fraction, required: Sequence[str]) -> None:
    names = tuple(unit.id for unit in units)
    first = tuple(name for name in names if name in required)
    debt = LossesOwed(names, str(points), first, str(points / 2 if first else 0))
    game.state.battle = replace(current_battle(game), debt=debt)


@Step
def take_losses(game: Game, _: str) -> None:
    """One unit is picked at a time, so that any answer is a legal one."""
    battle = current_battle(game)
    if not battle.debt:
        return
    debt, owed = battle.debt, exact(battle.debt.owed)
    units = [unit for unit in game.still_on_map(debt.units) if printed_strength(game, [unit])]
    if owed <= 0 or not units:
        return
    required = [unit for unit in units if unit.id in debt.required]
    if bound := exact(debt.required_owed) > 0 and bool(required):
        units, target = required, exact(debt.required_owed)
    else:
        target = owed
    prompt = f"{owed} more strength must be lost at {game.map.label(battle.hex)}. Pick a unit"
    default = (_cheapest_loss(game, units, target).id,)
    number = "E9.8" if bound else "E9.5"
    options = unit_options(units)
    choice = Choice(units[0].side, "losses", prompt, options, 1, 1, default, number, battle.hex)
    lost = game.state.units[decide(game, choice)[0]]
    points = printed_strength(game, [lost])
    rest = tuple(name for name in debt.units if name != lost.id)
    debt = LossesOwed(
        rest, str(owed - points), debt.required, str(exact(debt.required_owed) - points)
    )
    game.state.battle = replace(battle, debt=debt)
    wipe_out(game, [lost])
    game.then(take_losses())


def _cheapest_loss(game: Game, units: Sequence[Unit], owed: Fraction) -> Unit:
    """A member of the group that pays the debt and leaves the most strength on the map."""
    points = {unit.id: printed_strength(game, [unit]) for unit in units}
    groups = (group for n in range(1, _SMALL_GROUP + 1) for group in combinations(units, n))
    enough = [group for group in groups if sum(points[unit.id] for unit in group) >= owed]
    if not enough:
        return max(units, key=lambda unit: points[unit.id])
    return min(
        enough, key=lambda g: sum(points[u.id] - (u.cadre.attack if u.cadre else 0) for u in g)
    )[0]


@Step
def advance(game: Game, _: str) -> None:
    battle = current_battle(game)
    is_won = not game.stack(battle.hex)
    inside = [u for u in game.beside(battle.hex) if is_won and u.hex == battle.hex]
    victors = [u for u in game.still_on_map(battle.attackers) if is_won and u not in inside]
    able = [unit for unit in victors if may_end_up_in(game, unit, battle.hex, "advance")]
    ranked = sorted(able, key=lambda unit: (unit.landing_at != battle.hex, -unit.counter.defence))
    picks = battle.advance
    if picks is None:
        keen = [
            u for n, u in enumerate(ranked) if 2 * n < len(ranked) or u.landing_at == battle.hex
        ]
        default = tuple(unit.id for unit in those_that_fit(game, battle.hex, keen))
        prompt = f"{game.map.label(battle.hex)} is empty. Pick the units that advance"
        options = unit_options(ranked)
        picks = decide(
            game,
            Choice(
                game.side, "advance", prompt, options, 0, len(able), default, "E9.7", battle.hex
            ),
        )
    game.state.battle = None
    for unit in inside:
        text = f"{unit} holds {game.map.label(battle.hex)}, where it dropped"
        game.tell("advance", "E24", text, at=battle.hex, unit=unit.id)
        walk(game, unit, [battle.hex])
    going = those_that_fit(game, battle.hex, [*inside, *(u for u in ranked if u.id in picks)])
    for unit in (unit for unit in ranked if unit.id in picks):
        if unit in going:
            text = f"{unit} advances into {game.map.label(battle.hex)}"
            game.tell("advance", "E9.7", text, at=battle.hex, unit=unit.id)
            walk(game, unit, [battle.hex])
        else:
            text = f"{unit} stays behind: {game.map.label(battle.hex)} is full"
            game.tell("no advance", "E8", text, at=unit.hex, unit=unit.id)
