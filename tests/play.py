"""Whole campaigns played in memory with random legal orders."""

from random import Random

from campaign.battle import OUTCOMES, Result
from campaign.day import advance
from campaign.fog import view_for
from campaign.inputs import Inbox
from campaign.kernel.dice import Dice, seeded_secret
from campaign.kernel.events import GM
from campaign.phases import ORDERS, OVER
from forms.design.files import read_campaign
from scenarios.bundled import bundled_campaign
from scenarios.random_play import random_orders

_LOSS_SHARES = (0.1, 0.2, 0.2, 0.3, 0.5, 1.0)


def bundled(name="konrad-1945"):
    return read_campaign(bundled_campaign(name), name)


def with_random_inputs(setting, state, chance):
    """The state with orders, air and attachments, or with results, as its phase wants."""
    inbox = Inbox(setting, state)
    for side in setting.sides if state.phase == ORDERS else ():
        view = view_for(side, setting, state)
        active = [dsu for dsu in view.dsus.values() if dsu.takes_orders]
        for dsu in active:
            if chance.random() < 0.9:
                inbox.give_orders(random_orders(view, dsu, chance))
        if active:
            inbox.assign_air(side, {chance.choice(active).id: view.air[side]})
            for unit in view.attachments.values():
                if not unit.destroyed:
                    inbox.attach(unit.id, chance.choice(active).id)
    for battle in view_for(GM, setting, state).battles.values():
        if not battle.settled:
            inbox.enter_result(battle.sector, random_result(battle, chance))
    return inbox.state


def random_steps(campaign, seed):
    """Yields (state with its inputs, the step taken from it) until the campaign is over."""
    chance, state = Random(seed), campaign.opening
    while state.phase != OVER:
        ready = with_random_inputs(campaign.setting, state, chance)
        step = advance(campaign.setting, ready, Dice(seeded_secret(str(seed))))
        yield ready, step
        state = step.state


def random_result(battle, chance):
    """Any outcome, with losses from light to total. It needs the GM's view of the battle."""
    units = (unit for force in battle.forces for unit in force.units)
    losses = {unit.id: unit.strength.share(chance.choice(_LOSS_SHARES)) for unit in units}
    return Result(chance.choice(OUTCOMES), losses)
