"""What platoons cost: Konrad 1945 against the same campaign with only its four arms.

The two take turns, and are compared by CPU time, so that a busy machine slows both alike.
"""

import statistics
import time
from random import Random

from msgspec.structs import replace

from campaign.units import ARMS
from forms.design.files import Design, write_design
from gm_console.desk.campaign.history import ADVANCE, step_row
from gm_console.desk.campaign.status import status
from gm_console.desk.core.actors import Actor
from gm_console.desk.home import open_home
from scenarios.random_play import random_orders
from scenarios.simulation import simulate
from tests.benchmarks.figures import Figure
from tests.benchmarks.rules import konrad_rate, script_of
from tests.console import Console
from tests.play import bundled, random_result, random_steps

DAYS = 6


def measure(folder):
    campaigns = bundled(), bundled().without_platoons()
    yield from _day(folder, campaigns)
    scripts = [list(script_of(campaigns[0], seed)) for seed in range(4)]
    rules = _ratio(campaigns, lambda campaign: konrad_rate(campaign, scripts), 9)
    yield Figure("With platoons: a day's rules alone, in memory", rules, "times", at_most=1.5)
    sizes = [_step_size(campaign) for campaign in campaigns]
    yield Figure("With platoons: the stored step", sizes[0] / sizes[1], "times", at_most=3)
    yield Figure("  its size", sizes[0] / 1000, "kB")
    runs = _ratio(campaigns, lambda campaign: simulate(campaign, 8), 9)
    yield Figure("With platoons: simulation", runs, "times", at_most=1.1)


def _cpu(action, *arguments):
    start = time.process_time()
    action(*arguments)
    return time.process_time() - start


def _ratio(pair, action, rounds):
    return statistics.median(_cpu(action, pair[0]) / _cpu(action, pair[1]) for _ in range(rounds))


def _day(folder, campaigns):
    """Every DSU's orders, the moves, every result with its losses, and the close, by command."""
    consoles = Console(folder / "with"), Console(folder / "without")
    for console, campaign in zip(consoles, campaigns, strict=True):
        file = write_design(Design(replace(campaign, seed="0")), "toml")
        console("new", console.file("campaign.toml", file))
        console("advance")
    homes, chance = [open_home(console.home) for console in consoles], Random(0)
    taken = [0.0, 0.0]
    while (view := status(homes[0], Actor("gm")).view).day <= DAYS:
        commands = list(_commands(view, chance, consoles[0]))
        for index, console in enumerate(consoles):
            taken[index] += sum(_cpu(console, *command) for command in commands)
    assert status(homes[1], Actor("gm")).view.owners == view.owners
    yield Figure("With platoons: a day by command", taken[0] / taken[1], "times", at_most=1.5)


def _commands(view, chance, console):
    if view.phase == "orders":
        drafts = (random_orders(view, d, chance) for d in view.dsus.values() if d.takes_orders)
        yield "orders", console.file("orders.txt", "".join(map(_form, drafts))), "--again"
    for battle in (battle for battle in view.battles.values() if not battle.settled):
        result = random_result(battle, chance)
        losses = [
            f"--loss={unit}.{arm}={lost.of(arm)}"
            for unit, lost in result.losses.items()
            for arm in ARMS
        ]
        yield "result", battle.sector, result.outcome, *losses
    yield "advance", "--force"


def _form(draft):
    lines = (f"{line.rsu}: {line.order} {' '.join(line.plot)}" for line in draft.lines)
    return "\n".join([f"DSU: {draft.dsu}", *lines, ""])


def _step_size(campaign):
    rows = (step_row(ADVANCE, step, "") for _, step in random_steps(campaign, 0))
    return statistics.mean(len(row.state + row.events + (row.closing or b"")) for row in rows)
