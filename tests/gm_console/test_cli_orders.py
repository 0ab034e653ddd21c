import json
from pathlib import Path

import pytest

from campaign.orders import Draft, Line
from gm_console.demo.sample_forms import filled_form
from tests.console import ATTACK, DEFEND, HOLD


def order_of(console, rsu="Pz5"):
    return console.json("status")["rsus"][rsu]["order"]


def mail(date, body, sender="someone@example.org"):
    return f"From: {sender}\nDate: {date}\nSubject: Orders\nMIME-Version: 1.0\n\n{body}"


@pytest.mark.parametrize("ending", ["xlsx", "csv", "txt"])
def test_a_blank_form_is_filled_in_and_read_back(opened, ending):
    path = opened.folder / f"wiking.{ending}"
    opened("form", "wiking", "-o", path)
    lines = (Line("Pz5", "MOB", ("C2",)), Line("Germania", "DEF REAR"), Line("Westland", "RES"))
    draft = Draft("Wiking", lines, notes="Night attack")
    path.write_bytes(filled_form(path.read_bytes(), ending, draft))
    assert opened.json("orders", path)["accepted"]["Wiking"] == {
        "orders": {"Pz5": "MOB", "Germania": "DEF REAR", "Westland": "RES"},
        "plot": ["C2"],
        "night": True,
        "smo": False,
        "retreat": None,
        "notes": "Night attack",
    }


def test_check_stores_nothing(opened):
    before = opened.json("status")
    assert "Germania will be fatigued" in opened("orders", "-", "--check", text=ATTACK)
    opened.refused("orders", "-", "--check", text=ATTACK.replace("RES", "DEF"))
    assert opened.json("status") == before


def test_after_a_refusal_the_last_accepted_orders_stand(opened):
    opened.orders(ATTACK)
    assert "K3.2" in opened.refused("orders", "-", text=HOLD.replace("RES", "DEF"))
    assert (order_of(opened), opened.json("status")["refused"]) == ("MOB", ["Wiking"])
    opened.orders(HOLD)
    assert order_of(opened) == "DEF"
    statuses = [row["status"] for row in opened.json("log", "--day", 4)]
    assert statuses == ["replaced", "refused", "accepted"]


def test_originals_are_kept(opened):
    opened.refused("orders", opened.file("odd.txt", ATTACK.replace("Pz5", "Pz55")))
    opened("log", "--day", 4, "-o", opened.folder / "kept")
    assert ["Pz55" in path.read_text() for path in (opened.folder / "kept").iterdir()] == [True]


def test_a_file_taken_in_before_is_skipped_unless_asked_for_again(opened):
    first = opened.file("first.txt", ATTACK)
    opened("orders", first)
    opened.orders(HOLD)
    assert "skipped" in opened.json("orders", first)["warnings"][0]
    assert order_of(opened) == "DEF"
    opened("orders", first, "--again")
    assert order_of(opened) == "MOB"


def test_one_bad_file_does_not_stop_the_rest(opened):
    opened.file("inbox/a.xlsx", b"PK\x03\x04 broken")
    opened.file("inbox/b.txt", DEFEND)
    opened.file("inbox/.DS_Store", b"\0\0")
    result = opened.run("orders", opened.folder / "inbox", "missing.txt", "--json")
    read = json.loads(result.stdout)
    assert (result.exit_code, list(read["accepted"])) == (1, ["Guards"])
    assert sorted(read["refused"]) == ["a.xlsx", "missing.txt"]


def test_forms_that_disagree_are_refused_together(opened):
    assert "disagree" in opened.refused(
        "orders", opened.file("a.txt", ATTACK), opened.file("b.txt", HOLD)
    )
    assert order_of(opened) == ""


def test_mail_dates_put_forms_in_order(opened):
    late = opened.file("a.eml", mail("Tue, 2 Jan 2024 10:00:00 -0800", ATTACK))
    early = opened.file("b.eml", mail("Tue, 2 Jan 2024 12:00:00 +0100", HOLD))
    opened("orders", late, early)
    assert order_of(opened) == "MOB"
    earliest = opened.file("c.eml", mail("Mon, 1 Jan 2024 12:00:00 +0100", HOLD))
    assert "mailed before" in opened.refused("orders", earliest)


def test_air_in_the_notes_is_assigned_by_the_gm_and_requested_by_a_player(opened):
    wish = ATTACK + "Notes: 2 air strikes\n"
    opened(
        "orders",
        opened.file("a.eml", mail("Mon, 1 Jan 2024 12:00:00 +0100", wish, "ann@example.org")),
    )
    assert "Axis 4 (0 assigned)" in opened("status")
    opened.orders(wish)
    assert "Axis 4 (2 assigned)" in opened("status")


def test_air_and_attachments_reach_the_battle(opened):
    opened("air", "Pape", 2)
    assert "K4.5" in opened.refused("air", "Wiking", 3)
    assert "K4.5" in opened.refused("air", "Wiking", -1)
    assert "K4.7" in opened.refused("attach", "Katyusha", "Wiking")
    opened("air", "Wiking", 2)
    opened("attach", "tiger503", "wiking")
    opened.orders(ATTACK)
    opened("advance", "--force")
    assert opened.json("status")["battles"]["C2"]["air"] == {"axis": 2, "soviet": 0}
    assert "Tiger503 loses 3 armour" in opened(
        "result", "C2", "draw", "--loss", "Tiger503.armour=3"
    )


def test_orders_are_refused_outside_their_phase(mustered):
    assert "muster" in mustered.refused("orders", "-", text=ATTACK)


SAMPLES = Path(__file__).parents[1] / "forms" / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def test_the_sample_forms_read_as_expected_by_the_command(console):
    console("new", SAMPLES / "campaign.toml")
    console("advance")
    for name, expected in EXPECTED.items():
        result = console.run("orders", SAMPLES / name, "--check", "--json")
        read = json.loads(result.stdout)
        assert result.exit_code == ("refused" in expected), name
        assert read["accepted"].keys() == expected.get("accepted", {}).keys(), name
        for dsu, wanted in expected.get("accepted", {}).items():
            assert {key: read["accepted"][dsu][key] for key in wanted} == wanted, name
        for word in expected.get("refused", ()):
            assert word in " ".join(map(" ".join, read["refused"].values())), name


def test_the_sender_of_a_mail_has_only_their_own_rights(opened):
    opened("seat", "Bo", "--side", "axis", "--email", "bo@example.org")
    opened("seat", "Di", "--dsu", "Guards", "--email", "di@example.org")
    opened.orders(HOLD)
    for sender in ("bo", "di"):
        text = mail("Mon, 1 Jan 2024 12:00:00 +0100", ATTACK, f"{sender}@example.org")
        assert "K3.7" in opened.refused("orders", opened.file("a.eml", text))
    assert "K3.7" in opened.refused("orders", "-", "--from", "oac", text=ATTACK)
    assert "This replaces the orders from GM: Pz5 DEF FORW" in opened.orders(ATTACK)


def test_forms_that_agree_pool_their_notes(opened):
    first = opened.file("a.txt", ATTACK + "Notes: 2 air strikes.")
    read = opened.json("orders", first, opened.file("b.txt", ATTACK + "Notes: Mind the ice."))
    assert read["accepted"]["Wiking"]["notes"] == "2 air strikes. Mind the ice."
    assert "(2 assigned)" in opened("status")
