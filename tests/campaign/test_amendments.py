import pytest

from campaign.amendments import Change, amend
from campaign.day import advance
from campaign.inputs import Inbox
from campaign.kernel.dice import Dice
from campaign.kernel.refusal import Refusal
from campaign.orders import Draft, Line
from campaign.units import Strength
from tests.positions import FOOT, campaign_of, dsu, position

CAMPAIGN = campaign_of(
    position(["A A S S"], dsu("Blue", "axis", "B1", FOOT, FOOT), dsu("Red", "soviet", "C1"))
)
ORDERS = advance(CAMPAIGN.setting, CAMPAIGN.opening, Dice(b"")).state


def amended(*changes, state=ORDERS):
    return amend(CAMPAIGN.setting, state, [Change.parse(c) for c in changes], "Because")


def in_battle():
    inbox = Inbox(CAMPAIGN.setting, ORDERS)
    inbox.give_orders(Draft("Blue", (Line("Blue1", "MOB", ("C1",)), Line("Blue2", "RES"))))
    return advance(CAMPAIGN.setting, inbox.state, Dice(b"")).state


def test_numbers_changes_and_full_strengths():
    first, second = (
        amended("blue1.infantry=-10", "Blue2.guns=4/6", "Blue2.morale=3").state.dsus["Blue"].rsus
    )
    assert (first.now, second.now.guns, second.full.guns) == (Strength(90), 4, 6)
    assert second.base_morale == 3


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("Blue.sector=D1", "amend D1.owner=axis too"),
        ("C1.owner=axis", "Red would stand in the enemy's C1"),
        ("Blue1.infantry=101", "write 101/101"),
        ("Blue1.infantry=-101", "whole number from 0"),
        ("Blue1.fatige=1", "Did you mean fatigue?"),
        ("Bleu.sector=A1", "Did you mean Blue?"),
        ("Blue", "is not a change"),
    ],
)
def test_an_impossible_amendment_is_refused(change, words):
    with pytest.raises(Refusal, match=words):
        amended(change)


def test_a_dsu_can_be_eliminated_and_brought_back():
    gone = amended("Red1.infantry=0").state
    assert gone.dsus["Red"].sector == "eliminated"
    with pytest.raises(Refusal, match="in one amendment"):
        amended("Red.sector=D1", state=gone)
    back = amended("Red.sector=D1", "Red1.infantry=50", state=gone).state.dsus["Red"]
    assert (back.sector, back.fell, back.rsus[0].destroyed) == ("D1", 0, False)


@pytest.mark.parametrize(
    ("changes", "readers"),
    [
        (["Blue1.fatigue=2", "D1.owner=axis"], ["axis"]),
        (["Blue1.fatigue=2", "Red1.fatigue=2"], []),
        (["D1.owner=axis"], ["axis", "soviet"]),
    ],
)
def test_the_reason_goes_only_to_the_side_concerned(changes, readers):
    (reason,) = [event for event in amended(*changes).events if "Because" in event.text]
    assert [who for who in ("axis", "soviet", "public") if reason.shown_to(who)] == readers


def test_an_open_battle_takes_new_strengths_but_no_new_dsus():
    battle = amended("Blue1.infantry=40", state=in_battle()).state.battles["C1"]
    assert battle.forces[0].fighters[0].strength == Strength(40)
    with pytest.raises(Refusal, match="who fights the open battle at C1"):
        amended("Red.sector=D1", state=in_battle())
