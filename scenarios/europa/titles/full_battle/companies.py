"""F2, F9: companies and their battalions, their figures, and the SPs that they lose."""

from collections.abc import Sequence
from operator import sub

from msgspec.structs import replace

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted
from campaign.platoons import apportion
from scenarios.europa.model.basics import SIDES, Side
from scenarios.europa.model.companies import TRANSPORT, Company
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.state import HexState
from scenarios.europa.model.units import Counter, Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.titles.full_battle.figures import BREAKS_AT
from scenarios.europa.titles.full_battle.fog import tell_side

_MOST_STRENGTH = 99


def with_figures(counter: Counter, attack: float, defence: float, movement: int) -> Counter:
    hits, holds = (min(_MOST_STRENGTH, max(1, round(each))) for each in (attack, defence))
    strengths = f"{hits}" if hits == holds else f"{hits}-{holds}"
    text = f"{strengths}-{movement} {counter.type} {counter.size}"
    return replace(counter, text=text, attack=hits, defence=holds, movement=movement)


def counter_of(company: Company, sps: tuple[int, ...], movement: int) -> Counter:
    """Its true figures with so many SPs."""
    worth = company.worth(sps)
    return with_figures(company.face, worth * company.attack, worth * company.defence, movement)


def battalions(game: Game) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for unit in game.state.units.values():
        if unit.hex and unit.sps:
            name = game.scenario.companies[unit.id].battalion
            found[name] = (*found.get(name, ()), unit.id)
    return found


def named_units(game: Game, names: Sequence[str]) -> list[Unit]:
    """The phasing side's counters that an order names, a battalion standing for its companies."""
    groups = {} if all(name in game.state.units for name in names) else battalions(game)
    ids = dict.fromkeys(unit for name in names for unit in groups.get(name, (name,)))
    units = game.own_units(tuple(ids))
    for division in finished(game.state):
        if any(game.scenario.companies[unit.id].division == division for unit in units):
            raise refuse(f"The commander of {division} has ended this turn", "F10")
    return units


def finished(state: HexState) -> list[str]:
    """The phasing side's divisions whose commanders have ended this turn."""
    marks = (mark.partition(" ") for mark in state.used)
    return [division for word, _, division in marks if word == "finished"]


def hurt(game: Game, units: Sequence[Unit], share: float, why: str) -> None:
    """Takes a share of their SPs together, and at least one. A rehearsal knows no enemy's SPs."""
    units = [unit for unit in game.still_on_map(unit.id for unit in units) if unit.sps]
    sizes = [game.scenario.companies[unit.id].troops(unit.sps) for unit in units]
    points = min(sum(sizes), max(1, round(sum(sizes) * share))) if share else 0
    for unit, lost in zip(units, apportion(points, sizes), strict=True):
        if lost:
            _lose(game, unit, lost, why)


def _lose(game: Game, unit: Unit, points: int, why: str) -> None:
    """Its transport is lost at the same rate."""
    company = game.scenario.companies[unit.id]
    troops = [
        sp * (part.arm != TRANSPORT) for part, sp in zip(company.parts, unit.sps, strict=True)
    ]
    lorries, left = list(map(sub, unit.sps, troops)), sum(troops) - points
    burnt = apportion(round(sum(lorries) * points / sum(troops)), lorries)
    sps = tuple(map(sub, map(sub, unit.sps, burnt), apportion(points, troops)))
    game.change(unit, sps=sps, counter=counter_of(company, sps, unit.counter.movement))
    text = f"{unit} loses {counted(points, 'SP')} {why}, and has {left or 'none'} left"
    tell_side(game, unit.side, "casualties", "F9", text, unit)
    if 100 * left <= game.terms.figures[BREAKS_AT] * company.troops(company.opening_sps):
        take_out(game, unit, "is broken, and leaves the field")


def take_out(game: Game, unit: Unit, fate: str) -> None:
    witnesses = (*SIDES, GM) if unit.id in game.state.seen else (unit.side, GM)
    game.tell("loss", "F9", f"{unit} {fate}", at=unit.hex, unit=unit.id, seen_by=witnesses)
    game.change(unit, hex="", status="eliminated", disrupted=False, works="")


def share_lost(scenario: Scenario, state: HexState, side: Side) -> float:
    """Of a side's worth."""
    own = [(scenario.companies[u.id], u.sps) for u in state.units.values() if u.side == side]
    before = sum(company.worth(company.opening_sps) for company, _ in own)
    return 1 - sum(company.worth(sps) for company, sps in own) / before if before else 0.0
