"""Full battles: their balance, what shifts it, the computer's skill and speed, and the quick model.

The battles come from playings of the bundled campaigns, on seeds that nothing was tuned or fitted
on. Odds are the attacker's worth over the defender's, by arms. Each shift, and each artless player,
is tried on the same battles and dice.
"""

import gc
import html
import re
import statistics
import time
from functools import partial
from statistics import fmean

from campaign.battle import VICTORIES
from scenarios.battle_sizes import FULL
from scenarios.sector_battle import chances, factors_of
from scenarios.sector_battle.quick import fitted_model
from scenarios.simulation import simulate
from tests.benchmarks.figures import Figure
from tests.console import Console
from tests.play import bundled
from tests.scenarios.sector_battle import trials
from tests.scenarios.sector_battle.full_trials import drives_straight, fought, never_moves
from tests.scenarios.sector_battle.trials import at_each_level, share_lost, wins
from tests.web import Site

SEED = "full benchmark"
EVEN, OTHERS, SHIFTED, CAMPAIGNS = 120, 60, 50, 300
LEAST_WINS = {"2:3": None, "1:1": 20, "3:2": None, "2:1": None, "3:1": 85}
# Each is the worse case for the attacker, then the better.
SHIFTS = {
    "rest, against 5 FAPO": (trials.tired, 5, 1),
    "no trenches before them": (trials.dug_in, 3, 0),
    "4 air strikes": (partial(trials.with_air, "attacker"), 0, 4),
    "supply": (trials.supplied, False, True),
    "tanks of 4/3 the worth, against 3/4": (trials.with_tanks_worth, 3 / 4, 4 / 3),
}


def measure(folder):
    yield from _orders(folder)
    levels, taken = at_each_level(SEED, EVEN), []
    for level, least in LEAST_WINS.items():
        battles = levels[level][: EVEN if level == "1:1" else OTHERS]
        results = [_timed(sample, taken) for sample in battles]
        yield from _balance(level, least, battles, results)
        if level == "1:1":
            yield from _skill(battles, wins(results))
    yield Figure("a full battle made, fought and settled: mean CPU", fmean(taken), "s")
    yield Figure("the slowest of them", max(taken), "s", at_most=3)
    for name, (change, worse, better) in SHIFTS.items():
        able = (s for s in levels["1:1"] if "tanks" not in name or trials.tanks_of(s))
        battles = list(able)[:SHIFTED]
        without, given = (wins(change(x, s).fought(FULL) for s in battles) for x in (worse, better))
        yield Figure(f"attackers win more with {name}, by", given - without, "points", None, 1)
    yield from _campaigns()


def _timed(sample, taken):
    start = time.process_time()
    result = sample.fought(FULL)
    taken.append(time.process_time() - start)
    return result


def _balance(level, least, battles, results):
    won, is_even = wins(results), level == "1:1"
    yield Figure(f"at {level}, the attacker wins", won, "%", 45 if is_even else None, least)
    odds = (chances(factors_of(s.battle, s.setting), fitted_model(FULL)) for s in battles)
    quick = 100 * fmean(sum(each[: len(VICTORIES)]) for each in odds)
    yield Figure("  the quick model's chance is off by", abs(quick - won), "points", 10)
    for role in ("attacker", "defender"):
        bounds = (25, 5) if is_even else ()
        yield Figure(f"  the {role} loses", share_lost(battles, results, role), "%", *bounds)
        if is_even:
            each = [share_lost([s], [r], role) for s, r in zip(battles, results, strict=True)]
            yield Figure("    from 5 to 25% in", 100 * fmean(5 <= x <= 25 for x in each), "%")


def _skill(battles, won):
    still = wins(fought(sample, defender=never_moves).result for sample in battles)
    yield Figure("a defender who never moves loses more often by", still - won, "points", None, 15)
    rash = wins(fought(sample, attacker=drives_straight).result for sample in battles)
    yield Figure("an attacker who drives straight wins less by", won - rash, "points", None, 15)


def _campaigns():
    summary = simulate(bundled(), CAMPAIGNS, SEED, battle_size=FULL)
    for side in bundled().setting.sides:
        chance = 100 * summary.wins[side] / CAMPAIGNS
        yield Figure(
            f"Konrad 1945 with the full battle's model: {side} wins", chance, "%", None, 30
        )


def _orders(folder):
    """Each battalion of Wiking's attack on Tata moves, through the web application."""
    console = Console(folder)
    console("new", "konrad-1945")
    console("settings", "battles=hex", "battle_size=full")
    console("seat", "Sample", "--dsu", "Wiking")
    console("advance")
    console.orders("DSU: Wiking\nPz5: MOB C2\nGermania: MOB C2\nWestland: MOB C2\nNorge: RES\n")
    console("advance", "--force")
    console("hex", "--battle", "C2", "advance")
    player, taken = Site(console)("Wiking"), []
    gc.freeze()  # As the real server does once it has made the application.
    page = player.root + "days/1/battles/C2/game/hex"
    ask = partial(player.client.open, headers={"Accept": "application/json"})
    panel = ask(page).json["panel"]
    for address in re.findall(r'<li class="">\s*<a href="([^"]+)"', panel):
        answer = ask(html.unescape(address)).json
        form = dict(re.findall(r'name="(\w+)"\s+value="([^"]*)"', answer["panel"]))
        order = max((mark for mark in answer["marks"] if "order" in mark), key=_eastward)["order"]
        sent = {key: form[key] for key in ("csrf_token", "_form", "_key", "seen") if key in form}
        start = time.process_time()
        answer = ask(f"{page}/order", method="POST", data=sent | {"order": order})
        taken.append(1000 * (time.process_time() - start))
        assert "Nothing was done" not in answer.json["panel"]
    yield Figure("an order is answered in: median CPU", statistics.median(taken), "ms", 150)
    yield Figure("the slowest of them", max(taken), "ms", 150)


def _eastward(mark):
    return -int(mark["hex"][2:])
