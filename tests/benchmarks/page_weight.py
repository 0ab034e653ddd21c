"""What the Weserübung page costs on the wire, with gzip, over the first turns of a game."""

import gzip
import re

from gm_console.store.snapshots import encode
from scenarios.europa.commands import EndPhase
from tests.benchmarks.figures import Figure
from tests.console import Console
from tests.web import Site

_PACKED = {"Accept-Encoding": "gzip"}
_JSON = {"Accept": "application/json"}
_GOES = 12


def first_view(visitor):
    """The bytes of the page, and of its scripts, styles and icon."""
    page = visitor.client.get(f"{visitor.root}hex", headers=_PACKED).data
    linked = set(re.findall(r'(?:src|href)="(/static/[^"]+)"', gzip.decompress(page).decode()))
    assert len(linked) >= 6
    files = (visitor.client.get(path, headers=_PACKED, buffered=True).data for path in linked)
    return len(page) + sum(map(len, files))


def answer_to(visitor, command):
    """The bytes of the answer to an order, which has the panel and every counter."""
    seen = visitor.client.get(f"{visitor.root}hex", headers=_JSON).json["position"]
    fields = {"csrf_token": visitor.csrf, "order": encode(command).decode(), "seen": seen}
    sent = visitor.client.post(f"{visitor.root}hex/order", data=fields, headers=_JSON | _PACKED)
    assert seen.encode() not in gzip.decompress(sent.data), "The order was not taken"
    return len(sent.data)


def measure(folder):
    console = Console(folder)
    console("hex", "new", "weseruebung", "--seed", "weight")
    for side in ("axis", "allied"):
        console("hex", "seat", f"Sample {side}", "--side", side)
    site, views, answers = Site(console), [], []
    for _ in range(_GOES):
        if not (side := console.json("hex", "status")["awaited"]):
            break
        visitor = site(side)
        views.append(first_view(visitor))
        answers.append(answer_to(visitor, EndPhase()))
        if console.json("hex", "status")["awaited"] == side:
            console("hex", "advance", "--computer")
    site.home.close()
    yield Figure("Weserübung: the largest first view", max(views) / 1000, "kB", at_most=600)
    yield Figure("  the largest answer to an order", max(answers) / 1000, "kB", at_most=50)
