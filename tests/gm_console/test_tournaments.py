"""The organiser's tournament, by command and in the browser."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from gm_console.desk.tournament.pairing import Player, pair_players
from tests.console import pdf_text
from tests.web import Site, Visitor, upload

FIVE = ("Ann", "Bo", "Cy", "Di", "Ed")


@pytest.fixture
def cup(console):
    console("tournament", "new", "Winter Cup", "--seed", "tests")
    console("tournament", "enter", *FIVE)
    return console


def points(console, *more):
    ladder = console.json("tournament", "ladder", *more)
    return {row["player"]: row["points"] for row in ladder["players"]}


def last_round(console):
    return console.json("tournament", "status")["rounds"][-1]["matches"]


def decide_all(console, decision="axis minor victory"):
    for match in last_round(console):
        if match["game"]:
            console("tournament", "decide", match["game"], decision, "--why", "A test")


def test_a_round_robin_has_no_repeat_and_one_bye_each(cup, database):
    for _ in FIVE:
        cup("tournament", "pair", "training", "--start")
        decide_all(cup)
    matches = [m for sheet in cup.json("tournament", "status")["rounds"] for m in sheet["matches"]]
    pairs = sorted(tuple(sorted((m["axis"], m["allied"]))) for m in matches if m["allied"])
    assert pairs == list(combinations(FIVE, 2))
    assert sorted(m["axis"] for m in matches if not m["allied"]) == list(FIVE)
    assert set(Counter(m["axis"] for m in matches if m["allied"]).values()) <= {1, 2, 3}
    assert sum(points(cup).values()) == 10 * (25 + 15) + 5 * 25
    assert "all of them have met" in cup.refused("tournament", "pair", "training")
    assert "a repeat" in cup("tournament", "pair", "training", "--allow-repeats")


@pytest.mark.parametrize("size", [6, 9, 30])
def test_swiss_rounds_alternate_sides_and_never_repeat(size):
    chance = Random(size)
    field = {f"P{n}": Player(f"P{n}") for n in range(size)}
    for number in range(3 if size < 10 else 6):
        for axis, allied in pair_players(field.values(), str(number)):
            if allied is None:
                assert not axis.byes
                field[axis.name] = replace(axis, byes=1, score=axis.score + 25)
                continue
            assert allied.name not in axis.met
            won = chance.choice((10, 15, 20, 25, 30))
            for one, other, side, gain in ((axis, allied, 1, won), (allied, axis, -1, 40 - won)):
                met, sides = one.met | {other.name}, (*one.sides, side)
                field[one.name] = replace(one, score=one.score + gain, met=met, sides=sides)
    assert all(abs(sum(player.sides)) <= 2 for player in field.values())
    assert all(abs(sum(p.sides[n : n + 3])) < 3 for p in field.values() for n in range(4))


def test_a_game_that_is_played_out_pays_by_the_table_which_can_be_changed(cup):
    cup("tournament", "pair", "training", "--option", "commandos", "--start")
    match = last_round(cup)[0]
    game = ("--campaign", match["game"])
    while not (verdict := cup.json(*game, "hex", "status")["verdict"]):
        cup(*game, "hex", "advance")
    assert verdict["level"] == "Axis victory"
    assert [points(cup)[match[side]] for side in ("axis", "allied")] == [25, 15]
    cup("tournament", "ladder", "-o", cup.folder / "first.csv")
    cup("tournament", "scoring", "--level", "axis victory=major", "--points", "major loss=5")
    assert points(cup, "--since", 1) == {match["axis"]: 5, match["allied"]: -10}
    assert "history is whole" in cup(*game, "verify")
    cup(*game, "hex", "undo", "--why", "A test")
    assert points(cup)[match["axis"]] == 0


def test_a_draft_is_changed_by_hand_and_must_still_fit_its_players(cup):
    cup("tournament", "pair", "training")
    first, _, bye = last_round(cup)
    cup("tournament", "swap", first["axis"], bye["axis"])
    assert (last_round(cup)[0]["axis"], last_round(cup)[2]["axis"]) == (bye["axis"], first["axis"])
    assert "rounds" not in cup.json("tournament", "ladder")
    cup("tournament", "withdraw", "ed")
    assert "Pair it again" in cup.refused("tournament", "start")
    cup("tournament", "pair", "training", "--start")
    assert "Still being played" in cup.refused("tournament", "pair", "training")
    assert len(last_round(cup)) == 2


def test_a_forfeit_pays_the_winner_alone_and_a_bye_follows_its_value(cup):
    cup("tournament", "pair", "training", "--start")
    match, _, bye = last_round(cup)
    cup("tournament", "decide", match["game"], "axis forfeits", "--why", "No orders for a month")
    cup("tournament", "scoring", "--points", "bye=20")
    found = points(cup)
    assert [found[name] for name in (match["axis"], match["allied"], bye["axis"])] == [0, 25, 20]
    cup("tournament", "ladder", "-o", cup.folder / "ladder.pdf")
    assert "No orders for a month" in pdf_text((cup.folder / "ladder.pdf").read_bytes())


def test_a_campaign_and_a_round_make_one_line_under_two_spellings(fighting, database):
    fighting("result", "C2", "major victory")
    fighting("advance")
    fighting("tournament", "new", "Cup")
    fighting("tournament", "add", "small")
    fighting("tournament", "enter", "Anne", "Bo")
    fighting("tournament", "pair", "training", "--start")
    decide_all(fighting, "draw")
    assert points(fighting) == {"Ann": 30, "Anne": 20, "Bo": 20, "Di": 10}
    fighting("tournament", "merge", "anne", "Ann")
    fighting("tournament", "adjust", "Anne", -5, "--why", "Late twice")
    assert points(fighting) == {"Ann": 45, "Bo": 20, "Di": 10}
    assert "one person already" in fighting.refused("tournament", "merge", "Ann", "Anne")
    assert "history is whole" in fighting("--campaign", "small", "verify")
    fighting("tournament", "part", "Anne")
    fighting("tournament", "remove", "small")
    assert points(fighting) == {"Anne": 15, "Bo": 20}


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (("adjust", "Anm", 5, "--why", "x"), "Did you mean Ann?"),
        (("adjust", "Ann", 5, "--why", " "), "needs its reason"),
        (("scoring", "--points", "draw=lots"), "not a whole number"),
        (("add", "nothing"), "no campaign or hex game"),
        (("start",), "Pair one first"),
        (("new", "winter cup"), "already a tournament"),
    ],
)
def test_slips_are_named(cup, command, words):
    assert words in cup.refused("tournament", *command)


def test_in_the_browser(console):
    console("tournament", "new", "First")
    site = Site(console)
    organiser = Visitor(site.app, console.json("tournament", "links")["organiser"])
    organiser.do("tournaments", name="<b>Cup</b>")
    here = "tournaments/b-cup-b"
    organiser.do(f"{here}/players", file=upload("players.csv", "Player,Handle\nAnn,=a\nBo,\n"))
    assert "not yet started" in organiser.do(f"{here}/pair", title="training", option="werewolf")
    assert "Round 1" not in site.app.test_client().get("/t/b-cup-b").text
    organiser.do(f"{here}/settings", order_days=3)
    assert "need their links from you" in organiser.do(f"{here}/start")
    (table,) = console.json("tournament", "--tournament", "b-cup-b", "links")["games"]
    assert "Due " in Visitor(site.app, table["seats"]["Ann"]).text("hex")
    organiser.do(f"{here}/decide", game=table["game"], decision="draw", why="Agreed")
    key = "level:Training: the road to Kronburg: Draw"
    organiser.do(f"{here}/scoring", {"points:draw": 18, key: "Allied minor victory"})
    organiser.do(f"{here}/adjust", player="Bo", points="-3", why="Late")
    assert "Export 1" in organiser.do(f"{here}/export")
    assert b"'=a,Ann,18" in organiser.get("ladder/export-1.csv").data
    public = site.app.test_client().get("/t/b-cup-b").text
    assert "Agreed" in public and "<b>Cup" not in public and "/l/" not in public
    site.home.close()
