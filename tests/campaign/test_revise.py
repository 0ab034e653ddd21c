"""Random revisions of random campaigns keep the invariants, the fog and the open battles."""

from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.day import advance
from campaign.fog import view_for
from campaign.kernel.dice import Dice, seeded_secret
from campaign.kernel.events import PUBLIC
from campaign.kernel.refusal import Refusal
from campaign.phases import BATTLE_PHASES, OVER
from campaign.platoons import platoons_of
from campaign.revise import revise
from campaign.state import Campaign
from forms.design.build import build_campaign
from forms.design.document import document_of
from forms.design.from_live_game import resumed
from forms.design.usual_revisions import Reinforcement, UsualEdits, with_usual_edits
from forms.toml.reader import TomlSection
from scenarios.bundled import bundled_campaigns
from tests.campaign.test_properties import KONRAD, check_invariants, crowded_campaign
from tests.platoons import PLATOONS, check_sums, units_in
from tests.play import bundled, random_steps, with_random_inputs
from tests.positions import campaign_of

SEEDS = st.integers(0, 10**6)


def exported(setting, state, edit=lambda document: None):
    """The copy, and the campaign that its file is read as after an edit."""
    copy = resumed(setting, state, state.day).campaign
    document = document_of(copy)
    edit(document)
    return copy, build_campaign(TomlSection(document, str))


def random_edit(chance, side, tag):
    """One edit of a side's secrets, in the tables of a file."""

    def edit(document):
        dsus = [dsu for dsu in document["dsu"] if dsu["side"] == side]
        if not dsus:
            return
        dsu, other = chance.choice(dsus), chance.choice(dsus)
        rsu, new = chance.choice(dsu["rsus"]), {"id": f"R{tag}", "type": "foot", "infantry": 9}
        match chance.randrange(7):
            case 0:
                arrives = document["day"] + chance.randint(2, 3)
                document["dsu"].append(dsu | {"id": f"D{tag}", "arrives": arrives, "rsus": [new]})
            case 1:
                dsu["rsus"].append(new)
            case 2:
                dsu["rsus"].remove(rsu)
                other["rsus"].append(rsu)
            case 3:
                dsu["rsus"].remove(rsu)
            case 4:
                unit = {"id": f"A{tag}", "side": side, "guns": 5, "dsu": dsu["id"]}
                document["attachment"].append(unit)
            case 5 if "establishment" not in rsu and "platoons" in rsu:
                rsu["platoons"].append({"id": f"P{tag}", "equipment": "Rifles"})
            case _:
                rsu["morale"] = chance.randint(2, 9)

    return edit


@pytest.mark.parametrize("name", bundled_campaigns())
def test_no_export_of_a_bundled_campaign_differs_from_its_copy(name):
    campaign, copies = bundled(name), []
    for _, step in random_steps(campaign, 1):
        if step.state.phase == OVER or step.state.day > campaign.setting.first_day + 3:
            break
        if step.state.phase not in BATTLE_PHASES:
            copies.append(exported(campaign.setting, step.state))
        for copy, read in copies:
            assert not revise(campaign.setting, step.state, copy, read, "Why").step.events
    assert copies


@settings(max_examples=25)
@given(SEEDS)
def test_random_revisions_keep_the_invariants_the_battles_and_the_fog(seed):
    chance = Random(seed)
    campaign = campaign_of(PLATOONS) if seed % 2 else crowded_campaign(seed)
    setting, state, mornings, made = campaign.setting, campaign.opening, [], 0
    while state.phase != OVER:
        if state.phase not in BATTLE_PHASES:
            mornings.append((setting, state))
        for _ in range(2):
            side, made = chance.choice(list(setting.sides)), made + 1
            try:
                files = exported(*chance.choice(mornings[-2:]), random_edit(chance, side, made))
                revised = revise(setting, state, *files, "Why")
            except Refusal:
                continue
            step = revised.step
            for audience in (setting.enemy(side), PUBLIC):
                after = view_for(audience, revised.setting, step.state, step.events)
                assert after == view_for(audience, setting, state)
            assert step.state.battles == state.battles
            setting, state = revised.setting, step.state
            check_invariants(state)
            check_sums(setting, state)
            for battle in view_for(side, setting, state).battles.values():
                for unit in (unit for force in battle.forces for unit in force.units):
                    platoons_of(view_for(side, setting, state).setting, unit)
        ready = with_random_inputs(setting, state, chance)
        state = advance(setting, ready, Dice(seeded_secret(str(seed)))).state


def test_a_revision_leaves_its_inputs_alone():
    setting, state = KONRAD.setting, KONRAD.opening
    stored = msgspec.json.encode((setting, state))
    for number in range(14):
        files = exported(setting, state, random_edit(Random(number), "axis", number))
        revise(setting, state, *files, "Why")
    assert msgspec.json.encode((setting, state)) == stored


def test_a_changed_establishment_changes_its_units_and_is_exported_as_before():
    campaign = campaign_of(PLATOONS)

    def add_mortar(document):
        document["establishment"][0]["platoons"].append({"company": "X", "equipment": "Mortar"})
        document["dsu"][1]["rsus"][0]["guns"] = 8

    setting, state = campaign.setting, campaign.opening
    revised = revise(setting, state, *exported(setting, state, add_mortar), "Why")
    assert units_in(revised.step.state)["Gd217"].now.guns == 8
    assert len(platoons_of(revised.setting, units_in(state)["Gd217"])) == 4
    document = document_of(Campaign(revised.setting, revised.step.state))
    assert [each["id"] for each in document["establishment"]] == ["Rifle"]
    assert document["dsu"][1]["rsus"][0]["establishment"] == "Rifle"

    copy = Campaign(revised.setting, revised.step.state)
    regiments = ({"id": "Gd9", "like": "Gd217"}, {"id": "Pz9", "like": "Pz5"})
    edited = with_usual_edits(copy, UsualEdits(Reinforcement("Guards", regiments)))
    again = revise(copy.setting, copy.opening, copy, edited, "Why")
    units = units_in(again.step.state)
    assert units["Gd9"].platoons.establishment == units["Gd217"].platoons.establishment
    assert (units["Gd9"].now, units["Pz9"].now) == (units["Gd217"].full, units["Pz5"].full)
    check_sums(again.setting, again.step.state)


def test_a_reason_for_both_sides_secrets_is_told_to_neither():
    def edit(document):
        for dsu in document["dsu"]:
            dsu["name"] = "New"

    setting, state = KONRAD.setting, KONRAD.opening
    *_, reason = revise(setting, state, *exported(setting, state, edit), "Why").step.events
    assert (reason.text, reason.seen_by) == ("The GM's reason: Why", ("gm",))
