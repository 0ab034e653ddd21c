"""Rule 28B: the effects of the surprise invasion on the Norwegians and the Danes."""

from collections.abc import Sequence

from campaign.kernel.refusal import Fault
from scenarios.europa.model.state import Combat
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.aftermath import advance
from scenarios.europa.rules.agenda import Step
from scenarios.europa.rules.air_combat import intrinsic_antiaircraft
from scenarios.europa.rules.airbases import grounding
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.casualties import take_off
from scenarios.europa.rules.combat import attack_fault
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.ownership import note_passage
from scenarios.europa.titles.weseruebung.amendment import CAPITALS, COUNTRIES, WESERUEBUNG, homeland
from scenarios.europa.titles.weseruebung.switches import DANISH_RESOLVE, is_on

_RULE = "W28B"
_INVADED = "invaded"
_ALERT = "over the surprise"
_TESTED = "resolve tested"


def _invade(game: Game, hexes: Sequence[str]) -> None:
    for nation in COUNTRIES:
        if nation not in game.noted(_INVADED) and not homeland(game, nation).isdisjoint(hexes):
            game.note(_INVADED, nation)


@WESERUEBUNG.replaces(note_passage)
def cross_the_frontier(
    usual: Usual[[Unit, Sequence[str]], None], game: Game, unit: Unit, path: Sequence[str]
) -> None:
    if unit.side == "axis":
        _invade(game, path)
    usual(game, unit, path)


def note_the_invasion(game: Game) -> None:
    """Landings and air missions count as entering a country."""
    beaches = (unit.landing_at for unit in game.troops("axis"))
    _invade(game, [*beaches, *(m.hex for m in game.state.missions if m.side == "axis")])


def recover_from_surprise(game: Game) -> None:
    if invaded := game.noted(_INVADED):
        game.state.notes[_ALERT] = invaded


@WESERUEBUNG.replaces(grounding)
def caught_on_the_ground(
    usual: Usual[[AirUnit], Fault | None], game: Game, air: AirUnit
) -> Fault | None:
    if air.nation == "norwegian" and game.side == "axis" and air.nation not in game.noted(_ALERT):
        return Fault(f"{air} is caught on the ground by the invasion", _RULE)
    return usual(game, air)


def man_the_guns(game: Game) -> None:
    """Rolled once the Axis missions are sent, so that they cannot be chosen to suit."""
    needed = game.terms.figures["antiaircraft_roll"]
    for nation, at in CAPITALS.items():
        is_steady = nation in game.noted(_ALERT) or (
            nation == "danish" and is_on(game, DANISH_RESOLVE)
        )
        raided = any(m.side == "axis" and m.hex == at for m in game.state.missions)
        if raided and not is_steady and game.owns("allied", at):
            roll = game.roll(f"alert {at}")
            game.use(f"silent guns {at}", int(roll.value < needed))
            fate = "may fire" if roll.value >= needed else "stay silent"
            text = f"The guns of {game.label(at)} {fate}: {roll}, needing {needed} or more"
            game.tell("antiaircraft", _RULE, text, roll, at=at)


@WESERUEBUNG.replaces(intrinsic_antiaircraft)
def if_manned(usual: Usual[[str, str], int], game: Game, at: str, mission: str) -> int:
    is_silent = game.used(f"silent guns {at}") or at in game.state.captured_cities
    return 0 if is_silent else usual(game, at, mission)


def try_danish_resolve(game: Game) -> None:
    if "danish" not in game.noted(_INVADED) or game.noted(_TESTED) or is_on(game, DANISH_RESOLVE):
        return
    game.note(_TESTED, "danish")
    needed = game.terms.figures["resolve_roll"]
    danes = [unit for unit in game.troops("allied") if unit.nation == "danish"]
    for unit in danes:
        roll = game.roll(f"resolve {unit.id}")
        fate = "lays down its arms" if roll.value >= needed else "fights on"
        text = f"{unit} {fate}: {roll}, giving up on {needed} or more"
        game.tell("resolve", _RULE, text, roll, at=unit.hex, unit=unit.id)
        if roll.value >= needed:
            take_off(game, unit, "eliminated")
    game.then(*(walk_in(at) for at in dict.fromkeys(unit.hex for unit in danes)))


@Step
def walk_in(game: Game, at: str) -> None:
    near = [u for u in game.beside(at) if u.side == "axis" and not game.used(f"walked in {u.id}")]
    able = tuple(unit.id for unit in near if not attack_fault(game, unit, at))
    if able and not game.stack(at):
        game.state.battle = Combat(at, able)
        game.then(advance(), halt_in(at))


@Step
def halt_in(game: Game, at: str) -> None:
    for unit in game.stack(at):
        game.use(f"walked in {unit.id}", 1)
