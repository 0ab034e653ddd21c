"""Unread words reach the GM, and a form that is asked about can be confirmed."""

import json

from tests.console import ATTACK, DEFEND, HOLD
from tests.gm_console.test_receipts import ATTACKS, ORDERS, TAPS
from tests.web import words

MINES = "Mines on the west road, please"
DOUBT = f"{ATTACK}Night attack if it snows\n"


def question_on(page):
    return page.text.partition('name="answers" value="')[2].partition('"')[0]


def test_unread_words_are_told_to_the_sender_and_listed_until_ticked(site, opened):
    assert f"did not act on “{MINES}”" in site("Wiking").do("forms", day=4, text=ATTACK + MINES)
    assert MINES in site("gm").text() and MINES in opened("status")
    assert MINES not in site("Guards").text()
    opened("noted", "wiking")
    assert "Read before going on" not in site("gm").text()
    opened.orders(f"{ATTACK}{MINES}\nAnd wire on the bridge")
    assert "And wire on the bridge" in opened("status")


def test_unread_words_are_on_the_set_up(site, opened):
    read = opened.json("orders", opened.file("a.txt", f"Hi Bob\n{ATTACK}{MINES}\n{DEFEND}"))
    assert read["unread"] == {"Wiking": [MINES]}
    assert [line["outcome"] for line in read["lines"]][:6] == ["skipped", *["read"] * 4, "unread"]
    assert MINES in opened("advance")
    assert MINES in site("gm").text("days/4/battles/C2")
    assert MINES not in site("Guards").text("days/4/battles/C2")


def test_going_on_by_itself_waits_for_the_tick(site, opened):
    opened("settings", "go_on_when_all_in=yes")
    opened.orders(ATTACK + MINES + "\n" + DEFEND)
    site.run_for(hours=1)
    assert opened.json("status")["phase"] == "orders"
    site("gm").do("orders/read", dsu="Wiking", day=4)
    site.run_for(hours=1)
    assert opened.json("status")["phase"] != "orders"


def test_the_sender_changes_the_best_reading_and_confirms_it(site, opened):
    ann = site("Wiking")
    assert "to be confirmed" in words(ann.post("forms", day=4, text=DOUBT))
    assert "does not count until it is confirmed" in site("gm").text()
    number = question_on(ann.get())
    illegal = ann.post(ORDERS, TAPS | {"order:Westland": "MOB"}, answers=number)
    assert "K3.2" in words(illegal) and question_on(ann.get()) == number
    assert f"{ATTACKS}; night attack" in ann.do(ORDERS, TAPS, night="yes", answers=number)
    assert not question_on(ann.get())


def test_the_gm_confirms_by_command(opened):
    asked = opened.run("orders", "-", "--json", text=DOUBT)
    assert (asked.exit_code, [*json.loads(asked.stdout)["asked"]]) == (1, ["Wiking"])
    assert f"The best reading is: {ATTACKS}." in asked.stderr
    assert opened.json("confirm", "Wiking")["accepted"]["Wiking"]["plot"] == ["C2"]
    assert "is not open" in opened.refused("confirm", "Wiking")
    assert "Read before going on" not in opened("status")


def test_an_enemy_cannot_answer_the_question(site, opened):
    ann = site("Wiking")
    ann.post("forms", day=4, text=DOUBT)
    number = question_on(ann.get())
    assert site("Guards").post(ORDERS, TAPS, answers=number).status_code >= 400
    assert question_on(ann.get()) == number


def test_same_as_yesterday_and_a_quote_that_konrad_has_stored(site, opened):
    held = opened.orders(HOLD).splitlines()[5].strip()
    assert held.startswith("Pz5 DEF")
    opened("advance", "--force")
    while opened.json("status")["phase"] != "orders":
        opened("advance")
    ann = site("Wiking")
    quoted = words(ann.post("forms", day=5, text=f"Thanks\n\nAnn napsal(a):\n{HOLD}"))
    assert "quoted from an earlier message" in quoted
    assert held in ann.do("forms", day=5, text="Same as yesterday, thanks")
    assert held in ann.do("forms", day=5, text=HOLD)


def test_notes_past_the_limit_are_refused(opened):
    said = opened.refused("orders", "-", text=f"{ATTACK}Notes: " + "Mines on the road.\n" * 1200)
    assert "pass the limit of 20,000 characters" in said
