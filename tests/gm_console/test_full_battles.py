"""The full battle by every door. Wiking (Ann) attacks Guards (Di) at C2."""

import html
import json
import re

import pytest

from gm_console.store.snapshots import encode
from scenarios.europa.commands import EndTurn, Move
from tests.console import ATTACK, DEFEND, HOLD, SMALL, pdf_text
from tests.web import upload, words

BATTLE = "days/4/battles/C2"
GAME = f"{BATTLE}/game/hex"


@pytest.fixture
def on_the_map(site, fighting):
    fighting("battle", "C2", "--by", "hex", "--size", "full")
    return fighting


@pytest.fixture
def two_divisions(site, mustered):
    """Pape (Cy) attacks beside Wiking, on day 5."""
    mustered("seat", "Cy", "--dsu", "Pape")
    mustered("settings", "battles=hex", "battle_size=full")
    mustered("advance", "--roll", "weather=1")
    mustered.orders("DSU: Pape\nPz10: MOB B2\nKG271: RES\n" + HOLD + DEFEND)
    mustered("advance")
    mustered.orders("DSU: Pape\nPz10: MOB C2\nKG271: RES\n" + ATTACK + DEFEND)
    mustered("advance")
    return mustered


def order(visitor, command, game=GAME):
    seen = visitor.get(game).text.partition('name="seen" value="')[2][:16]
    sent = {"order": encode(command).decode(), "seen": seen}
    answer = visitor.post(f"{game}/order", sent)
    if agreed := re.search(r'name="_agreed"\s+value="(\w+)"', answer.text):
        answer = visitor.post(f"{game}/order", sent, _agreed=agreed[1])
    return answer


def summary(console, *more):
    return console.json("battle", "C2", *more)["battles"]["C2"]


def marks(visitor, query=""):
    found = re.search(r'data-marks="([^"]*)"', visitor.get(GAME + query).text)
    return json.loads(html.unescape(found[1]))


def test_a_campaign_is_short_until_the_gm_says_otherwise(fighting):
    short = summary(fighting)
    assert (short["size"], short["result"], sum(short["counters"].values()) <= 12) == (
        "short",
        None,
        True,
    )
    fighting("settings", "battle_size=full")
    full = fighting.json("battle")["battles"]["C2"]
    assert (full["size"], full["turns"], set(full["counters"])) == ("full", 8, {"axis", "soviet"})
    assert full["counters"]["axis"] >= 15
    assert "not a size" in fighting.refused("settings", "battle_size=huge")


def test_the_browser_offers_a_new_campaign_the_full_battle_first(site, mustered):
    gm = site("gm")
    assert re.search(r'name="battle_size"[^>]*>\s*<option value="full"', gm.get("new").text)
    gm.post("new", id="second", battle_size="full", file=upload("small.toml", SMALL))
    assert re.search(r"battle_size\W+full", mustered("--campaign", "second", "settings"))


def test_the_computer_settles_it_and_its_losses_are_the_campaigns(fighting):
    told = summary(fighting, "--size", "full", "--by", "computer")
    assert (told["size"], told["way"], told["result"] is None) == ("full", None, False)
    assert "has its result" in fighting.refused("battle", "C2", "--size", "short")
    fighting("advance")
    left = fighting.json("status")["rsus"]["Gd217"]["infantry"]
    assert 0 < told["losses"]["soviet"]["infantry"] == 90 - left
    assert summary(fighting, "--day", 4) == told
    assert "history is whole" in fighting("verify")


def test_a_game_follows_the_gm_until_someone_plays_in_it(site, fighting):
    fighting("settings", "battles=hex")
    fighting("settings", "battle_size=full")
    fighting("field", "C2", "--set", "turns=3")
    assert (summary(fighting)["size"], summary(fighting)["turns"]) == ("full", 3)
    order(site("Guards"), EndTurn())
    assert "stays full" in fighting("settings", "battle_size=short")
    assert "has begun" in fighting.refused("field", "C2", "--set", "turns=5")
    assert summary(fighting)["awaited"] == "axis"
    assert "no longer count" in fighting("battle", "C2", "--size", "full", "--again")
    assert summary(fighting)["awaited"] == "soviet"
    assert site("Guards").get(GAME).status_code == 200


@pytest.mark.parametrize(("size", "turns"), [("full", 8), ("short", 4)])
def test_its_page_its_set_up_and_its_rules_agree(site, fighting, size, turns):
    fighting("unseat", "Di")
    fighting("battle", "C2", "--by", "hex", "--size", size)
    ann = site("Wiking")
    for text in (ann.text(BATTLE), pdf_text(ann.get(f"{BATTLE}/setup.pdf").data)):
        assert (f"{turns} turns" in text, "20 turns" in text) == (True, False)
        assert ("The computer" in text, "obody" in text) == (True, False)
    assert summary(fighting)["turns"] == turns


def test_no_page_or_paper_of_a_side_names_an_enemy_that_it_has_not_seen(site, on_the_map):
    ann, di = site("Wiking"), site("Guards")
    order(di, EndTurn())
    pages = [ann.get(f"{GAME}{path}").text for path in ("", "/replay?turn=1", "/replay?turn=2")]
    papers = [pdf_text(ann.get(f"{GAME}/{name}.pdf").data) for name in ("setup", "turn-1")]
    on_the_map("hex", "--battle", "C2", "form", "axis", "-o", form := on_the_map.folder / "f.txt")
    assert not any("Gd217" in text for text in (*pages, *papers, form.read_text("utf-8")))
    assert "Germania" in pages[0] and "Germania" not in di.get(GAME).text


def test_the_fog_lifts_when_the_campaign_is_over(site, on_the_map):
    order(site("Guards"), EndTurn())
    on_the_map("advance", "--force")
    on_the_map("end", "--why", "A test")
    for whose in ("Wiking", "public"):
        page = site(whose).get(f"{GAME}/replay?turn=1").text
        assert ("Gd217" in page, "Germania" in page) == (True, True)
        assert "End the" not in site(whose).text(GAME)


def test_a_click_picks_a_battalion_and_the_next_one_company(site, on_the_map):
    ann = site("Wiking")
    for player in (site("Guards"), ann):
        order(player, EndTurn())
    units = on_the_map.json("hex", "--battle", "C2", "status")["units"]
    at = units["1/Germania"]["hex"]
    party = json.loads(next(m for m in marks(ann, f"?at={at}") if "order" in m)["order"])["units"]
    again = f"?at={at}&was={at}" + "".join(f"&with={name}" for name in party)
    next_party = json.loads(next(m for m in marks(ann, again) if "order" in m)["order"])["units"]
    assert (len(party) > 1, next_party != party) == (True, True)


def test_a_form_moves_a_battalion_by_its_name(site, on_the_map):
    def send(side, text):
        return on_the_map("hex", "--battle", "C2", "orders", "-", "--side", side, text=text)

    send("soviet", "end turn")
    send("axis", "end turn")
    on_the_map("hex", "--battle", "C2", "form", "axis", "-o", form := on_the_map.folder / "f.txt")
    blank = form.read_text("utf-8")
    assert ("I/Germania" in blank, "shell HEX" in blank, "overrun" in blank) == (True, True, False)
    goal = next(iter(on_the_map.json("hex", "--battle", "C2", "status")["owners"]))
    told = send("axis", f"{blank}\nmove I/Germania to {goal}")
    assert len(set(re.findall(r"(\d+/Germania) leaves", told))) > 1
    assert summary(on_the_map)["awaited"] == "soviet"


def test_each_commander_moves_their_own_division(site, two_divisions):
    game = "days/5/battles/C2/game/hex"
    ann, cy = site("Wiking"), site("Pape")
    for player in (site("Guards"), ann, cy):
        assert order(player, EndTurn(), game).status_code == 200
    goal = next(iter(two_divisions.json("hex", "--battle", "C2", "status")["owners"]))
    assert "moved by Cy" in words(order(ann, Move(("1/Pz10",), goal), game))
    order(ann, EndTurn(), game)
    assert "waits for Cy" in ann.text(game)
    assert "has ended this turn" in words(order(ann, Move(("1/Pz5",), goal), game))
    assert order(cy, Move(("1/Pz10",), goal), game).status_code == 200
    order(cy, EndTurn(), game)
    assert summary(two_divisions)["awaited"] == "soviet"


def test_a_commander_leaves_only_their_own_division_to_the_computer(site, two_divisions):
    game = "days/5/battles/C2/game/hex"
    ann = site("Wiking")
    site("Pape").do(f"{game}/leave")
    for player in (site("Guards"), ann):
        order(player, EndTurn(), game)
    before = two_divisions.json("hex", "--battle", "C2", "status")["units"]
    order(ann, EndTurn(), game)
    after = two_divisions.json("hex", "--battle", "C2", "status")["units"]
    moved = {name.partition("/")[2] for name in after if after[name]["hex"] != before[name]["hex"]}
    assert ("Pz10" in moved, moved & {"Pz5", "Germania"}) == (True, set())
    assert summary(two_divisions)["awaited"] == "soviet"
