"""What the phasing side could do now, worked out on its own view, for a page to offer."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from campaign.kernel.refusal import Refusal
from scenarios.europa.commands import Attack, Move
from scenarios.europa.model.charts import Result
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.odds import Assessment, assess
from scenarios.europa.titles.full_battle import combat, fire, fog
from scenarios.europa.titles.full_battle.figures import is_artillery
from scenarios.europa.titles.full_battle.ground import ground_of
from scenarios.europa.titles.full_battle.movement import check_move, reach_of


class Prospect(NamedTuple):
    """One result of an attack, with the per cent of their SPs that it costs each side."""

    result: Result
    percent: int
    words: str
    attackers_lose: int
    defenders_lose: int


class Forecast(NamedTuple):
    """Against the figures that the enemy shows, and without the guns that may support it."""

    order: Attack
    worked: Assessment
    prospects: list[Prospect]

    @property
    def takes_the_hex(self) -> int:
        return round(100 * sum(each in combat.RETREATS for each in self.worked.results) / 6)


def can_move(game: Game, unit: Unit) -> bool:
    return game.state.phase == "set-up" or bool(reach_of(game, unit).routes)


def usual_attackers(game: Game, at: str, units: Sequence[Unit]) -> list[Unit]:
    """All the companies that can attack a hex, and the strongest battery for each."""
    able = [unit for unit in units if not combat.assault_fault(game, unit, at)]
    troops = [unit for unit in able if not is_artillery(unit)]
    guns = sorted(filter(is_artillery, able), key=lambda gun: -gun.counter.attack)
    return [*troops, *guns[: len(troops)]]


def forecast(game: Game, at: str, names: Sequence[str]) -> Forecast:
    assault = combat.check_attack(game, Attack(tuple(names), at))
    worked = assess(game, combat.fight_of(game, at, assault))
    odds = float(worked.attack) / max(1.0, float(worked.defence))
    prospects = [
        Prospect(
            result,
            round(100 * chance),
            game.charts.combat.words[result],
            *(round(100 * share) for share in combat.loss_shares(game, result, odds)),
        )
        for result, chance in worked.chances.items()
    ]
    return Forecast(Attack(tuple(assault.units), at), worked, prospects[::-1])


def good_attacks(game: Game) -> list[str]:
    """The hexes that those next to them would take at least half the time."""
    own, found = game.troops(game.side), []
    for at in sorted(at for at in game.stacks if game.holder(at) != game.side):
        with suppress(Refusal):
            party = [unit.id for unit in usual_attackers(game, at, own)]
            found += [at] * bool(party and forecast(game, at, party).takes_the_hex >= 50)
    return found


def could_close_with(game: Game, at: str, units: Sequence[Unit]) -> dict[str, str]:
    """Those of some companies that one move would bring next to an enemy's hex, and where."""
    ground = ground_of(game)
    ring = ground.within(at, 1)
    far = [unit for unit in units if not (is_artillery(unit) or ring & ground.bit[unit.hex])]
    if not (near := [unit for unit in far if reach_of(game, unit).mask & ring]):
        return {}
    try:
        routes = check_move(game, Move(tuple(unit.id for unit in near), at))
    except Refusal:
        return {}
    ends = {name: route.path[-1] for name, route in routes.items()}
    return {name: end for name, end in ends.items() if ring & ground.bit[end]}


def odds_with(game: Game, at: str, names: Iterable[str], arrivals: Mapping[str, str]) -> str:
    """Those of the usual attack by some of these counters, once the arrivals have come up."""
    trial = Game(game.scenario, game.state.fork(), game.rulebook)
    for name, end in arrivals.items():
        trial.change(trial.state.units[name], hex=end)
    party = usual_attackers(trial, at, trial.still_on_map(names))
    return forecast(trial, at, [unit.id for unit in party]).worked.odds if party else ""


def could_shell(game: Game, at: str, units: Sequence[Unit]) -> list[Unit]:
    """The strongest first."""
    if not fog.in_sight(game, game.side) & ground_of(game).bit[at]:
        return []
    guns = (unit for unit in units if not fire.fire_fault(game, unit, at))
    return sorted(guns, key=lambda gun: -gun.counter.attack)
