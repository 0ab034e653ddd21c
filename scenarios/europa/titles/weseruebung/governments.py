"""Rule 35: where the governments are, how they are caught, and what follows for their forces."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple, cast

from campaign.kernel.refusal import Fault
from scenarios.europa.model.state import Choice, Option, Task
from scenarios.europa.model.units import AirUnit, Counter, Unit
from scenarios.europa.rules.agenda import MUST_PICK, ChoiceKind, Step, choice_kinds, decide
from scenarios.europa.rules.airbases import recall
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.casualties import take_off
from scenarios.europa.rules.combat import after_combat
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.ownership import note_passage
from scenarios.europa.rules.routes import forbidden_hexes
from scenarios.europa.rules.scoring import award
from scenarios.europa.rules.terrain import Mover, exits
from scenarios.europa.rules.voyages import Voyage, fleets
from scenarios.europa.rules.waters import offshore
from scenarios.europa.rules.zones import zones
from scenarios.europa.titles.weseruebung.amendment import (
    CAPITALS,
    WESERUEBUNG,
    has_capitulated,
    homeland,
)
from scenarios.europa.titles.weseruebung.shipping import british_points
from scenarios.europa.titles.weseruebung.switches import HISTORICAL_START, is_on

Standing = Literal["unmoved", "at home", "at sea", "evacuated", "captured"]

_COUNTER = Counter("0-12 Government II", 0, 0, 12, "Government", "II", False, ("heavy",), "none")


class Government(NamedTuple):
    """`place` is a hex or a holding box, and empty once it is captured."""

    nation: str
    standing: Standing
    place: str

    def __str__(self) -> str:
        return f"the {self.nation.title()} government"

    @property
    def is_at_home(self) -> bool:
        return self.standing in ("unmoved", "at home")

    @property
    def is_gone(self) -> bool:
        return self.standing in ("evacuated", "captured")

    def as_unit(self, spent: str = "0", moved_by: str = "") -> Unit:
        """What it moves as. This is never among the game's units."""
        name = f"The {self.nation.title()} government"
        return Unit(
            name, name, "allied", self.nation, _COUNTER, self.place, spent=spent, moved_by=moved_by
        )


def government(game: Game, nation: str) -> Government:
    standing, place = game.noted(f"{nation} government") or ("unmoved", CAPITALS[nation])
    return Government(nation, cast(Standing, standing), place)


def governments(game: Game) -> list[Government]:
    return [government(game, nation) for nation in CAPITALS]


def settle(game: Game, nation: str, standing: Standing, place: str) -> None:
    game.state.notes[f"{nation} government"] = (standing, place)
    game.changed()


@WESERUEBUNG.replaces(forbidden_hexes)
def never_on_enemy_ground(
    usual: Usual[[Unit], dict[str, Fault]], game: Game, unit: Unit
) -> dict[str, Fault]:
    if unit.counter is not _COUNTER:
        return usual(game, unit)
    fault = Fault("A government may not enter a hex that the enemy owns", "W35A")
    return {at: fault for at, owner in game.state.owners.items() if owner == "axis"}


def seize(game: Game, nation: str, how: str) -> None:
    taken = government(game, nation)
    settle(game, nation, "captured", "")
    game.tell("government", "W35B3", f"{taken} is captured {how}", at=taken.place)
    award(game, "axis", game.terms.figures["government_captured"], f"capturing {taken}", "W31B")
    if not has_capitulated(game, nation):
        melt_away(game, nation)


def melt_away(game: Game, nation: str) -> None:
    """Each counter that has lost its government rolls to stay in play, once in a phase."""
    is_captured = government(game, nation).standing == "captured"
    most = game.terms.figures["captured_roll" if is_captured else "evacuated_roll"]
    pieces: list[Unit | AirUnit] = [*game.troops("allied"), *game.aircraft("allied")]
    for piece in pieces:
        tested = f"loyalty {game.state.phase} {is_captured} {piece.id}"
        if piece.nation != nation or game.used(tested) or piece.hex in _britain(game):
            continue
        game.use(tested, 1)
        roll = game.roll(f"loyalty {piece.id}")
        fate = "carries on" if roll.value <= most else "disbands"
        text = f"{piece} {fate} without its government: {roll}, needing {most} or less"
        number = "W35B3" if is_captured else "W35B2"
        game.tell("loyalty", number, text, roll, at=piece.hex, unit=piece.id)
        if roll.value > most:
            disband(game, piece)


def _britain(game: Game) -> frozenset[str]:
    """The Shetlands, where a unit counts as evacuated."""
    return game.map.areas.get("britain", frozenset())


def disband(game: Game, piece: Unit | AirUnit) -> None:
    """A loss that earns the enemy nothing (31B)."""
    if isinstance(piece, Unit):
        take_off(game, piece, "eliminated")
    else:
        recall(game, piece)
        game.change(piece, hex="", status="eliminated")


def _leads_a_charmed_life(game: Game, nation: str) -> bool:
    surprised = game.turn.special == "surprise"
    return nation == "norwegian" and surprised and is_on(game, HISTORICAL_START)


@WESERUEBUNG.replaces(note_passage)
def overrun_the_ministries(
    usual: Usual[[Unit, Sequence[str]], None], game: Game, unit: Unit, path: Sequence[str]
) -> None:
    usual(game, unit, path)
    for each in governments(game) if unit.side == "axis" else ():
        if each.is_at_home and each.place in path:
            if _leads_a_charmed_life(game, each.nation):
                game.then(government_flees(each.nation))
            else:
                seize(game, each.nation, f"in {game.label(each.place)}")


@WESERUEBUNG.replaces(after_combat)
def a_chance_to_escape(usual: Usual[[str], list[Task]], game: Game, at: str) -> list[Task]:
    there = (each for each in governments(game) if each.is_at_home and each.place == at)
    return [*(government_tries_to_escape(each.nation) for each in there), *usual(game, at)]


@Step
def government_tries_to_escape(game: Game, nation: str) -> None:
    cornered, most = government(game, nation), game.terms.figures["escape_roll"]
    if game.side != "axis" or game.stack(cornered.place) or not cornered.is_at_home:
        return
    if not _leads_a_charmed_life(game, nation):
        roll = game.roll(f"escape {nation} government")
        text = f"{cornered} tries to escape: {roll}, needing {most} or less"
        game.tell("government", "W35A", text, roll, at=cornered.place)
        if roll.value > most:
            seize(game, nation, f"in {game.label(cornered.place)}")
            return
    game.then(government_flees(nation))


@Step
def government_flees(game: Game, nation: str) -> None:
    fleeing = government(game, nation)
    if not (havens := _havens(game, fleeing)):
        seize(game, nation, "with nowhere to retreat")
        return
    options = tuple(
        Option(at, game.label(at) if at in game.board.land else f"To sea ({at})") for at in havens
    )
    prompt = f"{fleeing.as_unit()} escapes from {game.label(fleeing.place)}. Pick a hex"
    choice = Choice("allied", "escape", prompt, options, 1, 1, (havens[0],), "W35A", fleeing.place)
    (at,) = decide(game, choice)
    settle(game, nation, "at home" if at in game.board.land else "at sea", at)
    game.tell("government", "W35A", f"{fleeing} escapes to {game.label(at)}", at=at)


def _havens(game: Game, fleeing: Government) -> list[str]:
    """The safest first."""
    here, hostile = fleeing.place, zones(game, "axis")
    foes = {unit.hex for unit in game.troops("axis")}

    def is_safe(at: str) -> bool:
        return not (game.owns("axis", at) or at in foes or at in hostile)

    def danger(at: str) -> tuple[int, bool, str]:
        return -min((game.distance(at, foe) for foe in foes), default=0), not game.stack(at), at

    inland = list(filter(is_safe, exits(game, Mover("allied", "other"), here)))
    if not inland and _leads_a_charmed_life(game, fleeing.nation):
        free = sorted(filter(is_safe, homeland(game, fleeing.nation) - {here}))
        inland = sorted(free, key=lambda at: game.distance(here, at))[:1]
    to_sea = offshore(game, here)[:1] if here in game.map.ports and _has_a_ship(game) else []
    return [*sorted(inland, key=danger), *to_sea]


def _has_a_ship(game: Game) -> bool:
    afloat = fleets(game, "allied")
    british = british_points(game, afloat.pop("british", 0), Voyage("", "", Fraction(1)))
    return british + sum(afloat.values()) > 0


@WESERUEBUNG.replaces(choice_kinds)
def with_escapes(usual: Usual[[], dict[str, ChoiceKind]], game: Game) -> dict[str, ChoiceKind]:
    kind = ChoiceKind("take a government away from the enemy, by land if it can go", MUST_PICK)
    return usual(game) | {"escape": kind}
