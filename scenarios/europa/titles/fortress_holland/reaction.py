"""Rule 31C: the Allied reaction phase, and the slow Allied turn that follows it."""

from fractions import Fraction

from campaign.kernel.refusal import Fault
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.movement import movement_fault
from scenarios.europa.rules.routes import allowance, forbidden_hexes
from scenarios.europa.rules.sequence import close_turn, open_phase
from scenarios.europa.rules.zones import zones
from scenarios.europa.titles.fortress_holland.amendment import (
    EXPEDITIONARY,
    FORTRESS_HOLLAND,
    is_first_turn,
)

# These two notes are there from the end of the reaction phase to the end of the Allied May I turn.
_REACTED = "moved in the reaction phase"
_PINNED = "began May I in a German ZOC"


def _is_still_reeling(game: Game, unit: Unit) -> bool:
    return _REACTED in game.state.notes and unit.side == game.side == "allied"


@FORTRESS_HOLLAND.replaces(forbidden_hexes)
def keep_clear_of_germans(
    usual: Usual[[Unit], dict[str, Fault]], game: Game, unit: Unit
) -> dict[str, Fault]:
    if game.turn.special != "reaction" or unit.nation in EXPEDITIONARY:
        return usual(game, unit)
    fault = Fault(f"{unit} may not enter a German ZOC in the reaction phase", "FH31C")
    return usual(game, unit) | dict.fromkeys(zones(game, "axis"), fault)


@FORTRESS_HOLLAND.replaces(close_turn)
def note_who_reacted(usual: Usual[[], None], game: Game) -> None:
    if game.turn.special == "reaction":
        game.note(_REACTED, *(unit.id for unit in game.troops("allied") if unit.moved_by))
    elif game.side == "allied":
        game.state.notes.pop(_REACTED, None)
        game.state.notes.pop(_PINNED, None)
    usual(game)


@FORTRESS_HOLLAND.replaces(open_phase)
def note_the_pinned(usual: Usual[[], None], game: Game) -> None:
    usual(game)
    if is_first_turn(game) and (game.side, game.state.phase) == ("allied", "movement"):
        engaged = (unit for unit in game.troops("allied") if unit.hex in zones(game, "axis"))
        game.note(_PINNED, *(unit.id for unit in engaged if unit.nation in EXPEDITIONARY))


@FORTRESS_HOLLAND.replaces(movement_fault)
def move_once_in_may(
    usual: Usual[[Unit, str], Fault | None], game: Game, unit: Unit, mode: str
) -> Fault | None:
    if _is_still_reeling(game, unit):
        if unit.id in game.noted(_REACTED):
            return Fault(
                f"{unit} moved in the reaction phase, so it may not move on May I", "FH31C"
            )
        if unit.id in game.noted(_PINNED):
            return Fault(f"{unit} is in a German ZOC, so it may not move on May I", "FH31C")
    return usual(game, unit, mode)


@FORTRESS_HOLLAND.replaces(allowance)
def half_speed_in_may(usual: Usual[[Unit], Fraction], game: Game, unit: Unit) -> Fraction:
    return usual(game, unit) / 2 if _is_still_reeling(game, unit) else usual(game, unit)
