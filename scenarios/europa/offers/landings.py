"""Planning a landing, and making it."""

from collections.abc import Sequence
from functools import partial

from campaign.kernel.refusal import Fault
from campaign.kernel.words import listing
from scenarios.europa import commands
from scenarios.europa.model.units import Unit
from scenarios.europa.offers.ground import divisions_of
from scenarios.europa.offers.proposals import (
    Proposals,
    after,
    amended,
    at_many,
    at_place,
    impossible,
    is_legal,
    or_why_not,
)
from scenarios.europa.offers.sea import LOTS
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.landings import landing_fault
from scenarios.europa.rules.orders import phases_for
from scenarios.europa.rules.waters import waters

PLAN = "Plan a landing"


def for_troops(game: Game, units: Sequence[Unit]) -> Proposals:
    shipping = game.terms.shipping.get(game.side)
    if not (shipping and shipping.landings and waters(game).coast):
        return
    yield from _planning(game, PLAN, units)
    for division in divisions_of(game, units):
        parts = [game.state.units[name] for name in division.parts]
        present = [part for part in parts if part.status in ("on map", "off map")]
        if not set(present) <= set(units):
            plans = _planning(game, f"{PLAN} for all of the {division}", present)
            yield from (each for each in plans if not each.reason)
    yield from _landing(game, units)


def _planning(game: Game, title: str, units: Sequence[Unit]) -> Proposals:
    """Those that can never land are left out, and a division that cannot is broken down."""
    plan = commands.PlanLanding(tuple(unit.id for unit in units), "")
    faults = {unit: _never_lands(game, unit) for unit in units}
    reason = str(next(filter(None, faults.values()), "No beach is open"))
    if whole := next((unit for unit in units if unit.parts), None):
        phases = listing(phases_for(game, commands.BreakDown(whole.id)), "or")
        reason += f" A division is broken down in the {phases} phase"
    return or_why_not(game, _plans(game, title, faults), impossible(title, plan, reason))


def _plans(game: Game, title: str, faults: dict[Unit, Fault | None]) -> Proposals:
    whole = (commands.BreakDown(unit.id) for unit, fault in faults.items() if fault and unit.parts)
    first = tuple(order for order in whole if is_legal(game, order))
    broken = [game.state.units[order.unit] for order in first]
    trial = after(game, first) if first else game
    parts = (trial.state.units[name] for division in broken for name in division.parts)
    faults = {unit: fault for unit, fault in faults.items() if unit not in broken}
    faults |= {part: _never_lands(trial, part) for part in parts}
    if not (able := [unit for unit, fault in faults.items() if not fault]):
        return
    notes = [f"{division} is broken down first" for division in broken]
    notes += (f"{fault.text}, and stays behind" for fault in faults.values() if fault)
    coast = sorted(waters(game).coast)
    beaches = (at for at in coast if not any(landing_fault(trial, unit, at) for unit in able))
    plan = partial(commands.PlanLanding, tuple(unit.id for unit in able))
    yield from amended(
        at_many(game, title, beaches, plan, lambda at: first), first, ". ".join(notes)
    )


def _never_lands(game: Game, unit: Unit) -> Fault | None:
    """The fault that it has on the first beach that is open in itself."""
    coast = sorted(waters(game).coast - game.board.barred[unit.side].keys())
    closed = game.terms.sea.closed_beaches
    open_to_all = (
        at
        for at in coast
        if game.map.terrain_at[at] not in closed and "other" in game.terrain(at).mp
    )
    at = next(open_to_all, "")
    return landing_fault(game, unit, at) if at else Fault("No beach is open")


def _landing(game: Game, units: Sequence[Unit]) -> Proposals:
    plans = game.state.plans
    waves: dict[str, tuple[str, ...]] = {}
    for unit in (unit for unit in units if unit.id in plans):
        waves[plans[unit.id].hex] = (*waves.get(plans[unit.id].hex, ()), unit.id)
    if not waves:
        reason = "No landing is planned. Plan one in the set-up or in an initial phase"
        yield impossible("Land", commands.Land((units[0].id,)), reason)._replace(minor=True)
    for beach, party in waves.items():
        others = ", ".join(str(unit) for unit in units if unit.id not in party)
        note = others and f"Without {others}, not bound there"
        yield from amended([at_place(game, "Land", beach, commands.Land(party))], note=note)
        for lot in LOTS if is_legal(game, commands.Land(party)) else ():
            laden = commands.Land(party, lot)
            offer = at_place(game, "Land with supplies", beach, laden, f", with {lot} RE")
            yield offer._replace(minor=True)
