"""E13: overruns."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from campaign.kernel.refusal import Fault, raise_any
from campaign.kernel.words import listing
from scenarios.europa.commands import Overrun
from scenarios.europa.model.basics import exact
from scenarios.europa.model.charts import climb
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.casualties import eliminate
from scenarios.europa.rules.combat import check_enemy_in
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.movement import movement_fault, travel
from scenarios.europa.rules.routes import forbidden_hexes, leaving_cost, mps_left, zoc_costs
from scenarios.europa.rules.search import Route
from scenarios.europa.rules.stacking import fits
from scenarios.europa.rules.strength import attack_shares, defence_shares, fight_for, total
from scenarios.europa.rules.terrain import exits, mover_of


class OverrunAssessment(NamedTuple):
    """`costs` gives each unit's MPs; `faults` says why it is not allowed, if it is not."""

    attack: Fraction
    defence: Fraction
    costs: dict[str, int]
    faults: list[Fault]
    steps: list[str]

    @property
    def allowed(self) -> bool:
        return not self.faults


def assess_overrun(game: Game, at: str, units: Sequence[Unit]) -> OverrunAssessment:
    fight, chart = fight_for(game, at, units, overrun=True), game.charts.movement.overrun
    ours, theirs = attack_shares(game, fight), defence_shares(game, fight)
    attack, defence = total(ours), total(theirs)
    steps = [*(f"Attack, {s}" for s in ours), *(f"Defence, {s}" for s in theirs)]
    faults = list(_faults(game, at, units))
    rungs = [exact(least) for least, _ in chart]
    price = climb(chart, attack / defence if defence else max(rungs) if attack else 0)
    if price is None:
        text = f"{attack} against {defence} is less than the {min(rungs)}:1 that an overrun needs"
        faults.append(Fault(text, "E13"))
    costs = {}
    if price is not None and not faults:
        steps.append(f"{attack} against {defence} overruns for {price} MP and the hex's cost (E13)")
        for unit in units:
            entry = exits(game, mover_of(game, unit), unit.hex)[at]
            leaving = leaving_cost(game, unit.side, zoc_costs(game, unit), unit.hex, at)
            costs[unit.id] = cost = price + entry + leaving
            if cost > (left := mps_left(game, unit)):
                faults.append(Fault(f"{unit} needs {cost} MP to overrun, and has {left}", "E13"))
    return OverrunAssessment(attack, defence, costs, faults, steps)


def _faults(game: Game, at: str, units: Sequence[Unit]) -> Iterator[Fault]:
    if len({unit.hex for unit in units}) > 1:
        yield Fault("Units that overrun must start from one hex", "E13")
    if not fits(game, at, units):
        yield Fault(f"The units would be over the stacking limit of {at}", "E8")
    for unit in units:
        if fault := movement_fault(game, unit, "ordinary") or forbidden_hexes(game, unit).get(at):
            yield fault
        elif at not in exits(game, mover_of(game, unit), unit.hex):
            number = game.board.barring_rule(unit.side, unit.hex, at) or "E13"
            yield Fault(f"{unit} cannot step from {unit.hex} into {at}", number)


@rule
def check_overrun(game: Game, order: Overrun) -> OverrunAssessment:
    units = game.own_units(order.units)
    check_enemy_in(game, order.hex, "E13")
    worked = assess_overrun(game, order.hex, units)
    raise_any(worked.faults)
    return worked


def eliminate_defenders(
    game: Game, at: str, units: Sequence[Unit], worked: OverrunAssessment
) -> None:
    text = (
        f"{game.map.label(at)} is overrun by {listing(map(str, units))}, "
        f"{worked.attack} against {worked.defence}"
    )
    game.tell("overrun", "E13", text, at=at)
    game.use(f"overrun {at}", 1)
    for defender in list(game.stack(at)):
        eliminate(game, defender, "in the overrun", "E13")


def overrun(game: Game, order: Overrun, worked: OverrunAssessment) -> None:
    units = game.own_units(order.units)
    eliminate_defenders(game, order.hex, units, worked)
    for unit in units:
        travel(game, unit, Route(Fraction(worked.costs[unit.id]), (order.hex,)), "ordinary", "E13")
