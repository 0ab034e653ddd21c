"""Rule 28B: the capitulation of Norway and of Denmark."""

from fractions import Fraction

from campaign.kernel.refusal import Fault
from scenarios.europa.model.basics import Side
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.agenda import Step
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.casualties import count_loss
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.movement import movement_fault
from scenarios.europa.rules.ownership import capture
from scenarios.europa.rules.scoring import award_early_end, end_game
from scenarios.europa.titles.weseruebung.amendment import (
    COUNTRIES,
    EXPEDITIONARY,
    NARVIK,
    WESERUEBUNG,
    cities,
    has_capitulated,
    homeland,
)
from scenarios.europa.titles.weseruebung.governments import disband, government, seize

_RULE = "W28B"


def keys_to(game: Game, nation: str) -> list[str]:
    """The hexes that the Axis must own."""
    return [city.hex for city in cities(game, nation)] + [NARVIK] * (nation == "norwegian")


def _has_fallen(game: Game, nation: str) -> bool:
    held = (game.owns("axis", at) for at in keys_to(game, nation))
    return not has_capitulated(game, nation) and all(held)


def diehards(game: Game, nation: str) -> list[Unit]:
    """The units that keep a country in the war."""
    return [
        unit
        for unit in game.troops("allied")
        if unit.hex in homeland(game, nation)
        and (
            unit.nation in EXPEDITIONARY
            or (unit.nation == nation and not (unit.isolated and unit.turns_out_of_supply))
        )
    ]


def watch_for_capitulation(game: Game) -> None:
    """It is judged as soon as the move or the combat in hand is over."""
    agenda, task = game.state.agenda, judge_capitulation()
    if task not in agenda and any(_has_fallen(game, nation) for nation in COUNTRIES):
        agenda.insert(0, task)


@Step
def judge_capitulation(game: Game, _: str) -> None:
    if game.state.battle:
        game.state.agenda.insert(1, judge_capitulation())
        return
    for nation in COUNTRIES:
        if _has_fallen(game, nation) and not diehards(game, nation):
            _capitulate(game, nation)
    if all(has_capitulated(game, nation) for nation in COUNTRIES):
        # Cities score as the initial phase ends, so a conquest before that must not lose by it.
        award_early_end(game, "axis", "W31B", with_this_turn=game.state.phase == "initial")
        end_game(game, "Norway and Denmark have both capitulated")


def _capitulate(game: Game, nation: str) -> None:
    state = game.state
    game.note("capitulated", nation)
    game.final = True
    game.tell("capitulation", _RULE, f"{COUNTRIES[nation]} capitulates")
    if not government(game, nation).is_gone:
        seize(game, nation, "in the capitulation")
    pieces: list[Unit | AirUnit] = [*state.units.values(), *state.air.values()]
    for piece in (piece for piece in pieces if piece.nation == nation):
        if piece.status == "waiting":
            game.change(piece, status="withdrawn")
        elif piece.hex or (isinstance(piece, AirUnit) and piece.base):
            disband(game, piece)
            game.tell("loss", _RULE, f"{piece} surrenders", at=piece.hex, unit=piece.id)
    for fleet in game.terms.sea.fleets:
        if fleet.nation == nation:
            state.ships_sunk[nation] = fleet.points
    held = {air.hex for air in game.aircraft("allied") if not air.aboard}
    held |= {unit.hex for unit in game.troops("allied")}
    for at in sorted(homeland(game, nation) & game.board.land - held):
        if not game.owns("axis", at):
            state.owners[at] = "axis"
            state.supplies.pop(at, None)
    game.changed()


@WESERUEBUNG.replaces(capture)
def the_last_city(usual: Usual[[Side, str], None], game: Game, side: Side, at: str) -> None:
    usual(game, side, at)
    if at in game.map.place_at:
        watch_for_capitulation(game)


@WESERUEBUNG.replaces(count_loss)
def the_last_unit(
    usual: Usual[[Unit, Fraction, int], None],
    game: Game,
    unit: Unit,
    res: Fraction,
    attack_points: int,
) -> None:
    usual(game, unit, res, attack_points)
    watch_for_capitulation(game)


@WESERUEBUNG.replaces(movement_fault)
def out_of_the_war(
    usual: Usual[[Unit, str], Fault | None], game: Game, unit: Unit, mode: str
) -> Fault | None:
    if has_capitulated(game, unit.nation):
        return Fault(f"{unit} can do nothing more: its country has capitulated", _RULE)
    return usual(game, unit, mode)
