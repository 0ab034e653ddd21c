"""Many runs: their counts, and the processes that share them."""

import multiprocessing

import pytest

from campaign.kernel.refusal import Refusal
from scenarios.simulation import simulate
from scenarios.simulation.summary import chance_of
from tests.commanding import generated_campaign
from tests.play import bundled
from tests.positions import TANKS, campaign_of, dsu, position

CRUSADER = bundled("crusader-1941")


def test_the_answer_is_the_same_on_any_number_of_cores():
    alone = simulate(CRUSADER, 70, "7")
    assert simulate(CRUSADER, 70, "7", cores=3) == alone
    assert simulate(CRUSADER, 70, "8").sectors != alone.sectors


def test_a_walkover_is_counted_exactly():
    units = dsu("Red", "axis", "A1", TANKS), dsu("Far", "soviet", "D1")
    prize = '[sides.axis]\nsudden_death = ["B1"]\n[sectors]\nB1 = { points = 7 }'
    summary = simulate(campaign_of(position(["A S . S"], prize, *units)), 10)
    assert summary.wins == {"axis": 10, "soviet": 0, "draw": 0}
    assert summary.sudden_deaths == {"axis": 10, "soviet": 0}
    assert summary.points == {"axis": 7, "soviet": 0}
    assert (summary.battles_per_day, summary.never_fight) == (0, ("Red", "Far"))
    assert [(day.day, day.runs) for day in summary.days] == [(4, 10)]
    assert [held["axis"] for held in summary.sectors.values()] == [1, 1, 0]


def test_a_last_stand_is_counted_exactly():
    ours = [dsu(name, "axis", "A1", TANKS) for name in ("Red", "Rose")]
    theirs = dsu("Blue", "soviet", "B1", 'type = "foot", infantry = 1', more="fortified = true")
    prize = "[sectors]\nB1 = { points = 7 }"
    campaign = campaign_of(position(["A S"], prize, *ours, theirs, top="day = 4\ndays = 4"))
    summary = simulate(campaign, 10)
    assert (summary.battles_per_day, summary.days[0].most_battles) == (1, 1)
    assert (summary.dsus["Blue"].fights, summary.dsus["Blue"].eliminated) == (1, 1)


def test_the_counts_add_up_on_generated_campaigns():
    for seed in range(200, 215):
        campaign = generated_campaign(seed)
        before = campaign.opening.fork()
        summary = simulate(campaign, 4)
        assert sum(summary.wins.values()) == summary.runs == summary.days[0].runs == 4
        assert all(sum(held.values()) == 1 for held in summary.sectors.values())
        assert campaign.opening == before


@pytest.mark.parametrize(
    ("count", "runs", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611)],
)
def test_the_interval_is_wilsons(count, runs, low, high):
    """The examples in Newcombe, Statistics in Medicine 17 (1998)."""
    chance = chance_of(count, runs)
    assert (chance.low, chance.high) == pytest.approx((low, high), abs=1e-4)


def test_stopping_leaves_no_process_behind():
    def stop(done):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(CRUSADER, 50_000, cores=2, progress=stop)
    assert multiprocessing.active_children() == []


def test_a_worker_that_dies_is_reported():
    def kill(done):
        if done:
            for child in multiprocessing.active_children():
                child.kill()

    with pytest.raises(Refusal, match="processes was stopped"):
        simulate(CRUSADER, 50_000, apart=True, progress=kill)
