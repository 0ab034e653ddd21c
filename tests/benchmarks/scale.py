"""How a day's cost grows with the size of a campaign, its age, and the games beside it."""

import shutil
import statistics
import time
import tracemalloc

from campaign.day import advance
from campaign.fog import view_for
from campaign.kernel.dice import Dice
from tests.benchmarks.figures import Figure, seconds
from tests.commanding import longer_front_text
from tests.console import DEFEND, HOLD, SMALL, Console
from tests.gm_console.test_page_maps import large
from tests.positions import campaign_of
from tests.web import Site, Visitor


def measure(folder):
    yield from _size(folder)
    yield from _age(folder)
    yield from _company(folder)
    yield from _vast_map(folder)


def _first_day(folder, times):
    """The commands of one day: every DSU's orders, the moves, every result, the close and all
    reports. Both sizes fight the same battles in each stretch of the front."""
    console, text = Console(folder), longer_front_text(times)
    console("new", console.file("front.toml", text))
    console("advance")
    campaign = campaign_of(text)
    state = advance(campaign.setting, campaign.opening, Dice(b"")).state
    view = view_for("gm", campaign.setting, state)
    form = console.file("orders.txt", "".join(_orders(dsu) for dsu in view.dsus.values()))

    def play():
        console("orders", form)
        console("advance")
        console("advance", "--force")
        console("reports", "-o", folder / "out", "--day", 1)

    return play


def _orders(dsu):
    if not dsu.takes_orders:
        return ""
    attacks = dsu.side == "axis" and dsu.sector.startswith("B")
    order = f"MOB C{dsu.sector[1:]}" if attacks else "DEF"
    first, *others = dsu.live
    orders = [f"{first.id}: {'RES' if others else order}", *(f"{r.id}: {order}" for r in others)]
    return "\n".join([f"DSU: {dsu.id}", *orders, ""])


def _size(folder):
    _first_day(folder / "warm-up", 1)()
    taken, peak = {}, {}
    for times in (1, 10):
        days = [_first_day(folder / f"{times}-{n}", times) for n in range(4)]
        taken[times] = statistics.median(seconds(play, 1) for play in days[1:])
        tracemalloc.start()
        days[0]()
        peak[times] = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    yield Figure("A day of Konrad 1945, reports included", taken[1], "s")
    yield Figure("  ten times the front: time", taken[10] / taken[1], "times", at_most=12)
    yield Figure("  ten times the front: memory", peak[10] / peak[1], "times", at_most=12)


def _vast_map(folder):
    console = Console(folder / "vast")
    console("new", console.file("vast.toml", large(200)))
    console("advance")
    site, places = Site(console), iter(range(200))
    public = site("public")
    fresh = seconds(lambda: public.get(f"?at=B{next(places) + 1}"))
    yield Figure("The public's front page, 200 x 200 sectors", fresh * 1000, "ms", at_most=100)
    yield Figure("  asked for again", seconds(public.get) * 1000, "ms", at_most=10)
    yield Figure("  its size", len(public.get().data) / 1000, "kB", at_most=200)
    site.home.close()


def _age(folder):
    """The same day is played in turn on copies of a young home and an old one."""
    console = Console(folder / "age")
    design = SMALL.replace("day = 4\ndays = 6", "days = 130").replace("arrives = 6", "")
    console("new", console.file("long.toml", design))
    console("seat", "Ann", "--dsu", "Wiking")
    console("seat", "Di", "--dsu", "Guards")
    console("advance")

    def play(console, papers=True):
        began = time.perf_counter()
        console.orders(HOLD + DEFEND)
        console("advance")
        if papers:
            console("reports", "-o", console.folder / "out")
        return time.perf_counter() - began

    for day in range(1, 121):
        if day in (2, 120):
            shutil.copytree(console.home, folder / f"day-{day}")
        play(console, papers=False)
    taken = {2: [], 120: []}
    for n in range(21):
        for day, times in taken.items():
            copy = Console(folder / f"copy-{day}-{n}")
            shutil.copytree(folder / f"day-{day}", copy.home)
            times.append(play(copy))
    ratio = statistics.median(taken[120]) / statistics.median(taken[2])
    yield Figure("Day 120 against day 2, reports included", ratio, "times", at_most=1.1)


def _company(folder):
    sites = []
    for count in (1, 100):
        console = Console(folder / f"home-{count}")
        for n in range(count):
            console("new", "konrad-1945", "--id", f"game-{n}")
            console("--campaign", f"game-{n}", "seat", f"Sample {n}", "--dsu", "Wiking")
            console("--campaign", f"game-{n}", "advance")
        site, links = Site(console), console.json("--campaign", "game-0", "links")
        sites.append([Visitor(site.app, link) for link in (links["gm"], links["seats"]["Wiking"])])
    for name, alone, crowded in zip(("GM's", "player's"), *sites, strict=True):
        rounds = [(seconds(alone.get, 1), seconds(crowded.get, 1)) for _ in range(101)]
        one, hundred = map(statistics.median, zip(*rounds, strict=True))
        yield Figure(f"The {name} page among 100 campaigns", hundred / one, "times", at_most=1.1)
