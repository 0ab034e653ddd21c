from pathlib import Path

import pytest

from campaign.kernel.refusal import Refusal
from forms.cases import read_case
from gm_console.cases import try_case
from tests.positions import FOOT, days_of, dsu, play, position

CASES = sorted((Path(__file__).parents[1] / "cases" / "konrad").glob("*.toml"))
FRONT = position(
    ["A S S", "A S S"], dsu("Blue", "axis", "A1"), dsu("Red", "soviet", "B1", FOOT, FOOT)
)
ATTACK = "DSU: Blue; Blue1: MOB B1"


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_case(path):
    case = read_case(path.read_bytes(), path.name)
    assert any(day.expect for day in case.plays)
    assert [failure for day in try_case(case) for failure in day.failures] == []


def test_a_failed_expectation_names_its_key_and_both_values():
    (day,) = days_of(FRONT + play(more='expect.dsus.Blue.sector = "B1"\nexpect.wether = 1'))
    assert day.failures == (
        'expect.dsus.Blue.sector: expected "B1", but it is "A1"',
        "expect.wether: the record has no such key. Did you mean weather?",
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (play(more='results.C1 = { result = "draw" }'), "C1, which had no battle"),
        (play(ATTACK, "results.B1.losses.Blue1 = { infantry = 101 }"), "cannot lose 101"),
        (play(ATTACK, "results.B1.losses.Red2 = { infantry = 1 }"), "Red2 did not fight"),
        (play(ATTACK, 'results.B1.result = "triumph"'), "is not a result"),
        (play("DSU: Green; Green1: RES"), "Green"),
        (play(more="air = { Bleu = 1 }"), "Did you mean Blue?"),
        (play(more='seats = { Blue = "Ann", soviet = "ANN" }'), "cannot play on both"),
        (play(dice="weather = 11"), "cannot be 11"),
        (play() * 10, "ended on day 12"),
        (play(ATTACK + "; DSU: Red; Red1: MOB A1; Red2: RES"), "can never break"),
        (
            dsu("Ring", "soviet", "C1", more="dormant = true") + play(more="seats.Ring = 'A'"),
            "K1.6",
        ),
    ],
)
def test_an_impossible_case_is_an_error(text, words):
    with pytest.raises(Refusal) as refusal:
        days_of(FRONT + text)
    assert words in str(refusal.value)
    assert "case.toml, line" in str(refusal.value)
