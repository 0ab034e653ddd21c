"""The OAC (Bo) hands over Wiking's (Ann) battle at C2. Cy commands Pape, which has none."""

from random import Random

import pytest

from tests.console import ATTACK, DEFEND
from tests.pictures import picture
from tests.tabs import Tab
from tests.web import words

BATTLE = "days/4/battles/C2"


@pytest.fixture
def ready(site, opened):
    opened("seat", "Cy", "--dsu", "Pape")
    opened("roster", opened.file("roster.csv", "Player,Side\nRay,axis\n"))
    opened.orders(ATTACK + DEFEND)
    opened("advance", "--force")
    return opened


def hand(visitor, player, dsu="Wiking", **more):
    return visitor.post("battles/hand", {"for": dsu}, day=4, sector="C2", player=player, **more)


def offer_of(visitor):
    return visitor.get().text.partition('name="offer" value="')[2].partition('"')[0]


def records(console):
    return [(p["name"], p["last_day"], p["idle_days"]) for p in console.json("idle")["players"]]


def test_a_willing_player_gets_the_battle_and_its_points(site, ready):
    cy = site("Pape")
    assert "may hand you any battle" in cy.do("willing", willing="yes")
    assert "Cy stands in for Wiking at C2" in words(hand(site("axis"), "cy"))
    assert ("Your battle" in cy.text(), "Your battle" in site("Wiking").text()) == (True, False)
    cy.do(f"{BATTLE}/report", {"loss:Pz5:armour": 2}, outcome="draw")
    assert "has been played" in words(hand(site("axis"), "Bo"))
    site("Guards").do(f"{BATTLE}/report", {"loss:Gd217:infantry": 2}, outcome="draw")
    assert ready.points() == {"Ann": 0, "Bo": 0, "Cy": 20, "Di": 20}
    assert "history is whole" in ready("verify")


def test_anyone_else_is_asked_first(site, ready):
    bo, cy = site("axis"), site("Pape")
    assert "Cy is asked" in words(hand(bo, "Cy"))
    assert ("yet to answer: Cy" in bo.text(), "Your battle" in cy.text()) == (True, False)
    assert site("Guards").post("offers", offer=offer_of(cy), accept="yes").status_code == 404
    cy.do("offers", offer=offer_of(cy))
    assert "Cy will not play Wiking" in site("gm").text("outbox")
    hand(bo, "Cy")
    assert "Your battle" in cy.do("offers", offer=offer_of(cy), accept="yes")
    assert "Wiking has no stand-in" in words(hand(bo, "Ann"))
    assert "Your battle" in site("Wiking").text()


def test_a_battle_can_be_offered_again_once_it_has_a_stand_in(site, ready):
    bo, cy = site("axis"), site("Pape")
    hand(bo, "Bo")
    site.run_for(minutes=1)
    hand(bo, "Cy")
    assert "Cy stands in" in cy.do("offers", offer=offer_of(cy), accept="yes")


def test_a_reserve_needs_the_gms_approval_for_that_side(site, ready):
    bo = site("axis")
    assert ("Ray" in bo.text(), hand(bo, "Ray").status_code) == (False, 422)
    ready("idle", "--approve", "Ray=soviet")
    assert ("Ray" in bo.text(), hand(bo, "Ray").status_code) == (False, 422)
    site("gm").do("seats/approve", {"for": "axis"}, name="Ray")
    assert "Ray stands in" in words(hand(bo, "Ray"))
    assert "Germania" in site("Ray").text(BATTLE)
    assert "cannot play on both" in ready.refused("idle", "--approve", "Ray=soviet")
    ready("result", "C2", "minor victory")
    assert (ready.points()["Ray"], ready.points()["Ann"]) == (25, 0)


def test_an_offer_lapses_once_the_battle_has_been_played(site, ready):
    hand(site("axis"), "Cy")
    cy = site("Pape")
    offer = offer_of(cy)
    site("Wiking").do(f"{BATTLE}/report", {"loss:Pz5:armour": 2}, outcome="draw")
    assert "no longer open" in words(cy.post("offers", offer=offer, accept="yes"))


def test_a_reserve_who_plays_for_the_enemy_is_not_to_be_had(site, ready):
    ready("idle", "--approve", "Ray=axis")
    ready("result", "C2", "--stand-in", "Guards=Ray")
    answer = words(hand(site("axis"), "Ray"))
    assert ("nor is its approved reserve" in answer, "Ray holds" in answer) == (True, False)


def test_approval_goes_with_the_reserve_and_not_with_the_name(site, ready):
    ready("idle", "--approve", "Ray=axis")
    site("gm").do("seats/drop", name="Ray")
    site("sign_up").do("sign-up", name="Ray", side="axis")
    assert hand(site("axis"), "Ray").status_code == 422


def test_an_oac_cannot_reach_the_other_side(site, ready):
    ready("idle", "--willing", "Di")
    bo = site("axis")
    assert hand(bo, "Di").status_code == hand(bo, "Bo", "Guards").status_code == 422
    assert "willing" not in bo.text().partition("Longest without")[2].partition("Hand a")[0]


def test_the_longest_without_a_battle_come_first(site, ready):
    assert [name for name, _, _ in records(ready)] == ["Bo", "Cy", "Ann", "Di"]
    assert "Ann Axis Wiking playing at C2" in site("gm").text()
    ready("result", "C2", "draw")
    ready("advance")
    assert records(ready) == [("Bo", None, 2), ("Cy", None, 2), ("Ann", 4, 1), ("Di", 4, 1)]
    assert "Cy Pape none in 2 days ask first Ann Wiking day 4, 1 day ago" in site("axis").text()
    ready("undo", "--why", "A test")
    ready("result", "C2", "draw", "--unplayed")
    assert {last for _, last, _ in records(ready)} == {None}


@pytest.mark.parametrize("seed", range(2))
def test_the_enemys_arrangements_change_nothing_that_a_side_sees(site, ready, seed):
    """Until a stand-in plays, and so must be reached, all of it is the Axis side's secret."""
    ready("map", ready.file("map.png", picture(size=(400, 200))))
    gm, bo, cy, chance = site("gm"), site("axis"), site("Pape"), Random(seed)
    ready("seat", "Flo", "--side", "soviet")
    watchers = [site(whose) for whose in ("soviet", "Guards", "public")]
    deeds = [
        lambda: site("Wiking").do("willing", willing=chance.choice(["yes", ""])),
        lambda: gm.do("seats/approve", {"for": chance.choice(["axis", ""])}, name="Ray"),
        lambda: hand(bo, "Cy"),
        lambda: cy.post("offers", offer=offer_of(cy)),
        lambda: ready("amend", f"Pz10.fatigue={chance.randint(1, 9)}", "--why", "A secret"),
    ]

    def seen():
        pages = [words(each.get(path)) for each in watchers for path in ("", BATTLE)]
        return pages, [each.get("map/picture.jpg").data for each in watchers]

    before, own = seen(), {bo.text()}
    for deed in chance.sample(deeds, len(deeds)):
        deed()
        own.add(bo.text())
        assert seen() == before
    assert len(own) > 1


def test_the_commander_is_told_and_the_stand_ins_old_tab_replaces_nothing(site, ready):
    ready("idle", "--willing", "Cy")
    ready("battle", "C2", "--hand", "Wiking=Cy")
    assert "Cy stands in for you in the battle at C2" in site("Wiking").text()
    one, other = Tab(site("Pape"), BATTLE), Tab(site("Pape"), BATTLE)
    label = next(b["text"].strip() for b in one.buttons if "/report" in b["form"][0])
    assert one.press(label, {"loss:Pz5:armour": "7"}, outcome="draw").status == 200
    again = other.press(label, {"loss:Pz5:armour": "1"}, outcome="draw")
    assert "Cy sent a report for C2" in again.text
    assert "Pz5 lost 7 armour" in site("Wiking").text(BATTLE)


def test_a_lapsed_offer_stays_lapsed_when_the_battle_goes_back(site, ready):
    bo, cy = site("axis"), site("Pape")
    for player in ("Cy", "Bo", "Ann"):
        hand(bo, player)
        site.run_for(minutes=1)
    assert not offer_of(cy)
    hand(bo, "Cy")
    assert offer_of(cy)


@pytest.mark.parametrize(
    "leaving", ["seat Ed --dsu=Pape", "seat --computer --dsu=Pape", "unseat Cy"]
)
def test_a_stand_in_who_leaves_the_campaign_leaves_the_battle(site, ready, leaving):
    hand(site("axis"), "Cy")
    site("Pape").do("offers", offer=offer_of(site("Pape")), accept="yes")
    assert "Cy no longer stands in for Wiking at C2" in ready(*leaving.split())
    assert "Your battle" in site("Wiking").text()
    assert "You play Wiking at C2 yourself" in site("gm").text("outbox")


def test_a_stand_in_who_keeps_a_seat_keeps_the_battle(site, ready):
    ready("seat", "Bo", "--dsu=Pape")
    hand(site("axis"), "Bo")
    ready("unseat", "Pape")
    assert "Your battle" in site("axis").text()


def test_an_undone_battle_comes_back_without_the_stand_in_who_has_left(site, ready):
    hand(site("axis"), "Bo")
    ready("undo", "--why", "A test")
    assert "Bo no longer stands in" in ready("unseat", "Bo")
    ready("advance", "--force")
    assert "Your battle" in site("Wiking").text()


def test_a_stand_in_who_leaves_after_the_result_keeps_the_points(site, ready):
    hand(site("axis"), "Bo")
    ready("result", "C2", "draw")
    assert "no longer stands in" not in ready("unseat", "Bo")
    assert ready.points()["Bo"] == 20


def test_a_stand_in_whose_division_is_called_off_leaves_the_battle(site, ready):
    brigade = "--reinforce", "Brig", "--sector", "A1", "--regiment", "Pz9: like=Pz5"
    ready("revise", *brigade, "--why", "A test")
    ready("seat", "Eve", "--dsu", "Brig")
    ready("result", "C2", "--stand-in", "Wiking=Eve")
    assert "Eve no longer stands in for Wiking" in ready("undo", "--why", "A test")
    assert "Your battle" in site("Wiking").text()
