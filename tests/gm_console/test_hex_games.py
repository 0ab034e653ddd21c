"""Hex games through the command line and the pages."""

from pathlib import Path

import pytest

from forms.hex_scenario import load_scenario
from gm_console.store.snapshots import encode
from scenarios.europa.commands import EndPhase, EndTurn, Instruct, Move
from scenarios.europa.computer.self_play import play_steps
from tests.console import pdf_text
from tests.web import Site, upload, words

CASES = Path(__file__).parents[1] / "cases" / "europa"
JSON = {"Accept": "application/json"}


@pytest.fixture
def game(console):
    """The invasion turn, with the default deployment."""
    console("hex", "new", "fortress-holland", "--seed", "hex 1")
    console("hex", "seat", "Ann", "--side", "axis")
    console("hex", "seat", "Di", "--side", "allied")
    console("hex", "advance")
    console("hex", "advance")
    return console


@pytest.fixture
def site(game):
    served = Site(game)
    yield served
    served.home.close()


def position(console, *arguments):
    return console.json("hex", "status", *arguments)


def seen(visitor):
    return visitor.get("hex").text.partition('name="seen" value="')[2][:16]


def order(visitor, command, mark=None):
    return visitor.post("hex/order", order=encode(command).decode(), seen=mark or seen(visitor))


def test_the_calculator_and_computer_play_need_no_home(console):
    assert console.json("hex", "try", CASES / "core-odds.toml")["answers"][0]["odds"] == "3:1"
    wrong = (CASES / "core-odds.toml").read_text().replace('"3:1"', '"4:1"')
    assert "was expected" in console.refused("hex", "try", console.file("wrong.toml", wrong))
    played = console.json("hex", "play", "fortress-holland", "--seed", 3)
    assert list(played) == ["turns", "winner", "level", "points", "combats"]
    assert played == console.json("hex", "play", "fortress-holland", "--seed", 3)
    assert not console.home.exists()


@pytest.mark.parametrize(
    ("flags", "level", "divisions"), [((), "hard", True), (("--level", "easy"), "easy", False)]
)
def test_the_computer_plays_at_the_level_that_it_is_seated_at(console, flags, level, divisions):
    """Only the hard level starts with a division in each of the Dutch cities."""
    console("hex", "new", "fortress-holland", "--seed", "hex 1")
    assert f"{level} level" in console("hex", "seat", "--side", "allied", "--computer", *flags)
    assert f"the computer, at the {level} level" in console("hex", "status")
    held = {unit["hex"] for unit in position(console)["units"].values() if "XX" in unit["counter"]}
    assert (held >= {"0621", "0622", "0623", "0724", "0822"}) == divisions


def test_the_gm_changes_the_computers_level_in_the_browser(game, site):
    for level in ("easy", "hard"):
        site("gm").do("hex/table/seat", seat="allied", who="computer", level=level)
        assert f"the computer, at the {level} level" in site("gm").text("hex/table")
    assert "with --computer" in game.run("hex", "seat", "--side", "axis", "--level", "easy").output


def test_a_whole_game_by_order_forms_ends_as_the_computers_did(console):
    forms, day = {}, 1
    for _, command, outcome in play_steps(load_scenario("fortress-holland"), 1):
        forms.setdefault(day, []).append(str(command))
        day = outcome.state.day
    console("hex", "new", "fortress-holland", "--seed", "hex 1")
    for lines in forms.values():
        console("hex", "orders", "-", text="\n".join(lines))
    assert position(console)["verdict"]["net"] == outcome.state.verdict.net
    assert "history is whole" in console("verify")
    console("hex", "reports", "-o", console.folder)
    assert "Fortress Holland" in pdf_text((console.folder / "public/setup.pdf").read_bytes())
    assert "match their keys" in console("verify", console.folder / "axis/dice.json")


def test_an_illegal_or_stale_form_changes_nothing(game):
    before = position(game)
    message = game.refused("hex", "orders", "-", text="move de207 to 1018\nmove 9pz to 0623")
    assert ("line 2" in message, "(E" in message) == (True, True)
    game("hex", "form", "-o", game.folder / "turn.txt")
    stale = (game.folder / "turn.txt").read_text(encoding="utf-8") + "\nend turn\n"
    game("hex", "orders", "-", "--check", text=stale)
    assert position(game) == before
    game("hex", "advance")
    game("hex", "advance")
    assert "is for turn 3" in game.refused("hex", "orders", "-", text=stale)


def test_undo_keeps_standing_instructions_and_redo_rolls_the_same(game):
    game("hex", "advance", "--computer")
    played, step = position(game), len(game.json("log")["steps"])
    game("hex", "orders", "-", "--side", "allied", text="instruct losses: ask")
    assert "are known by now" in game("hex", "undo", "--to", 5, "--why", "A test")
    assert (position(game)["day"], position(game)["instructions"]["allied"]["losses"]) == (3, "ask")
    game("hex", "undo", "--to", step, "--why", "And back")
    assert position(game)["units"] == played["units"]


def test_a_move_is_taken_back_until_something_is_final(site, game):
    ann, di, start = site("axis"), site("allied"), position(game)
    if start["phase"] == "initial":
        order(ann, EndPhase())
    before = position(game)["units"]
    assert order(ann, Move(("de207",), "1018")).status_code == 200
    order(di, Instruct("losses", "ask"))
    assert di.post("hex/take-back", seen=seen(di)).status_code == 422
    ann.do("hex/take-back", seen=seen(ann))
    assert position(game)["units"] == before
    assert position(game)["instructions"]["allied"]["losses"] == "ask"
    order(ann, EndTurn())
    assert ann.post("hex/take-back", seen=seen(ann)).status_code == 422


def test_a_side_learns_nothing_of_the_others_instructions_and_cannot_move_for_it(site, game):
    ann, di = site("axis"), site("allied")
    before = seen(ann), words(ann.get("hex")), position(game, "--as", "axis")
    order(di, Instruct("losses", "ask"))
    assert (seen(ann), words(ann.get("hex")), position(game, "--as", "axis")) == before
    assert order(di, Move(("de207",), "1018")).status_code == 422
    assert (
        di.post("hex/order", order='{"do": "endturn"}', seen=seen(di), side="axis").status_code
        == 403
    )
    assert site("public").post("hex/order", order='{"do": "endturn"}').status_code == 403
    assert di.post("hex/table/go-on", step=6).status_code == 403


def test_a_double_click_acts_once(site, game):
    ann = site("axis")
    mark = seen(ann)
    assert [order(ann, EndPhase(), mark).status_code for _ in range(2)] == [200, 409]


def test_a_turn_sent_as_a_form_is_replayed_order_by_order(site, game):
    site("axis").do("hex/papers", file=upload("turn.txt", "move de207 to 1018\nmove de227 to 1017"))
    di = site("allied")
    frames = [
        di.client.get(f"{di.root}hex/replay?moment={n}", headers=JSON).json for n in (0, 1, 2)
    ]
    assert ("207th" in frames[1]["panel"], "227th" in frames[2]["panel"]) == (True, True)
    assert len({frame["pieces"] for frame in frames}) == 3
    drawn = JSON | {"Drawn-Position": frames[1]["position"]}
    again = [di.client.get(f"{di.root}hex/replay?moment={n}", headers=drawn).json for n in (1, 2)]
    assert [frame["pieces"] for frame in again] == [None, frames[2]["pieces"]]


def test_the_computer_answers_a_human_and_the_clock_passes_for_the_late(site, game):
    gm = site("gm")
    gm.do("hex/table/seat", seat="allied", who="computer")
    settings = {"set:order_days": 1, "set:hour": "00:00", "go_on_at_deadline": "yes"}
    gm.do("clock/settings", settings, boxes="go_on_at_deadline")
    site.run_for(hours=11)
    assert (position(game)["day"], "your go is due soon" in gm.text("outbox")) == (3, True)
    site.run_for(hours=1)
    assert (position(game)["day"], position(game)["awaited"]) == (5, "axis")


def test_a_game_is_made_in_the_browser_with_charts_of_ones_own(site):
    gm = site("gm")
    refused = gm.post(
        "new/hex", title="fortress-holland", id="own", file=upload("charts.toml", "[combta]")
    )
    assert "charts.toml, line 1" in refused.text
    assert "Allied set-up" in gm.do("new/hex", title="fortress-holland", id="own")
    assert "3:1" in gm.do("calculator", text=(CASES / "core-odds.toml").read_text())
