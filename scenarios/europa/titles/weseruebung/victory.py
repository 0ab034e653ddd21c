"""Rules 28D and 31: garrisons, the victory awards, and the Axis player's right to end the game."""

from collections.abc import Iterator
from fractions import Fraction

from campaign.kernel.refusal import refuse
from scenarios.europa.commands import Special
from scenarios.europa.model.basics import HALF
from scenarios.europa.model.state import Choice, Option
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.agenda import MAY_DECLINE, ChoiceKind, Step, choice_kinds, decide
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.casualties import loss_counts
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import SpecialOffer, SpecialOrder, special_orders
from scenarios.europa.rules.scoring import award, end_game
from scenarios.europa.rules.sizes import total_size
from scenarios.europa.titles.weseruebung.amendment import (
    COUNTRIES,
    EXPEDITIONARY,
    NARVIK,
    WESERUEBUNG,
    cities,
    has_begun,
    has_capitulated,
    homeland,
    in_scandinavia,
    turn_number,
)
from scenarios.europa.titles.weseruebung.governments import governments
from scenarios.europa.titles.weseruebung.shipping import FALL_OF_FRANCE, expedition

ARMISTICE = "call armistice"
GARRISONS = {"major": Fraction(3), "dot": HALF}

_RULE = "W31B"
# Combat and overruns; supply; air combat and missions; the sea.
_SCORING = ("E9", "E13", "E12", "E17", "E20", "E21", "E22", "E24", "E26")


def garrisons(game: Game) -> dict[str, Fraction]:
    """The REs that each city in Axis hands needs."""
    everywhere = (city for nation in COUNTRIES for city in cities(game, nation))
    return {city.hex: GARRISONS[city.kind] for city in everywhere if game.owns("axis", city.hex)}


def shortfall(game: Game, at: str) -> Fraction:
    present = (unit for unit in game.stack(at) if unit.side == "axis")
    return max(Fraction(0), garrisons(game).get(at, 0) - total_size(game, present))


def check_garrisons(game: Game) -> None:
    for at in garrisons(game):
        if shortfall(game, at):
            fine = game.terms.figures["no_garrison"]
            award(game, "axis", -fine, f"too small a garrison in {game.label(at)}", "W28D")


def city_awards(game: Game) -> dict[str, int]:
    """What each city is worth to the phasing side in this turn."""
    figures, turn = game.terms.figures, turn_number(game)
    if game.side == "allied":
        everywhere = (city for nation in COUNTRIES for city in cities(game, nation))
        worth = {city.hex: figures[f"allied_{city.kind}"] for city in everywhere}
        return worth | {NARVIK: figures["allied_narvik"]}
    last_turns = {"danish": 1, "norwegian": figures["norwegian_turns"]}
    worth = {
        city.hex: figures[f"{nation}_{city.kind}"]
        for nation, last in last_turns.items()
        for city in cities(game, nation)
        if turn <= last
    }
    return worth | ({NARVIK: figures["axis_narvik"]} if turn <= figures["narvik_turns"] else {})


@Step
def score_or_end(game: Game, _: str) -> None:
    """As an initial phase closes."""
    if is_partitioned(game):
        prompt = "The armies have parted at row 12, so the Axis may end the game"
        options = (Option("end", "End it"),)
        if decide(game, Choice("axis", "armistice", prompt, options, 0, 1, (), "W31A")):
            end_game(game, "The Axis has called an armistice")
            return
    for at, points in city_awards(game).items():
        if game.owns(game.side, at):
            award(game, game.side, points, f"holding {game.label(at)}", _RULE)
    figures = game.terms.figures
    for each in governments(game) if game.side == "allied" else ():
        if each.is_at_home:
            award(game, "allied", figures["government_at_home"], f"{each} at home", _RULE)
        if each.standing == "unmoved":
            award(game, "allied", figures["government_unmoved"], f"{each} in its capital", _RULE)


def fine_the_lingering(game: Game) -> None:
    """As an Allied movement phase closes."""
    if has_begun(game, FALL_OF_FRANCE):
        ashore = (a for a in game.aircraft("allied") if not a.aboard and a.operative)
        flights = sum(a.nation in EXPEDITIONARY and in_scandinavia(game, a.hex) for a in ashore)
        fine = (total_size(game, expedition(game)) + flights) * game.terms.figures["re_lingering"]
        award(game, "allied", -fine, "the forces that are kept from France", _RULE)


@WESERUEBUNG.replaces(loss_counts)
def in_four_cases(
    usual: Usual[[Unit | AirUnit, str], bool], game: Game, piece: Unit | AirUnit, number: str
) -> bool:
    """Aircraft that are lost with their airbase count only if it fell to an attack or overrun."""
    stormed = piece.hex in game.state.attacked_hexes or game.used(f"overrun {piece.hex}")
    is_listed = number.startswith(_SCORING) or game.state.battle or (number == "E23" and stormed)
    return bool(is_listed) and usual(game, piece, number)


@WESERUEBUNG.replaces(end_game)
def reward_the_unbeaten(usual: Usual[[str], None], game: Game, why: str) -> None:
    for nation, country in COUNTRIES.items():
        if not has_capitulated(game, nation):
            points = game.terms.figures["not_capitulated"]
            award(game, "allied", points, f"{country.title()} not having capitulated", _RULE)
    usual(game, why)


def is_partitioned(game: Game) -> bool:
    north = game.map.areas["north_of_row_12"]
    if any(in_scandinavia(game, u.hex) and u.hex not in north for u in game.troops("allied")):
        return False
    axis = {*(unit.hex for unit in game.troops("axis")), *(a.hex for a in game.aircraft("axis"))}
    return not axis & north & homeland(game, "norwegian")


def _check_armistice(game: Game, order: Special) -> None:
    if game.side != "axis" or not is_partitioned(game):
        text = (
            "The Axis may end the game only when no enemy ground unit is left in Denmark, or in "
            "Norway on or south of row 12, and it has no forces in Norway north of that row"
        )
        raise refuse(text, "W31A")


def _call_armistice(game: Game, order: Special, _: None) -> None:
    end_game(game, "The Axis has called an armistice")


def _offers(game: Game, unit_id: str) -> Iterator[SpecialOffer]:
    if not unit_id:
        yield SpecialOffer("Call an armistice", "End the game now", Special(ARMISTICE))


@WESERUEBUNG.replaces(special_orders)
def with_armistice(
    usual: Usual[[], dict[str, SpecialOrder]], game: Game
) -> dict[str, SpecialOrder]:
    order = SpecialOrder(ARMISTICE, ("initial",), _check_armistice, _call_armistice, _offers)
    return usual(game) | {ARMISTICE: order}


@WESERUEBUNG.replaces(choice_kinds)
def with_ending(usual: Usual[[], dict[str, ChoiceKind]], game: Game) -> dict[str, ChoiceKind]:
    return usual(game) | {"armistice": ChoiceKind("as the Axis, play on", MAY_DECLINE)}
