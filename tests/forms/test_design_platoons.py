"""Equipment, establishments and platoons in a campaign file, a workbook and a pasted table."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from campaign.amendments import Change, amend
from campaign.kernel.refusal import Refusal
from campaign.platoons import platoons_of
from campaign.units import Strength
from forms.design.files import ENDINGS, Design, read_design, write_design
from forms.design.from_live_game import resumed
from tests.console import SMALL
from tests.platoons import PLATOONS, sps, units_in
from tests.positions import campaign_of

CAMPAIGN = campaign_of(PLATOONS)


def held(campaign, unit):
    return sps(campaign.setting, campaign.opening, unit)


def pasted(table, into=SMALL):
    return read_design(into.encode(), "small.toml", ("oob.csv", table.encode()))


def test_the_arms_are_sums_and_a_shortfall_is_spread():
    assert held(CAMPAIGN, "Gd217") == {"1a": 4, "1b": 4, "1c": 5, "Heavy1": 4}
    pz5 = units_in(CAMPAIGN.opening)["Pz5"]
    assert (pz5.now, pz5.full) == (Strength(armour=21), Strength(armour=23))
    assert CAMPAIGN.setting.equipment["Panther"].game_ids == {"lg": "12"}


def test_a_shortfall_spares_the_platoons_whose_strength_is_stated():
    text = PLATOONS.replace("[13, 18] }", '[13, 18], platoons = [{ id = "1b", sp = 6 }] }')
    assert held(campaign_of(text), "Gd217") == {"1a": 3, "1b": 6, "1c": 4, "Heavy1": 4}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[13, 18]", "[13, 20]", "full infantry is given as 20, but its platoons make 18 (K13.3)"),
        ('id = "Pz5"', 'id = "Pz5"\narmour = 23', "its platoons' SPs make from 2 to 21"),
        ('"Rifle", inf', '"Rifel", inf', "There is no establishment “Rifel”. Did you mean Rifle?"),
        ('"Heavy", equipment = "Mortar"', '"Heavy", equipment = "Morter"', "Did you mean Mortar?"),
        ('id = "A"', 'id = "b"', "The id B is already that of another platoon (K13.4)"),
        ('id = "A"', 'id = "truck"', "The id truck is already that of equipment"),
        ('id = "A"', 'id = "Guns"', "The id Guns is already that of an arm"),
        ('id = "A"', 'id = "1.a"', "“1.a” cannot be an id"),
        ("[equipment]", '[equipment]\n"7.5cm" = { arm = "guns", sp = 4 }', "and no dot"),
        ("range = 2.4", 'range = "far"', "“range” cannot be “far”. Give a number from 0 to 1000"),
        ("sp = [1, 10]", "sp = [11, 10]", "with current no more than full"),
        ('"Panther", count = 3', '"Panther", count = 300', "past the limit of 300"),
        ("[13, 18] }", '[13, 18], platoons = [{ equipment = "StuG" }] }', "platoons of its own"),
        ('[{ equipment = "Panther", count = 2 }]', '[{ equipment = "Truck" }]', "start destroyed"),
    ],
)
def test_a_fault_is_named_once_with_its_line(old, new, said):
    with pytest.raises(Refusal) as refusal:
        campaign_of(PLATOONS.replace(old, new))
    (fault,) = refusal.value.faults
    assert said in str(fault)
    assert fault.place.startswith("campaign.toml, line ")


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_campaign_in_play_goes_out_and_back_platoon_by_platoon(ending):
    changes = map(Change.parse, ("Gd217.1c=1/7", "Pz5.1b=0", "Tiger503.P2=6/6"))
    state = amend(CAMPAIGN.setting, CAMPAIGN.opening, list(changes), "A ruling").state
    copy = read_design(write_design(resumed(CAMPAIGN.setting, state, 4), ending), "copy").campaign
    assert copy.setting.equipment == CAMPAIGN.setting.equipment
    for unit, was in units_in(state).items():
        now = units_in(copy.opening)[unit]
        assert platoons_of(copy.setting, now) == platoons_of(CAMPAIGN.setting, was)


def test_a_workbook_names_the_cell_of_a_fault():
    book = load_workbook(BytesIO(write_design(Design(CAMPAIGN), "xlsx")))
    book["Platoons"]["E4"], book["Platoons"]["A7"] = "Panter", "Germany"
    book["Establishments"]["G4"], book["Equipment"]["G4"] = "three", "12"
    book.save(out := BytesIO())
    with pytest.raises(Refusal) as refusal:
        read_design(out.getvalue(), "my.xlsx")
    assert [fault.place.removeprefix("my.xlsx, sheet ") for fault in refusal.value.faults] == [
        *("Platoons, cell A7", "Equipment, cell G4", "Establishments, cell G4", "Platoons, cell E4")
    ]


def test_a_pasted_table_brings_its_own_equipment_and_may_leave_cells_as_above():
    design = pasted(
        "Our panzers\n"
        "Regiment\tBattalion\tCompany\tEquipment\tArm\tSPs\n"
        "pz5\tI\tA\tPanther\tArmor\t3\n"
        "\t\t\tPanther\t\t5\n"
        "\tII\tA\tStuG III Ausf. G\tarmour\t2/4\n"
    )
    setting, pz5 = design.campaign.setting, units_in(design.campaign.opening)["Pz5"]
    assert [(p.id, p.battalion, p.equipment, p.sp, p.full) for p in platoons_of(setting, pz5)] == [
        ("I-A1", "I", "Panther", 3, 5),
        ("I-A2", "I", "Panther", 5, 5),
        ("II-A1", "II", "StuGIIIAusfG", 2, 4),
    ]
    assert "With these platoons Pz5 has 10 armour; it had " in str(design.warnings[0])


def test_a_pasted_table_replaces_only_the_units_that_it_names():
    campaign = pasted("Unit;Platoon;Equipment;SP\nGd217;X;Rifles;4\n", PLATOONS).campaign
    assert (held(campaign, "Gd217"), held(campaign, "Pz5")) == ({"X": 4}, held(CAMPAIGN, "Pz5"))


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ("Unit,Equipment\nPz6,Panther", "oob.csv, line 2.*Did you mean Pz5"),
        ("Unit,Equipment\nPz5,Tiger", "oob.csv, line 2.*There is no equipment “Tiger”"),
        ("Unit,Equipment,Arm\nPz5,Panther,guns", "Panther is armour elsewhere, and guns here"),
        ("Unit,Equipment,Arm\nPz5,Tiger,armour", "“SPs” is missing"),
        ("Unit,Equipmnt\nPz5,Panther", "Did you mean Equipment"),
        ("Pz5,Panther,5", "no headings"),
        ("Unit,Equipment", "The table has no platoons"),
    ],
)
def test_a_pasted_table_that_cannot_be_read(table, said):
    with pytest.raises(Refusal, match=said):
        pasted(table, PLATOONS)
