"""Computer commanders: legal, blind to secrets, repeatable, and sensible in plain positions."""

from random import Random

import pytest
from msgspec.structs import replace

from campaign.day import advance
from campaign.fog import enemies_in_sight, view_for
from campaign.inputs import Inbox
from campaign.kernel.dice import Dice
from campaign.orders import Draft, Line
from campaign.supply import joined_to_supply
from campaign.units import WAITING, Strength
from scenarios.commanders import DayPlan, plan_day
from scenarios.commanders.supply import supplied_through
from tests.commanding import checked_days, generated_campaign, lead_over_random
from tests.play import bundled
from tests.positions import FOOT, TANKS, campaign_of, dsu, position

KONRAD = bundled()
THREE = (FOOT, FOOT, FOOT)
SEEDS = ["a", "b", "c", "d", "e"]


def morning(rows, *parts, top="day = 4"):
    """The orders phase, in clear weather, with 2 air strikes for each side."""
    campaign = campaign_of(position(rows, *parts, top=top))
    state = advance(campaign.setting, campaign.opening, Dice(b"", otherwise=1)).state
    return Inbox(campaign.setting, state)


def axis_plan(inbox, seed, dsus=None, **more):
    return plan_day(view_for("axis", inbox.setting, inbox.state), dsus, seed=seed, **more)


def worth(**points):
    return "[sectors]\n" + "\n".join(f"{s} = {{ points = {n} }}" for s, n in points.items())


@pytest.mark.parametrize("people", [0, 0.4])
def test_no_order_is_refused_on_generated_campaigns(people):
    given = []
    for seed in range(80):
        for state in checked_days(generated_campaign(seed), str(seed), people):
            active = [unit for unit in state.dsus.values() if unit.takes_orders]
            assert all(unit.orders for unit in active), seed
            given += [unit.orders for unit in active]
    assert any(orders.smo for orders in given)
    assert any(orders.night for orders in given)


@pytest.mark.parametrize("name", ["konrad-1945", "crusader-1941"])
def test_the_bundled_campaigns_are_played_legally_and_better_than_by_chance(name):
    campaign = bundled(name)
    assert list(checked_days(campaign, "legal"))
    assert sum(lead_over_random(campaign, seed) for seed in SEEDS) > 0


def with_other_secrets(setting, state, side, chance):
    """The same to this side's eyes, but all else about its enemy is different."""
    state = state.fork()
    enemy = setting.enemy(side)
    seen = {unit.id for unit in enemies_in_sight(setting, state, side)}
    state.air[enemy] += 5
    for unit in state.dsus.values():
        if unit.side == enemy:
            unit.orders, unit.strikes, unit.arrives = None, 3, 9
            unit.dormant = not unit.dormant
            if unit.id not in seen:
                unit.sector = WAITING
            for rsu in unit.rsus:
                rsu.now = Strength(chance.randint(1, 900), chance.randint(0, 900))
                rsu.fatigue, rsu.dug_in = chance.randint(0, 6), chance.randint(0, 6)
                rsu.shattered = chance.random() < 0.5
    state.attachments = {key: u for key, u in state.attachments.items() if u.side == side}
    return state


def test_the_enemys_secrets_cannot_change_an_order():
    setting, chance = KONRAD.setting, Random(1)
    for state in checked_days(KONRAD, "fog"):
        for side in setting.sides:
            other = with_other_secrets(setting, state, side, chance)
            first, second = (
                plan_day(view_for(side, setting, s), list(s.dsus), seed="x") for s in (state, other)
            )
            assert first == second != DayPlan()


def test_only_a_sides_view_is_taken():
    with pytest.raises(ValueError, match="one side's view"):
        plan_day(view_for("gm", KONRAD.setting, KONRAD.opening))
    assert plan_day(view_for("axis", KONRAD.setting, KONRAD.opening)) == DayPlan()


def test_a_seed_repeats_its_game_and_another_does_not():
    assert list(checked_days(KONRAD, "1")) == list(checked_days(KONRAD, "1"))
    *_, state = checked_days(KONRAD, "1")
    view = view_for("soviet", KONRAD.setting, replace(state, day=6))
    plans = [plan_day(view, list(view.dsus), seed=seed) for seed in SEEDS]
    assert any(plan != plans[0] for plan in plans)


def test_what_hangs_on_a_sector_is_what_its_loss_cuts_off():
    for seed in range(60):
        campaign = generated_campaign(seed)
        setting, owners = campaign.setting, campaign.opening.owners
        joined = set(joined_to_supply(setting, owners, "red"))
        assert supplied_through(setting, owners, "red", dict.fromkeys(owners, 1)) == {
            lost: len(joined) - 1 - len(joined_to_supply(setting, owners | {lost: "blue"}, "red"))
            for lost in joined
        }


@pytest.mark.parametrize("seed", SEEDS)
class TestJudgement:
    def test_two_fall_on_one_with_the_air_and_the_attachment(self, seed):
        ours = [dsu(name, "axis", "A1", TANKS, FOOT, FOOT) for name in ("Red", "Rose")]
        guns = '[[attachment]]\nid = "Guns"\nside = "axis"\nguns = 20'
        rest = dsu("Far", "axis", "D1"), dsu("Blue", "soviet", "B1"), guns, worth(B1=10)
        plan = axis_plan(morning(["A S . A"], *ours, *rest), seed)
        assert plan.orders["Red"].plot == plan.orders["Rose"].plot == ("B1",)
        assert plan.strikes == {"Red": 1, "Rose": 1}
        assert plan.attachments["Guns"] in ("Red", "Rose")

    def test_one_digs_in_on_its_objective_before_two(self, seed):
        theirs = [dsu(name, "soviet", "C1") for name in ("Blue", "Navy")]
        inbox = morning(["A A S"], dsu("Red", "axis", "B1", *THREE), *theirs, worth(B1=10, C1=10))
        orders = axis_plan(inbox, seed).orders["Red"]
        assert sorted(orders.by_rsu.values()) == ["DEF FORW", "DEF FORW", "RES"]

    def test_the_tired_and_the_shattered_rest(self, seed):
        regiments = f"{FOOT}, fatigue = 4", FOOT, f"{FOOT}, shattered = true", FOOT
        inbox = morning(["A S"], dsu("Red", "axis", "A1", *regiments), worth(B1=10))
        by_rsu = axis_plan(inbox, seed).orders["Red"].by_rsu
        assert by_rsu == {"Red1": "RES", "Red2": "MOB", "Red3": "RES", "Red4": "MOB"}

    def test_a_reserve_goes_to_the_front_by_a_strategic_move(self, seed):
        inbox = morning(["A A A A A S"], dsu("Red", "axis", "A1", TANKS, TANKS), worth(F1=10))
        orders = axis_plan(inbox, seed).orders["Red"]
        assert (orders.smo, orders.plot) == (True, ("B1", "C1", "D1"))

    def test_a_cut_supply_line_comes_before_a_new_objective(self, seed):
        supply = '[sides.axis]\nsupply = ["A1"]'
        inbox = morning(["A S A S"], supply, dsu("Red", "axis", "C1", *THREE), worth(C1=10, D1=10))
        assert axis_plan(inbox, seed).orders["Red"].plot == ("B1",)

    def test_a_team_mates_night_attack_is_joined_and_not_scrubbed(self, seed):
        ours = dsu("Ann", "axis", "A1"), dsu("Red", "axis", "A1")
        inbox = morning(["A S"], *ours, dsu("Blue", "soviet", "B1"), worth(B1=10))
        inbox.give_orders(Draft("Ann", (Line("Ann1", "MOB", ("B1",)),), night=True))
        plan = axis_plan(inbox, seed)
        assert {key: (o.plot, o.night) for key, o in plan.orders.items()} == {
            "Red": (("B1",), True)
        }
        assert plan.strikes == {}

    def test_room_is_left_for_team_mates(self, seed):
        ours = dsu("Ann", "axis", "A1"), dsu("Bo", "axis", "A1"), dsu("Red", "axis", "C1")
        inbox = morning(["A S A"], *ours, worth(B1=10))
        assert axis_plan(inbox, seed, ["Red"]).orders["Red"].plot == ("B1",)
        for name in ("Ann", "Bo"):
            inbox.give_orders(Draft(name, (Line(f"{name}1", "MOB", ("B1",)),)))
        plan = axis_plan(inbox, seed, ["Red"], oac=False)
        assert (plan.orders["Red"].plot, plan.strikes) == ((), {})
