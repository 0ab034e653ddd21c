"""Kits against PDFs, in processor time, over the days of the demonstration.

A day's PDFs are all that `konrad reports` writes for it. Each paper and kit is made with the
drawing caches empty of the other's, and on ground that is already stored.
"""

import os
import time

from gm_console.demo.play import Demo
from gm_console.desk.campaign import kits, reports, templates
from gm_console.desk.home import open_home
from reports.battlefield.ground import ground
from reports.kit.template import bundled_templates, fill
from scenarios.battlefield.generate import generate
from tests.benchmarks.figures import Figure

DAYS = (1, 2, 3, 4)


def measure(folder):
    home = open_home(folder / "home", create=True)
    demo = Demo(home, lambda name, content: None)
    demo.begin()
    templates.remove_template(home, demo.gm, "lgeneral")
    for _ in DAYS:
        demo.play_day()
    views = [reports.day_view(home, demo.gm, day) for day in DAYS]
    battles = [(view.day, sector) for view in views for sector in view.battles]

    def pdfs():
        for day in DAYS:
            for name, draw in reports.report_files(home, demo.gm, day):
                if name.endswith(".pdf"):
                    draw()

    def kits_of(*audiences):
        for day, sector in battles:
            for audience in audiences:
                kits.kit(home, demo.gm, sector, audience, day=day)

    printed, whole = _cpu(pdfs), _cpu(lambda: kits_of("gm"))
    yield Figure(
        f"a day's PDFs, with {len(battles) / len(DAYS):g} battles", printed / len(DAYS), "ms"
    )
    yield Figure("one of the GM's kits", whole / len(battles), "ms")
    yield Figure("a day's kits for the GM, against its PDFs", whole / printed, "times", at_most=1)
    every = _cpu(lambda: kits_of("gm", "axis", "soviet"))
    yield Figure("the same with both sides' kits too", every / printed, "times", at_most=1)
    battle, lgeneral = templates.sample_battle(home, demo.gm), bundled_templates()["lgeneral"]
    before = os.times()
    for _ in range(5):
        fill(lgeneral, battle)
    child = sum(os.times()[2:4]) - sum(before[2:4])
    yield Figure("the lgeneral template, in its own process", 1000 * child / 5, "ms")
    setting = views[0].setting
    drawn = _cpu(lambda: [generate(setting, sector) for _, sector in battles])
    yield Figure("a battlefield at its first use", drawn / len(battles), "ms")
    home.close()


def _cpu(action):
    """The least of three runs, in ms."""
    taken = []
    for _ in range(3):
        ground.cache_clear()
        start = time.process_time()
        action()
        taken.append(1000 * (time.process_time() - start))
    return min(taken)
