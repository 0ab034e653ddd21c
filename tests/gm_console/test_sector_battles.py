"""The three ways to settle a battle. Wiking (Ann) attacks Guards (Di) at C2."""

import pytest

from gm_console.desk import computer_work
from gm_console.desk.sector_battles import settle
from gm_console.store.snapshots import encode
from scenarios.europa.commands import EndTurn
from tests.console import ATTACK, DEFEND, pdf_text
from tests.tabs import Tab

BATTLE = "days/4/battles/C2"
GAME = f"{BATTLE}/game/hex"
AXIS_SECRETS, SOVIET_SECRETS = ("Germania", "Pz5"), ("Gd217", "Gd230")


@pytest.fixture
def on_the_map(site, fighting):
    fighting("battle", "C2", "--by", "hex")
    return fighting


def end_turn(visitor):
    seen = visitor.get(GAME).text.partition('name="seen" value="')[2][:16]
    return visitor.post(f"{GAME}/order", order=encode(EndTurn()).decode(), seen=seen)


def test_the_computer_settles_it_at_once_and_nobody_is_paid(site, fighting):
    told = fighting("battle", "C2", "--by", "computer")
    assert ("Computer players fought it" in told, "Germania lost" in told) == (True, True)
    for whose, own, enemy in (
        ("Wiking", "Germania", SOVIET_SECRETS),
        ("Guards", "Gd217", AXIS_SECRETS),
    ):
        page = site(whose).text(BATTLE)
        assert (f"{own} lost" in page, any(word in page for word in enemy)) == (True, False)
        assert site(whose).get(GAME).status_code == 404
    assert "Replay" in site("gm").text(f"{GAME}/replay?turn=3")
    fighting("advance")
    assert set(fighting.points().values()) == {0}
    assert fighting.json("status")["rsus"]["Gd217"]["infantry"] < 90


def test_the_campaigns_way_holds_for_new_battles_and_an_undo_changes_no_result(opened):
    opened("settings", "battles=computer")
    opened.orders(ATTACK + DEFEND)
    assert "for the Axis attack" in opened("advance")
    first = opened("battle", "C2")
    opened("undo", "--why", "A test")
    opened("advance")
    assert opened("battle", "C2") == first
    assert "has its result" in opened.refused("battle", "C2", "--by", "hex")
    assert "not a way" in opened.refused("settings", "battles=dice")


def test_its_players_fight_it_and_are_paid(site, on_the_map):
    ann, di = site("Wiking"), site("Guards")
    assert ("It is your go" in di.text(), "The Soviet side is to play" in ann.text()) == (
        True,
        True,
    )
    assert end_turn(ann).status_code == 422
    for player in [di, ann] + [ann, di] * 4:
        assert end_turn(player).status_code == 200
    assert "It was fought as a hex game" in ann.text(BATTLE)
    assert end_turn(ann).status_code == 409
    assert on_the_map.points() == {"Ann": 15, "Di": 25, "Bo": 0}
    assert "No roll could be checked" in ann.text(f"{BATTLE}/game/dice")
    assert "history is whole" in on_the_map("verify")


def test_only_a_side_that_played_is_paid(site, on_the_map):
    ann = site("Wiking")
    site("Guards").do(f"{GAME}/leave")
    for _ in range(5):
        end_turn(ann)
    assert (on_the_map.points()["Ann"] > 0, on_the_map.points()["Di"]) == (True, 0)


def test_it_is_played_by_form_too(on_the_map):
    assert "Soviet" in on_the_map("hex", "--battle", "c2", "status")
    on_the_map("hex", "--battle", "C2", "form", "soviet", "-o", on_the_map.folder / "turn.txt")
    on_the_map("hex", "--battle", "C2", "orders", "-", "--side", "soviet", text="end turn")
    assert "Axis side is to play" in on_the_map("battle", "C2")
    on_the_map("hex", "--battle", "C2", "reports", "-o", on_the_map.folder / "out")
    assert "Tata" in pdf_text((on_the_map.folder / "out/public/setup.pdf").read_bytes())
    assert "no hex game yet" in on_the_map.refused("hex", "status")


def test_the_map_is_for_those_who_fight_until_the_campaign_is_over(site, on_the_map):
    on_the_map("seat", "Cy", "--dsu", "Pape")
    outsiders = [site(whose) for whose in ("Pape", "axis", "public", "sign_up")]
    pages = (GAME, f"{GAME}/replay", f"{GAME}/setup.pdf", f"{GAME}/turn-1.pdf")
    assert {visitor.get(page).status_code for visitor in outsiders for page in pages} == {404}
    client = site.app.test_client()
    with site.home.reading() as session:
        slug = session.connection().exec_driver_sql("SELECT max(slug) FROM game").scalar()
    assert ("~" in slug, slug in client.get("/").text) == (True, False)
    assert client.get(f"/c/{slug}/public/hex").status_code == 404
    ann = site("Wiking")
    on_the_map("seat", "Eve", "--dsu", "Wiking")
    assert (ann.get(GAME).status_code, site("Wiking").get(GAME).status_code) == (403, 200)
    on_the_map("advance", "--force")
    on_the_map("end", "--why", "A test")
    assert site("public").get(GAME).status_code == 200


def test_a_stand_in_fights_it_and_an_empty_side_falls_to_the_computer(site, on_the_map):
    on_the_map("result", "C2", "--stand-in", "Wiking=Ray")
    on_the_map("unseat", "Di")
    assert site("Wiking").get(GAME).status_code == 404
    for _ in range(5):
        assert end_turn(site("Ray")).status_code == 200
    assert on_the_map.points()["Ray"] > 0


def test_a_result_from_the_gm_closes_the_game(site, on_the_map):
    on_the_map("result", "C2", "draw")
    assert end_turn(site("Guards")).status_code == 409


@pytest.mark.parametrize("way", ["reported", "hex"])
def test_at_its_deadline_the_computer_can_finish_it(site, fighting, way):
    fighting("settings", "computer_at_deadline=yes", "go_on_at_deadline=yes")
    fighting("battle", "C2", "--by", way)
    site("gm").do(f"{BATTLE}/deadline", when="2027-03-26 14:00", step=3)
    site.run_for(hours=3)
    assert fighting.json("status")["day"] == 5
    assert "Computer players fought it" in fighting("battle", "C2", "--day", 4)


def test_work_that_a_crash_left_is_done_by_the_clock(site, fighting, monkeypatch):
    with monkeypatch.context() as crashed:
        crashed.setattr(computer_work, "run_computer_work", lambda home, slug: None)
        fighting("battle", "C2", "--by", "computer")
    assert "to be settled at once" in fighting("battle")
    site.run_for(minutes=1)
    assert "for the Axis attack" in fighting("battle")


def test_a_result_entered_while_the_computer_thinks_stands(fighting, monkeypatch):
    make = settle.scenario_for

    def meanwhile(*parts):
        monkeypatch.undo()
        fighting("result", "C2", "major loss")
        return make(*parts)

    monkeypatch.setattr(settle, "scenario_for", meanwhile)
    assert "a major loss" in fighting("battle", "C2", "--by", "computer")


def test_the_gm_may_change_the_figures(site, fighting):
    file = fighting.folder / "conversion.toml"
    fighting("battle", "-o", file)
    assert "line 1" in fighting.refused("battle", "--conversion", fighting.file("bad.toml", "[x]"))
    fighting("battle", "--conversion", fighting.file("own.toml", '[battle]\nday = ["Noon"]\n'))
    fighting("battle", "C2", "--by", "hex")
    fighting("hex", "--battle", "C2", "advance")
    assert "Noon, Axis turn" in fighting("hex", "--battle", "C2", "advance")
    assert b"Noon" in site("gm").get("battles/conversion.toml").data


def test_the_set_up_of_a_battle_that_the_computer_settled_names_no_player(fighting):
    fighting("battle", "C2", "--by", "computer")
    fighting("advance")
    fighting("reports", "--day", 4, "-o", out := fighting.folder / "out")
    paper = pdf_text((out / "gm" / "day-04-setup-C2.pdf").read_bytes())
    assert ("The computer settles it" in paper, "Ann" in paper) == (True, False)


def test_a_short_battle_has_a_guide_and_warns_before_it_is_left(site, on_the_map):
    tab = Tab(site("Guards"), GAME)
    assert "Your counters stand in their zones" in tab.text
    assert (
        "only if a person did more than set up" in tab.press("Leave the rest to the computer").text
    )
