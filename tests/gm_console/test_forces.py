"""`konrad forces`, and the division's page."""

from random import Random

import pytest

from campaign.units import ARMS
from tests.console import ATTACK, DEFEND, SMALL, pdf_text
from tests.platoons import PLATOONS
from tests.web import Site, upload, words


@pytest.fixture
def fighting(console):
    console("new", console.file("platoons.toml", PLATOONS))
    console("seat", "Ann", "--dsu", "Wiking")
    console("seat", "Di", "--dsu", "Guards")
    console("advance")
    console.orders(ATTACK + DEFEND)
    console("advance")
    return console


@pytest.fixture
def fought(fighting):
    fighting("result", "C2", "minor victory", "--loss", "Pz5.armour=7", "--loss", "Gd217.guns=1")
    fighting("advance")
    return fighting


@pytest.fixture
def site(fought):
    served = Site(fought)
    yield served
    served.home.close()


def test_the_record_and_what_each_side_may_have_of_it(fought):
    guards = fought.json("forces", "guards")
    assert guards == fought.json("forces", "--as", "soviet")
    assert guards["rsus"]["Gd230"] == {"platoons": []}
    assert guards["rsus"]["Gd217"]["platoons"][-1] == (
        {"id": "Heavy1", "equipment": "Mortar", "arm": "guns", "sp": 3, "full": 4}
    )
    assert list(fought.json("forces")["attachments"]) == ["Tiger503"]
    assert fought.json("forces", "--as", "public") == {"rsus": {}}
    refusal = fought.refused("forces", "Wiking", "--as", "soviet")
    assert refusal.replace("Wiking", "Xyzzy") == fought.refused("forces", "Xyzzy", "--as", "soviet")


def test_the_command_and_its_pdf_show_what_was_lost_and_regained(fought):
    assert "1a 4/5 -2 +1, 1b 4/5 -2 +1, 1c 3/5 -2" in fought("forces", "Wiking")
    fought("forces", "Wiking", "-o", fought.folder / "wiking.pdf")
    text = pdf_text((fought.folder / "wiking.pdf").read_bytes())
    assert "FOR AXIS EYES ONLY" in text
    assert "4 Pz5 C2 Bajna 6 Panther, 1 StuG 2 Panther" in text


def test_a_commander_reads_the_page_and_the_enemy_cannot(site):
    page = site("Wiking").text("forces?dsu=Wiking")
    assert "PzKpfw V Panther 11/15 6 2" in page
    assert "Amend" not in page
    guards = site("Guards")
    assert "Wiking" not in guards.text("forces") + pdf_text(guards.get("forces.pdf").data)
    assert list(guards.api("GET", "forces").json["rsus"]) == ["Gd217", "Gd230"]
    for address in ("forces?dsu=Wiking", "forces.pdf?dsu=Pz5", "forces?dsu=Tiger503"):
        assert guards.get(address).status_code == 404


def test_the_gm_amends_a_platoon_on_its_page(site):
    step = site.console.json("log")["steps"][-1]["step"]
    change = {"platoon": "Pz5.1c", "value": "1", "why": "Bogged down", "step": step}
    page = site("gm").do("forces/amend?dsu=Wiking", change)
    assert "The GM changed Pz5's platoon 1c from 3/5 to 1/5" in page
    assert "PzKpfw V Panther 9/15" in page


def test_a_table_is_pasted_in_by_the_command_and_on_the_page(site):
    table = "Regiment\tEquipment\tArm\tSPs\nPz5\tTiger\tarmour\t4\n"
    console = site.console
    sent = {"file": upload("small.toml", SMALL), "platoons": table, "check": "yes"}
    assert "With these platoons Pz5 has 4 armour" in words(site("gm").post("new", sent))
    console("new", console.file("small.toml", SMALL), "--platoons", "-", text=table)
    (platoon,) = console.json("--campaign", "small", "forces")["rsus"]["Pz5"]["platoons"]
    assert (platoon["equipment"], platoon["sp"]) == ("Tiger", 4)


def test_stored_platoons_add_up_through_rulings_and_undo(fought):
    chance, seen = Random(1), {}
    for _ in range(12):
        step, rsus = fought.json("log")["steps"][-1]["step"], fought.json("forces")["rsus"]
        seen[step] = rsus
        for rsu, arms in fought.json("status")["rsus"].items():
            for arm in ARMS if rsus[rsu]["platoons"] else ():
                assert sum(p["sp"] for p in rsus[rsu]["platoons"] if p["arm"] == arm) == arms[arm]
        match chance.choice(("amend", "correct", "undo")):
            case "amend":
                fought("amend", f"Pz5.1{chance.choice('abc')}={chance.randint(0, 5)}", "--why", "x")
            case "correct":
                loss = f"Germania.transport={chance.randint(0, 18)}"
                fought("result", "C2", "--day", 4, "--loss", loss, "--why", "x")
            case _:
                target = chance.choice(list(seen))
                fought("undo", "--to", target, "--why", "x")
                assert fought.json("forces")["rsus"] == seen[target]
