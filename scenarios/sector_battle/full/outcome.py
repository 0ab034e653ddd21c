"""From a finished full battle back to the campaign: its result, and its losses by platoon."""

from collections import Counter

from campaign.battle import DRAW, MAJOR_LOSS, MAJOR_VICTORY, MINOR_LOSS, MINOR_VICTORY, Result
from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing
from campaign.units import Strength
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.state import HexState, Verdict
from scenarios.europa.titles.full_battle.companies import share_lost
from scenarios.sector_battle.outcome import Settlement, headline
from scenarios.sector_battle.scenario import hex_sides
from scenarios.setup import Setup


def full_settlement(setup: Setup, scenario: Scenario, state: HexState) -> Settlement:
    """The losses are the very SPs that the counters lost (K15.6)."""
    if state.verdict is None:
        raise refuse(f"The battle of {scenario.name} is not over yet", "K7.2")
    losses: dict[str, Strength] = {}
    platoons: dict[str, Counter[str]] = {}
    companies: dict[str, list[str]] = {}
    for name, company in scenario.companies.items():
        unit, regiment = state.units[name], company.regiment
        for part, left in zip(company.parts, unit.sps, strict=True):
            if lost := part.sp - left:
                losses[regiment] = losses.get(regiment, Strength()) + Strength(**{part.arm: lost})
                if part.id:
                    platoons.setdefault(regiment, Counter())[part.id] += lost
        if lost := company.troops(company.opening_sps) - company.troops(unit.sps):
            companies.setdefault(regiment, []).append(
                f"{name} {lost}{'' if unit.hex else ', broken'}"
            )

    victory, sides = scenario.terms.victory, hex_sides(setup.attacker.side, setup.defender.side)
    outcome = _outcome(state.verdict, scenario)
    taken = [each.hex for each in victory.objectives if state.owners[each.hex] == victory.side]
    places = listing(scenario.map.place_at[at].name for at in taken) or "no objective"
    report = [
        headline(setup, outcome),
        f"It held {places}, and had {state.verdict.net} net points.",
    ]
    if len({unit.side for unit in state.units.values() if unit.hex}) == 1:
        report.append("One side had no counter left, which gives the other a major victory.")
    own_reports = {}
    for party in (setup.attacker, setup.defender):
        ids = [unit.id for each in party.contingents for unit in each.force.units]
        total = sum((losses.get(name, Strength()) for name in ids), Strength())
        share = share_lost(scenario, state, sides[party.side])
        # Beside the share, the SPs would tell the enemy the side's whole strength.
        report.append(f"The {party.name} side lost {share:.0%} of its worth.")
        by_regiment = (
            f"{name} lost {losses[name]} ({'; '.join(companies[name])})."
            if name in losses
            else f"{name} lost nothing."
            for name in ids
        )
        own_reports[party.side] = (f"In all, the {party.name} side lost {total}.", *by_regiment)
    named = {regiment: dict(lost) for regiment, lost in platoons.items()}
    return Settlement(Result(outcome, losses, named_losses=named), tuple(report), own_reports)


def _outcome(verdict: Verdict, scenario: Scenario) -> str:
    if verdict.winner is None:
        return DRAW
    is_major = verdict.level.endswith(MAJOR_VICTORY)
    if verdict.winner == scenario.terms.victory.side:
        return MAJOR_VICTORY if is_major else MINOR_VICTORY
    return MAJOR_LOSS if is_major else MINOR_LOSS
