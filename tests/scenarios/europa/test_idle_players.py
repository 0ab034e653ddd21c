"""Giving up loses. The benchmarks play every idler on many seeds."""

import pytest

from scenarios.europa.model.basics import enemy
from scenarios.europa.position import game_of
from scenarios.europa.titles.weseruebung.governments import government
from tests.scenarios.europa.idle_players import IDLE_ATTACKERS, IDLERS, passes, play_against
from tests.scenarios.europa.sandbox import title

BY_NAME = {idler.name: idler for idler in IDLERS}


def test_hiding_the_dutch_army_loses_decisively():
    idler = BY_NAME["hides where the Axis may not attack"]
    state = play_against(idler, title(idler.title), 1)
    assert sum(unit.hex in ("0827", "0927", "1423") for unit in state.units.values()) > 15
    assert state.verdict.level == "Axis Decisive"


@pytest.mark.parametrize(
    "name", ["sends the governments to Britain", "walks a government to Sweden"]
)
def test_sending_the_governments_away_loses(name):
    idler = BY_NAME[name]
    state = play_against(idler, title(idler.title), 1)
    assert government(game_of(title(idler.title), state), "norwegian").standing == "evacuated"
    assert state.verdict.winner == "axis"


@pytest.mark.parametrize("idler", IDLE_ATTACKERS, ids=str)
def test_an_idle_attacker_loses_even_to_a_defender_who_passes(idler):
    defender = idler._replace(side=enemy(idler.side), script=passes)
    assert play_against(idler, title(idler.title), 1, defender.plan).verdict.winner == defender.side
