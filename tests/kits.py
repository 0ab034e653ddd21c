"""Battles between units that have platoons, for kits and templates."""

from functools import cache

from campaign.day import advance
from campaign.fog import view_for
from campaign.inputs import Inbox
from campaign.kernel.dice import Dice, seeded_secret
from campaign.orders import Draft, Line
from scenarios.battlefield.setup import field_setup
from scenarios.kit.describe import describe
from tests.play import bundled

ATTACKS = {"Totenkopf": "C1", "96Inf": "C1", "Wiking": "C2"}


@cache
def first_day():
    """Konrad 1945, with two divisions against one beside the Danube, and a battle for Tata."""
    campaign, dice = bundled(), Dice(seeded_secret("kits"))
    inbox = Inbox(campaign.setting, advance(campaign.setting, campaign.opening, dice).state)
    for dsu, target in ATTACKS.items():
        *going, resting = inbox.state.dsus[dsu].rsus
        lines = (*(Line(rsu.id, "MOB", (target,)) for rsu in going), Line(resting.id, "RES"))
        inbox.give_orders(Draft(dsu, lines))
    return campaign.setting, advance(campaign.setting, inbox.state, dice).state


@cache
def described(sector="C1", audience="gm"):
    view = view_for(audience, *first_day())
    return describe(view, field_setup(view, sector))


def units_of(battle):
    return [unit for side in battle.sides for dsu in side.divisions for unit in dsu.units]
