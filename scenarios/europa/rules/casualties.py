"""E9.5: taking units off the map, and what that is worth."""

from fractions import Fraction

from scenarios.europa.model.basics import enemy, exact
from scenarios.europa.model.units import AirUnit, Status, Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.scoring import award
from scenarios.europa.rules.sizes import size


def take_off(game: Game, unit: Unit, status: Status) -> None:
    """Off the map a unit is as it was printed, with no marks on it."""
    printed = next(listed for listed in game.scenario.units if listed.id == unit.id)
    game.state.units[unit.id] = printed
    game.change(printed, hex="", status=status)
    game.state.building.pop(unit.id, None)
    game.state.plans.pop(unit.id, None)


def eliminate(game: Game, unit: Unit, why: str, number: str) -> None:
    """Remove a unit altogether, leaving no cadre."""
    take_off(game, unit, "eliminated")
    game.tell("loss", number, f"{unit} is eliminated {why}", at=unit.hex, unit=unit.id)
    if loss_counts(game, unit, number):
        count_loss(game, unit, size(game, unit), unit.counter.attack)


def reduce(game: Game, unit: Unit, why: str, number: str) -> bool:
    """Turn a division into its cadre, or eliminate a unit that has none. True if it lives."""
    if unit.cadre is None:
        eliminate(game, unit, why, number)
        return False
    cadre = game.change(unit, counter=unit.cadre, cadre=None, full_strength=unit.counter)
    text = f"{unit} is reduced to its {cadre.counter} {why}"
    game.tell("cadre", number, text, at=unit.hex, unit=unit.id)
    lost = size(game, unit) - size(game, cadre)
    count_loss(game, unit, lost, unit.counter.attack - cadre.counter.attack)
    return True


@rule
def loss_counts(game: Game, piece: Unit | AirUnit, number: str) -> bool:
    """Whether the enemy scores for a piece that is eliminated under this rule of the core."""
    return True


@rule
def count_loss(game: Game, unit: Unit, res: Fraction, attack_points: int) -> None:
    award(game, enemy(unit.side), res * loss_value(game, unit.nation), f"{res} RE of {unit}")


def destroy_aircraft(game: Game, air: AirUnit, why: str, number: str) -> None:
    game.change(air, hex="", status="eliminated")
    game.tell("loss", number, f"{air} is eliminated {why}", unit=air.id)
    if loss_counts(game, air, number):
        count_air_loss(game, air)


@rule
def count_air_loss(game: Game, air: AirUnit) -> None:
    award(game, enemy(air.side), loss_value(game, air.nation), str(air))


def loss_value(game: Game, nation: str) -> Fraction:
    victory = game.terms.victory
    return exact(victory.loss_by_nation.get(nation, victory.loss))
