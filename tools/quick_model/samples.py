"""Battles as the bundled campaigns bring them about, and what the hex game makes of them."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from campaign.battle import Battle, Result
from campaign.day import advance
from campaign.definition import Setting
from campaign.fog import view_for
from campaign.inputs import Inbox
from campaign.kernel.dice import Dice, seeded_secret
from campaign.kernel.events import GM
from campaign.phases import ORDERS, OVER
from campaign.state import Campaign, State
from campaign.view import View
from forms.design.files import read_campaign
from scenarios.battle_sizes import FULL, SHORT
from scenarios.battlefield.field import Field
from scenarios.battlefield.generate import generate
from scenarios.battlefield.setup import FieldSetup, field_setup
from scenarios.bundled import bundled_campaign, bundled_campaigns
from scenarios.europa.model.scenario import Scenario
from scenarios.random_play import random_orders
from scenarios.sample_play import sample_orders, sample_result
from scenarios.sector_battle import (
    fight,
    full_scenario,
    full_settlement,
    scenario_of,
    settlement_of,
)
from scenarios.setup import Setup, battle_setup

_CARELESS = 0.3  # of orders, which are then any legal ones
_HOLDING = 0.7  # of a cautious side's DSUs, which are left to dig in under standing orders
_FIELDS: dict[object, Field] = {}


class Sample(NamedTuple):
    """`state` is the campaign's while the battle waits for its result."""

    setting: Setting
    state: State
    battle: Battle
    seed: str

    @property
    def view(self) -> View:
        """It follows `battle`, so a changed battle has a changed set-up."""
        state = self.state.fork()
        state.battles[self.battle.sector] = self.battle
        return view_for(GM, self.setting, state)

    @property
    def setup(self) -> Setup:
        return battle_setup(self.view, self.battle.sector)

    def full_battle(self) -> tuple[FieldSetup, Scenario]:
        key = self.setting.name, self.setting.board.sectors[self.battle.sector]
        if key not in _FIELDS:
            _FIELDS[key] = generate(self.setting, self.battle.sector)
        setup = field_setup(self.view, self.battle.sector, _FIELDS[key])
        return setup, full_scenario(setup, self.setting)

    def fought(self, size: str = SHORT) -> Result:
        if size == FULL:
            on_field, full = self.full_battle()
            return full_settlement(on_field, full, fight(full, self.seed).state).result
        setup = self.setup
        scenario = scenario_of(setup, self.setting.rules)
        return settlement_of(setup, scenario, fight(scenario, self.seed).state).result


def samples(seed: str) -> Iterator[Sample]:
    """Without end, from one playing of each campaign after another. The quick model has no part
    in them, so one fit does not depend on the last."""
    campaigns = [read_campaign(bundled_campaign(name), name) for name in bundled_campaigns()]
    for number in count():
        yield from _playing(campaigns[number % len(campaigns)], f"{seed} {number}")


def _playing(campaign: Campaign, seed: str) -> Iterator[Sample]:
    setting, state = campaign.setting, campaign.opening
    chance, dice = Random(seed), Dice(seeded_secret(seed))
    cautious = chance.choice(list(setting.sides))
    while state.phase != OVER:
        inbox = Inbox(setting, state)
        for side in setting.sides if state.phase == ORDERS else ():
            _give_orders(inbox, view_for(side, setting, state), side == cautious, chance)
        for battle in state.open_battles():
            yield Sample(setting, state, battle, f"{seed} {battle.day} {battle.sector}")
            seen = view_for(GM, setting, state).battles[battle.sector]
            inbox.enter_result(battle.sector, sample_result(seen, chance))
        state = advance(setting, inbox.state, dice).state


def _give_orders(inbox: Inbox, view: View, cautious: bool, chance: Random) -> None:
    """Air strikes and attachments go to DSUs that are next to the enemy."""
    active = [dsu for dsu in view.dsus.values() if dsu.takes_orders]
    for dsu in active:
        orders = random_orders if chance.random() < _CARELESS else sample_orders
        if not cautious or chance.random() > _HOLDING:
            inbox.give_orders(orders(view, dsu, chance))
    if front := [dsu.id for dsu in active if view.enemy_adjacent(dsu)]:
        favoured = chance.choices(front, k=3)
        strikes = chance.choices(favoured, k=view.air[view.audience])
        inbox.assign_air(view.audience, {dsu: strikes.count(dsu) for dsu in strikes})
        for unit in view.attachments.values():
            if not unit.destroyed:
                inbox.attach(unit.id, chance.choice(front))
