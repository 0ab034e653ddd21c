"""Rules 32B and 34B3: replacements, ordinary and special."""

from fractions import Fraction

from campaign.kernel.refusal import Fault
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.casualties import count_loss
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.replacements import credit, replacement_fault, replacement_hexes
from scenarios.europa.titles.fortress_holland.amendment import FORTRESS_HOLLAND, major_cities
from scenarios.europa.titles.fortress_holland.simpler_game import is_simpler

_RECOVERED = {"german": Fraction(1, 4), "dutch": Fraction(1, 5)}


@FORTRESS_HOLLAND.replaces(replacement_fault)
def specialists_are_gone_for_good(
    usual: Usual[[Unit], Fault | None], game: Game, unit: Unit
) -> Fault | None:
    if unit.counter.type in ("Static", "Border") or any(
        map(unit.has, ("armoured", "airborne", "boat"))
    ):
        return Fault(f"{unit} is of a kind that cannot be replaced", "FH32B")
    return usual(game, unit)


@FORTRESS_HOLLAND.replaces(replacement_hexes)
def rebuilt_at_home(usual: Usual[[Unit], list[str]], game: Game, unit: Unit) -> list[str]:
    return major_cities(game, *game.terms.homelands.get(unit.nation, ()))


@FORTRESS_HOLLAND.replaces(count_loss)
def stragglers_return(
    usual: Usual[[Unit, Fraction, int], None],
    game: Game,
    unit: Unit,
    res: Fraction,
    attack_points: int,
) -> None:
    usual(game, unit, res, attack_points)
    # The initial phase's losses are to hunger or the surrender, from which nobody comes back.
    if not unit.isolated and game.state.phase != "initial" and not is_simpler(game):
        credit(game, unit.nation, attack_points * _RECOVERED.get(unit.nation, 0), "FH34B3")
