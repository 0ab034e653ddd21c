"""No unseen counter changes a side's view, its offers or its refusals (K15.4)."""

from itertools import islice
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from campaign.kernel.refusal import Refusal
from scenarios.europa import queries
from scenarios.europa.actions import actions
from scenarios.europa.commands import Attack, Deploy, Move, Special
from scenarios.europa.computer import plan
from scenarios.europa.model.basics import SIDES, enemy
from scenarios.europa.position import game_of
from scenarios.europa.referee import check_form, view_for
from scenarios.europa.rules.orders import check
from scenarios.europa.titles.full_battle import options
from scenarios.sector_battle import fight
from tools.quick_model.samples import samples


def otherwise(scenario, state, side, chance):
    """The same to that side, but each enemy that it does not see is elsewhere, weaker or was never
    there, and the enemy has other air strikes and mines."""
    state, foe = state.fork(), enemy(side)
    free = [at for at in scenario.map.terrain_at if at not in game_of(scenario, state).stacks]
    hidden = [u for u in state.units.values() if u.side == foe and u.id not in state.seen]
    for unit in hidden:
        if chance.random() < 0.3:
            del state.units[unit.id]
        else:
            sps = tuple(sp // 2 for sp in unit.sps)
            state.units[unit.id] = replace(unit, hex=chance.choice(free), sps=sps, rounds=1)
    for unit in (state.units[name] for name in state.seen if state.units[name].side == foe):
        counter = replace(unit.counter, attack=1, defence=1)
        state.units[unit.id] = replace(unit, counter=counter, sps=(1,) * len(unit.sps), rounds=0)
    state.secrets[foe] = ("strike 2", f"minefield {chance.choice(free)} {foe}")
    units = tuple(unit for unit in scenario.units if unit.id in state.units)
    companies = {unit.id: scenario.companies[unit.id] for unit in units}
    return replace(scenario, units=units, companies=companies), state, hidden


def orders_to_try(state, side, hidden, chance):
    """At the hexes where the hidden enemy really is, and by its own names."""
    own = [unit.id for unit in state.units.values() if unit.side == side and unit.hex]
    for foe in chance.sample(hidden, min(4, len(hidden))):
        party, at = tuple(chance.sample(own, min(3, len(own)))), foe.hex or "0101"
        yield from (Move(party, at), Move(party[:1], at, via=(at,)), Deploy(own[0], at))
        yield from (Attack(tuple(own), at), Special("shell", tuple(own), at))
        yield from (Special("strike", hex=at), Move((foe.id,), at))


def answer(ask, *arguments):
    try:
        return ask(*arguments)
    except Refusal as refusal:
        return refusal.faults


def all_that_is_told(scenario, state, side, orders):
    view = view_for(side, scenario, state)
    told = [view.as_json(), msgspec.json.encode((view.game.state, view.scenario))]
    if view.awaited == side:
        game, own = view.game, view.game.troops(side)
        told += [actions(view), list(plan(view, Random(0)))]
        told += [(dict(queries.reach(view, [u.id])), actions(view, u.id)) for u in own[::6]]
        told += [answer(check, game_of(scenario, state), side, order) for order in orders]
        told += [answer(check_form, scenario, state, side, orders[:2])]
        for foe in game.troops(enemy(side))[:3]:
            told += [answer(options.forecast, game, foe.hex, [unit.id for unit in own])]
            told += [options.could_close_with(game, foe.hex, own)]
    return told


@pytest.mark.parametrize("number", range(3))
def test_no_unseen_counter_changes_a_view_an_offer_or_a_refusal(number):
    sample, chance = next(islice(samples("fog"), 7 * number, None)), Random(number)
    _, scenario = sample.full_battle()
    states = [outcome.state for _, _, outcome in fight(scenario, sample.seed).steps[:-1]]
    tried = 0
    for state in (states[0], *chance.sample(states, 4)):
        for side in SIDES:
            other, changed, hidden = otherwise(scenario, state, side, chance)
            orders = list(orders_to_try(state, side, hidden, chance))
            tried += len(hidden)
            assert all_that_is_told(other, changed, side, orders) == all_that_is_told(
                scenario, state, side, orders
            )
    assert tried > 20
