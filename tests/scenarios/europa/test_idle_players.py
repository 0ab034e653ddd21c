"""Giving up loses. The benchmarks play every idler on many seeds."""

import pytest

from tests.scenarios.europa.idle_players import IDLERS, play_against
from tests.scenarios.europa.sandbox import title

BY_NAME = {idler.name: idler for idler in IDLERS}


def test_hiding_the_dutch_army_loses_decisively():
    idler = BY_NAME["hides where the Axis may not attack"]
    state = play_against(idler, title(idler.title), 1)
    assert sum(unit.hex in ("0827", "0927", "1423") for unit in state.units.values()) > 15
    assert state.verdict.level == "Axis Decisive"


def test_sending_the_governments_away_loses():
    idler = BY_NAME["sends the governments to Britain"]
    state = play_against(idler, title(idler.title), 1)
    assert ("evacuated", "Britain") in state.notes.values()
    assert state.verdict.winner == "axis"


@pytest.mark.parametrize(
    "idler", [each for each in IDLERS if each[1:3] == ("axis", "passes")], ids=str
)
def test_an_attacker_who_passes_loses_even_to_a_defender_who_does(idler):
    defender = "axis" if idler.title in ("arctic-thunderbolt", "training") else "allied"
    assert play_against(idler, title(idler.title), 1, idler.plan).verdict.winner == defender
