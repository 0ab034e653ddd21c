"""Rule 30, the operational limits; and rule 9F1, the German freedom in retreat."""

from fractions import Fraction

from campaign.kernel.refusal import Fault
from scenarios.europa.model.basics import HALF, enemy, exact
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.movement import movement_fault
from scenarios.europa.rules.retreats import zoc_hinders_retreat
from scenarios.europa.rules.routes import allowance
from scenarios.europa.rules.sequence import open_phase
from scenarios.europa.rules.strength import Factor, Fight, attack_factors
from scenarios.europa.rules.zones import zones
from scenarios.europa.titles.fortress_holland.amendment import FORTRESS_HOLLAND

_LIMITED = ("belgian", "dutch", "french")
_ENGAGED = "began exploitation in an enemy ZOC"


@FORTRESS_HOLLAND.replaces(attack_factors)
def halved_once(
    usual: Usual[[Unit, Fight], list[Factor]], game: Game, unit: Unit, fight: Fight
) -> list[Factor]:
    factors = usual(game, unit, fight)
    if unit.nation in _LIMITED and (limit := _limit_on(game, unit, fight)):
        factors.append(Factor(HALF, *limit))
    return factors


def _limit_on(game: Game, unit: Unit, fight: Fight) -> tuple[str, str] | None:
    if unit.retreated:
        return "after a retreat", "FH30A"
    if game.state.phase == "exploitation":
        return "in exploitation", "FH30B"
    if fight.overrun:
        return ("after moving", "FH30A") if unit.spent != "0" else None
    tired = unit.spent != "0" and 2 * exact(unit.spent) >= unit.counter.movement
    return ("after using half its MPs", "FH30A") if tired else None


@FORTRESS_HOLLAND.replaces(allowance)
def slow_to_exploit(usual: Usual[[Unit], Fraction], game: Game, unit: Unit) -> Fraction:
    slowed = game.state.phase == "exploitation" and unit.nation in _LIMITED and unit.has("c/m")
    return usual(game, unit) / 2 if slowed else usual(game, unit)


@FORTRESS_HOLLAND.replaces(open_phase)
def note_the_engaged(usual: Usual[[], None], game: Game) -> None:
    usual(game)
    game.state.notes.pop(_ENGAGED, None)
    if game.state.phase == "exploitation":
        hostile = zones(game, enemy(game.side))
        limited = (unit for unit in game.troops(game.side) if unit.nation in _LIMITED)
        game.state.notes[_ENGAGED] = tuple(unit.id for unit in limited if unit.hex in hostile)


@FORTRESS_HOLLAND.replaces(movement_fault)
def no_exploiting_when_engaged(
    usual: Usual[[Unit, str], Fault | None], game: Game, unit: Unit, mode: str
) -> Fault | None:
    if game.state.phase == "exploitation" and unit.nation in _LIMITED and unit.has("c/m"):
        if unit.attacked:
            return Fault(f"{unit} has attacked, so it may not exploit", "FH30B")
        if unit.id in game.noted(_ENGAGED):
            return Fault(f"{unit} began the phase in an enemy ZOC, so it may not exploit", "FH30B")
    return usual(game, unit, mode)


@FORTRESS_HOLLAND.replaces(zoc_hinders_retreat)
def panzers_fall_back_on_friends(
    usual: Usual[[Unit, str], bool], game: Game, unit: Unit, at: str
) -> bool:
    covered = unit.nation == "german" and unit.has("c/m") and game.holder(at) == unit.side
    return not covered and usual(game, unit, at)
