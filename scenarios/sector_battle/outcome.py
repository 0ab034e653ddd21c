"""From a finished hex game back to the campaign: one of five results, and the losses (K7.2)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from campaign.battle import OUTCOMES, Result
from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted, listing
from campaign.units import Strength
from scenarios.europa.model.basics import Side, enemy
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.state import HexState
from scenarios.europa.model.units import Unit
from scenarios.europa.titles.sector_battle.figures import ENGAGED, MILLION, loss_figure
from scenarios.sector_battle.counters import regiment_of
from scenarios.sector_battle.scenario import hex_sides
from scenarios.setup import Party, Setup


class Settlement(NamedTuple):
    """Both sides may read `report`. `own_reports` tells, by a campaign side's id, how each of its
    regiments came by its losses, and is for that side and the GM alone (K10.2)."""

    result: Result
    report: tuple[str, ...]
    own_reports: dict[str, tuple[str, ...]]


def settlement_of(setup: Setup, scenario: Scenario, state: HexState) -> Settlement:
    """`setup` is the GM's. Losses are shares of the strengths that it gives."""
    if state.verdict is None:
        raise refuse(f"The battle of {scenario.name} is not over yet", "K7.2")
    terms, sides = scenario.terms, hex_sides(setup.attacker.side, setup.defender.side)
    # The winner counts as well as the name, since two sides might be called alike.
    levels = [(level.name, level.winner) for level in terms.victory.levels]
    outcome = OUTCOMES[levels.index((state.verdict.level, state.verdict.winner))]
    losses: dict[str, Strength] = {}
    report, own_reports = [headline(setup, outcome)], {}
    report += [_points(scenario, state, sides[p.side]) for p in (setup.attacker, setup.defender)]
    if len({unit.side for unit in state.units.values() if unit.hex}) == 1:
        report.append("One side had no counter left, which gives the other a major victory.")
    else:
        report.append(_margin(scenario, state.verdict.net, outcome))
    for party in (setup.attacker, setup.defender):
        tolls = list(_tolls(party, sides[party.side], scenario, state))
        losses |= {name: lost for name, lost, _ in tolls if lost}
        own_reports[party.side] = tuple(f"{name} lost {lost} ({why})." for name, lost, why in tolls)
        report.append(f"The {party.name} side lost {sum((t[1] for t in tolls), Strength())}.")
    return Settlement(Result(outcome, losses), tuple(report), own_reports)


def headline(setup: Setup, outcome: str) -> str:
    return f"The {setup.attacker.name} attack on {setup.sector.label} ended in a {outcome}."


def _points(scenario: Scenario, state: HexState, side: Side) -> str:
    terms = scenario.terms
    held = [each for each in terms.victory.objectives if state.owners.get(each.hex) == side]
    places = listing(scenario.map.place_at[each.hex].name for each in held) or "no objective"
    fates = [_fate(unit) for unit in state.units.values() if unit.side == enemy(side)]
    worth = f" for {sum(each.points for each in held)}" if held else ""
    eliminated, reduced = (fates.count(fate) or "none" for fate in ("eliminated", "reduced"))
    return (
        f"The {terms.side_label(side)} side scored {state.points[side]} points. It held "
        f"{places}{worth}, and of {counted(len(fates), 'enemy counter')} it eliminated "
        f"{eliminated} and reduced {reduced}."
    )


def _margin(scenario: Scenario, net: str, outcome: str) -> str:
    marks = [level.at_least for level in scenario.terms.victory.levels[:-1]]
    place = OUTCOMES.index(outcome)
    if place == 0:
        band = f"{marks[0]} or more"
    elif place == len(marks):
        band = f"under {marks[-1]}"
    else:
        band = f"at least {marks[place]} and under {marks[place - 1]}"
    return f"The attacker's net points were {net}, and a {outcome} is {band}."


def _fate(unit: Unit) -> str:
    return "eliminated" if unit.status == "eliminated" else "reduced" if unit.full_strength else ""


def _tolls(
    party: Party, side: Side, scenario: Scenario, state: HexState
) -> Iterator[tuple[str, Strength, str]]:
    """Each regiment's and attachment's id, its losses and the reason for them."""
    counters = [unit for unit in state.units.values() if unit.side == side]
    for contingent in party.contingents:
        ids = {fighter.id for fighter in contingent.force.units}
        comrades = [unit for unit in counters if regiment_of(unit) in ids] or counters
        for fighter in contingent.force.units:
            own = [unit for unit in counters if regiment_of(unit) == fighter.id]
            shares = [_share_lost(unit, scenario, state) for unit in own or comrades]
            share = fmean(shares) if shares else 0.0
            why = (
                _story(own, state) if own else "no counter of its own, so the same as its comrades"
            )
            yield fighter.id, fighter.strength.share(share), f"{share:.0%}: {why}"


def _share_lost(unit: Unit, scenario: Scenario, state: HexState) -> float:
    causes = ["present", *["combat"] * state.notes.get(ENGAGED, ()).count(unit.id), _fate(unit)]
    rates = (scenario.terms.figures[loss_figure(unit.side, cause)] for cause in causes if cause)
    return min(1.0, sum(rates) / MILLION)


def _story(counters: Sequence[Unit], state: HexState) -> str:
    engaged = sum(state.notes.get(ENGAGED, ()).count(unit.id) for unit in counters)
    parts = [
        counted(len(counters), "counter"),
        counted(engaged, "combat or air hit", "combats or air hits") if engaged else "no combat",
    ]
    fates = Counter(filter(None, map(_fate, counters)))
    return ", ".join([*parts, *(f"{number} {fate}" for fate, number in fates.items())])
