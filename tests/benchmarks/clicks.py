"""From a click on the hex map in Chromium, through the real server, to the redrawn page."""

import statistics
from itertools import cycle, islice
from random import Random

import msgspec
import tomlkit
from playwright.sync_api import sync_playwright

from tests.benchmarks.figures import Figure
from tests.benchmarks.hexes import big_map
from tests.browser.clicking import ON_SCREEN, Map
from tests.browser.conftest import chromium_program
from tests.console import Console
from tests.served import serving

# A task that is queued from a frame's callback runs once that frame has been painted.
_CLICK = """({ x, y }) => new Promise(done => {
  const panel = document.querySelector("#panel"), began = performance.now();
  const watch = new MutationObserver(() => {
    if (panel.ariaBusy !== "false") return;
    watch.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
  });
  watch.observe(panel, { attributes: true });
  const click = new MouseEvent("click", { clientX: x, clientY: y });
  document.querySelector(".hex-map").dispatchEvent(click);
})"""


def measure(folder):
    for title in ("fortress-holland", "weseruebung", _big_scenario(folder / "big")):
        console = Console(folder / f"home-{str(title)[-3:]}")
        console("hex", "new", title)
        console("hex", "seat", "Sample", "--side", "axis")
        console("hex", "advance")
        console("hex", "advance")
        units = console.json("hex", "status")["units"].values()
        stacks = sorted({unit["hex"] for unit in units if unit["side"] == "axis" and unit["hex"]})
        with serving(console.home), sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium_program()).new_page()
            page.goto(console.json("links")["seats"]["axis"])
            Map(page).end("initial")
            taken = [_click(page, at) for at in islice(cycle(stacks), 31)]
        name = title if isinstance(title, str) else "100 x 100 with 200 divisions"
        yield Figure(f"A click on a stack, {name}", statistics.median(taken), "ms", at_most=100)


def _click(page, at):
    """A player's pause comes first, in which the map may pan to the last hex and be drawn."""
    page.wait_for_timeout(500)
    return page.evaluate(_CLICK, page.evaluate(ON_SCREEN, at))


def _big_scenario(folder):
    scenario = big_map(Random(1)).scenario
    units = [
        {"id": u.id, "side": u.side, "nation": u.nation, "counter": u.counter.text, "hex": u.hex}
        for u in scenario.units
    ]
    folder.mkdir()
    terms = msgspec.structs.replace(scenario.terms, sources=scenario.terms.sources[:1])
    for name, content in {
        "scenario": terms,
        "map": scenario.map,
        "forces": {"unit": units},
    }.items():
        (folder / f"{name}.toml").write_text(tomlkit.dumps(msgspec.to_builtins(content)))
    return folder
