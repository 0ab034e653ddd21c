"""K13: losses, loans, replacements, corrections and amendments, platoon by platoon."""

from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from campaign.amendments import Change, amend
from campaign.battle import Result
from campaign.battle_corrections import correct_battle
from campaign.day import advance
from campaign.fog import view_for
from campaign.inputs import Inbox
from campaign.kernel.dice import Dice
from campaign.kernel.refusal import Refusal
from campaign.losses import Figure, check_losses, losses_by_platoon
from campaign.orders import Draft, Line
from campaign.phases import ORDERS, OVER
from campaign.platoons import apportion, platoons_of, top_up
from campaign.units import ARMS, Strength
from forms.design.build import build_campaign
from forms.design.document import document_of
from forms.design.from_live_game import resumed
from forms.toml.reader import TomlSection
from tests.platoons import PLATOONS, check_sums, sps, units_in
from tests.play import bundled, random_steps, with_random_inputs
from tests.positions import campaign_of

CAMPAIGN = campaign_of(PLATOONS)
SETTING, DICE = CAMPAIGN.setting, Dice(b"platoons")
SEEDS = st.integers(0, 10**6)


def attack():
    """Pz5 and Germania attack Gd217. Germania borrows 6 of Westland's 12 trucks."""
    inbox = Inbox(SETTING, advance(SETTING, CAMPAIGN.opening, DICE).state)
    moving = (Line(rsu, "MOB", ("C2",)) for rsu in ("Pz5", "Germania"))
    inbox.give_orders(Draft("Wiking", (*moving, Line("Westland", "RES"))))
    inbox.give_orders(Draft("Guards", (Line("Gd217", "DEF"), Line("Gd230", "RES"))))
    return advance(SETTING, inbox.state, DICE).state


FIGHTING = attack()
BATTLE = FIGHTING.battles["C2"]


def result_of(typed, outcome="draw"):
    """`Pz5.1a=2` is a loss, and `Pz5.1a:2` what is left."""
    figures = [
        Figure(
            *word.replace(":", "=").split("=")[0].split("."),
            int(word[-2:].lstrip("=:")),
            ":" in word,
        )
        for word in (word.replace("_", " ") for word in typed.split())
    ]
    losses = check_losses(SETTING, "C2", BATTLE.forces, figures)
    return Result(outcome, losses.by_arm, named_losses=losses.named)


def settled(typed, outcome="draw"):
    inbox = Inbox(SETTING, FIGHTING)
    inbox.enter_result("C2", result_of(typed, outcome))
    return advance(SETTING, inbox.state, DICE).closing


def listed(state, unit):
    return list(sps(SETTING, state, unit).values())


def test_the_largest_remainder_and_then_the_first_listed_gets_the_odd_point():
    assert apportion(4, [5, 5, 5]) == [2, 1, 1]
    assert apportion(5, [1, 6, 0, 3]) == [1, 3, 0, 1]
    assert apportion(2, [2, 5, 3]) == [0, 1, 1]
    assert top_up(4, [1, 3, 3, 0]) == [0, 2, 2, 0]
    assert top_up(5, [1, 3, 3, 0]) == [1, 2, 2, 0]


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("Pz5.armour=7", [3, 3, 3, 3, 2]),
        ("pz5.panther=7", [2, 3, 3, 4, 2]),
        ("Pz5.PzKpfw_V_Panther:8", [2, 3, 3, 4, 2]),
        ("Pz5.1c=5 Pz5.2b:0", [5, 5, 0, 4, 0]),
        ("Pz5.Panther=7 Pz5.1a=0", [5, 1, 2, 4, 2]),
        ("Pz5.armour=10 Pz5.Panther=7 Pz5.1b=5", [4, 0, 4, 2, 1]),
        ("Pz5.1a=2 Pz5.1a:3", [3, 5, 5, 4, 2]),
    ],
)
def test_a_wider_figure_includes_the_narrower_and_shares_out_the_rest(typed, left):
    assert listed(settled(typed), "Pz5") == left


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Pz5.1a=6", "Pz5 has 5 in platoon 1a in this battle, and cannot lose 6"),
        ("Pz5.StuG:7", "Pz5 has 6 StuG in this battle, and cannot have 7 left"),
        ("Pz5.Panther=1 Pz5.1a=2", "1 Panther, but that includes 1a, given as losing 2"),
        ("Pz5.armour=0 Pz5.StuG=1", "0 armour, but that includes StuG, given as losing 1"),
        ("Pz5.StuG=4 Pz5.2a=1", "and only 2 more can be lost"),
        ("Pz5.1a=2 Pz5.1a=3", "given twice, as 2 and as 3"),
        ("Pz5.Panter=1", "Did you mean Panther?"),
        ("Westland.A=1", "Westland did not fight at C2"),
    ],
)
def test_figures_that_cannot_be_true_are_refused(typed, said):
    with pytest.raises(Refusal, match=said.replace("?", r"\?")):
        result_of(typed)


def test_a_stored_result_is_checked_again_after_an_amendment():
    weaker = amend(SETTING, FIGHTING, [Change.parse("Pz5.1a=1")], "Miscounted").state
    with pytest.raises(Refusal, match="has 1 in platoon 1a"):
        Inbox(SETTING, weaker).enter_result("C2", result_of("Pz5.1a=2"))


def test_a_borrower_fights_with_its_lenders_platoons():
    germania = BATTLE.forces[0].fighters[1]
    transport = {p.id: p.sp for p in platoons_of(SETTING, germania) if p.arm == "transport"}
    assert transport == {"H1": 6, "H2": 6, "T1 of Westland": 3, "T2 of Westland": 3}
    lost = losses_by_platoon(SETTING, germania, Strength(transport=13))
    assert [lost[platoon] for platoon in transport] == [6, 6, 1, 0]


@pytest.mark.parametrize(
    ("typed", "own", "lenders"),
    [
        ("Germania.transport=5", [3, 4], [6, 6]),
        ("Germania.transport=15", [0, 0], [4, 5]),
        ("Germania.Truck=3", [6, 6], [4, 5]),
        ("Germania.transport=4 Germania.T2_of_Westland=3", [5, 6], [6, 3]),
    ],
)
def test_lost_transport_comes_off_its_owners_platoons(typed, own, lenders):
    state = settled(typed)
    assert (listed(state, "Germania")[-2:], listed(state, "Westland")[-2:]) == (own, lenders)
    assert sum(loan.points for loan in state.dsus["Wiking"].loans) == sum(lenders) - 6


def test_replacements_go_to_the_platoon_that_lacks_most_and_none_to_mortars():
    state = settled("Pz5.1a=4 Pz5.1b=5", "minor victory")
    assert listed(state, "Westland")[:4] == [5, 3, 2, 1]
    counts = [(p.sp, p.lost, p.regained) for p in platoons_of(SETTING, units_in(state)["Pz5"])]
    assert counts[:3] == [(2, 4, 1), (1, 5, 1), (5, 0, 0)]


def test_a_correction_moves_a_loss_between_platoons_and_reaches_a_lender():
    state = settled("Pz5.1a=2 Germania.Truck=4")
    new = result_of("Pz5.2a=2 Germania.Truck=2")
    done = correct_battle(SETTING, state, state.battles["C2"], new, "The wrong line")
    state = done.step.state
    assert [p.lost for p in platoons_of(SETTING, units_in(state)["Pz5"])] == [0, 0, 0, 2, 0]
    assert (listed(state, "Pz5"), listed(state, "Westland")[-2:]) == ([5, 5, 5, 2, 2], [5, 5])
    assert done.left_to_amend == ()


@pytest.mark.parametrize(
    ("change", "now", "full"),
    [
        ("Pz5.1B=2", [5, 2, 5, 4, 2], 23),
        ("Pz5.2b=+1", [5, 5, 5, 4, 3], 23),
        ("Pz5.2b=6/7", [5, 5, 5, 4, 6], 26),
        ("Pz5.Panther=11", [3, 4, 4, 4, 2], 23),
        ("Pz5.armour=+2", [5, 5, 5, 4, 4], 23),
        ("Pz5.armour=28/28", [6, 6, 6, 5, 5], 28),
        ("Pz5.armour=5/5", [1, 1, 1, 1, 1], 5),
    ],
)
def test_an_amendment_reaches_platoons(change, now, full):
    state = amend(SETTING, CAMPAIGN.opening, [Change.parse(change)], "A ruling").state
    assert (listed(state, "Pz5"), units_in(state)["Pz5"].full) == (now, Strength(armour=full))
    check_sums(SETTING, state)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("Pz5.1a=6", "full platoon 1a is 5, so it cannot have 6"),
        ("Pz5.guns=4/4", "Pz5 has no platoon of guns"),
        ("Pz5.Panthers=4", "Did you mean Panther"),
        ("Pz5.fatige=1", "Did you mean fatigue"),
    ],
)
def test_an_impossible_amendment_is_refused(change, said):
    with pytest.raises(Refusal, match=said):
        amend(SETTING, CAMPAIGN.opening, [Change.parse(change)], "A ruling")


def test_a_side_knows_neither_the_enemys_establishments_nor_its_named_losses():
    state = settled("Pz5.1a=2 Gd217.Heavy1=1")
    soviet = view_for("soviet", SETTING, state)
    assert list(soviet.setting.establishments) == ["Rifle"]
    assert soviet.battles["C2"].named_losses == {"Gd217": {"Heavy1": 1}}
    assert b"Pz5" not in msgspec.json.encode(soviet)
    assert view_for("public", SETTING, state).setting.establishments == {}


def named_result(setting, battle, chance):
    """Random figures at every level, read off a loss that could really have happened."""
    figures = []
    for unit in (unit for force in battle.forces for unit in force.units):
        platoons, most = platoons_of(setting, unit), chance.choice((1, 1, 2, 99))
        lost = {p.id: min(p.sp, chance.randint(0, most)) for p in platoons}
        names = dict.fromkeys(name for p in platoons for name in (p.id, p.equipment, p.arm))
        for name in (name for name in names if chance.random() < 0.4):
            among = [p for p in platoons if name in (p.id, p.equipment, p.arm)]
            figures.append(Figure(unit.id, name, sum(lost[p.id] for p in among)))
    losses = check_losses(setting, battle.sector, battle.forces, figures)
    return Result(
        chance.choice(("minor victory", "draw")), losses.by_arm, named_losses=losses.named
    )


def random_amendment(setting, state, chance):
    unit = chance.choice([u for u in units_in(state).values() if u.platoons and not u.destroyed])
    platoon = chance.choice(platoons_of(setting, unit))
    name = chance.choice((platoon.id, platoon.equipment, platoon.arm))
    value = chance.choice(("-1", "+1", "0", "+0/+3", "-2/-2"))
    try:
        return amend(setting, state, [Change(unit.id, name, value)], "A ruling").state
    except Refusal:
        return state


def check_export(setting, state):
    design = resumed(setting, state, state.day).campaign
    copy = build_campaign(TomlSection(document_of(design), str))
    for unit in units_in(copy.opening).values():
        before = platoons_of(setting, units_in(state)[unit.id])
        assert platoons_of(copy.setting, unit) == [replace(p, lost=0, regained=0) for p in before]


@pytest.mark.parametrize(("name", "examples"), [("small", 60), ("crusader-1941", 4)])
def test_platoons_always_add_up_to_the_arms(name, examples):
    campaign = CAMPAIGN if name == "small" else bundled(name)
    setting = campaign.setting

    @settings(max_examples=examples)
    @given(SEEDS)
    def play(seed):
        chance, state, fought = Random(seed), campaign.opening, []
        while state.phase != OVER and any(u.platoons and u.now for u in units_in(state).values()):
            if chance.random() < 0.5:
                state = random_amendment(setting, state, chance)
            if fought and chance.random() < 0.5:
                battle = fought.pop(chance.randrange(len(fought)))
                result = named_result(setting, battle, chance)
                state = correct_battle(setting, state, battle, result, "A recount").step.state
            check_sums(setting, state)
            if state.phase == ORDERS and state.on_map():
                check_export(setting, state)
            inbox = Inbox(setting, with_random_inputs(setting, state, chance))
            for battle in state.open_battles():
                if chance.random() < 0.7:
                    inbox.enter_result(battle.sector, named_result(setting, battle, chance))
            fought += inbox.state.open_battles()
            state = advance(setting, inbox.state, Dice(bytes([seed % 256]))).state
            check_sums(setting, state)

    play()


@settings(max_examples=3)
@given(SEEDS)
def test_a_campaign_plays_the_same_with_platoons_as_without(seed):
    campaign = bundled()
    games = random_steps(campaign, seed), random_steps(campaign.without_platoons(), seed)
    for (_, detailed), (_, bare) in zip(*games, strict=True):
        assert detailed.events == bare.events
        assert replace(campaign, opening=detailed.state).without_platoons().opening.dsus == (
            bare.state.dsus
        )
        check_sums(campaign.setting, detailed.state)


@pytest.mark.parametrize(("name", "kinds"), [("konrad-1945", 30), ("crusader-1941", 20)])
def test_every_bundled_unit_has_platoons(name, kinds):
    campaign = bundled(name)
    units = units_in(campaign.opening).values()
    used = {p.equipment for unit in units for p in platoons_of(campaign.setting, unit)}
    assert all(unit.platoons for unit in units)
    assert used == set(campaign.setting.equipment)
    assert len(used) >= kinds
    assert {kind.arm for kind in campaign.setting.equipment.values()} == set(ARMS)
