"""Taking in workbooks, how reading grows with its input, and how soon a limit is refused."""

import io
import subprocess
import sys
import zipfile
from random import Random

from msgspec.structs import replace
from openpyxl import Workbook

from campaign.day import advance
from campaign.fog import view_for
from campaign.kernel.dice import Dice
from forms.campaign_orders.blank import order_form
from forms.campaign_orders.reader import read_orders
from forms.clean_text import orders_text
from gm_console.demo.sample_forms import filled_form
from scenarios.sample_play import sample_orders
from tests.benchmarks.figures import Figure, seconds
from tests.console import Console
from tests.positions import FOOT, campaign_of, dsu, position


def front(dsus):
    """A campaign file with so many DSUs, the GM's view of its first orders, and orders for each."""
    units = [
        dsu(f"U{n}x", "axis", f"{'AB'[n % 2]}{n // 2 + 1}", FOOT, FOOT, FOOT) for n in range(dsus)
    ]
    text = position(["A A S"] * (dsus // 2), *units)
    campaign = campaign_of(text)
    state = advance(campaign.setting, campaign.opening, Dice(b"")).state
    view, chance = view_for("gm", campaign.setting, state), Random(0)
    return text, view, [replace(sample_orders(view, d, chance), day=4) for d in view.dsus.values()]


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def measure(folder):
    yield from _taking_in(folder)
    yield from _growth()
    yield from _notes()
    yield from _limits()


def _taking_in(folder):
    taken = {}
    for count in (40, 400):
        console, (text, view, drafts) = Console(folder / str(count)), front(count)
        console("new", console.file("front.toml", text))
        console("advance")
        for draft in drafts:
            blank = order_form(view, draft.dsu, "xlsx")
            console.file(f"in/{draft.dsu}.xlsx", filled_form(blank, "xlsx", draft))
        command = [sys.executable, "-m", "gm_console", "--home", console.home, "orders"]
        command += [console.folder / "in", "--again"]
        taken[count] = seconds(
            lambda c=command: subprocess.run(c, check=True, capture_output=True), 3
        )
    yield Figure("konrad orders: 40 workbooks", taken[40], "s", at_most=2)
    yield Figure(
        "konrad orders: 400 workbooks against 40", taken[400] / taken[40], "times", at_most=12
    )


def _growth():
    taken = {}
    for count in (40, 400):
        _, view, drafts = front(count)
        rows = [("DSU", "RSU", "Order", "Plot")]
        rows += [
            (d.dsu, line.rsu, line.order, " ".join(line.plot)) for d in drafts for line in d.lines
        ]
        files = {
            "text": "".join(map(orders_text, drafts)).encode(),
            "CSV": "\n".join(map(",".join, rows)).encode(),
            "workbook": workbook(rows),
        }
        for kind, content in files.items():
            assert len(read_orders(content, kind, view).drafts) == count
            taken[kind, count] = seconds(lambda c=content, v=view: read_orders(c, "form", v), 9)
    for kind in files:
        ratio = taken[kind, 400] / taken[kind, 40]
        yield Figure(f"One {kind} form: 400 DSUs against 40", ratio, "times", at_most=12)


def with_notes(draft, lines):
    notes = "".join(f"Mines on road {number}.\n" for number in range(lines))
    return f"{orders_text(draft)}Notes: {notes}".encode()


def _notes():
    _, view, drafts = front(2)
    forms = [with_notes(drafts[0], lines) for lines in (100, 1000)]
    assert all(read_orders(form, "form", view).drafts[0].unread for form in forms)
    few, many = (seconds(lambda c=form: read_orders(c, "form", view), 9) for form in forms)
    yield Figure("1,000 lines of notes against 100", many / few, "times", at_most=12)


def _limits():
    _, view, drafts = front(2)
    bomb = io.BytesIO(workbook([["DSU"]]))
    with zipfile.ZipFile(bomb, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 60_000_000)
    files = (b"x" * 6_000_000, bomb.getvalue(), workbook([range(100)] * 2100))
    files += (with_notes(drafts[0], 15_000), with_notes(drafts[0], 60_000))
    assert all("limit" in str(read_orders(content, "big", view).faults[0]) for content in files)
    slowest = max(seconds(lambda c=content: read_orders(c, "big", view), 3) for content in files)
    yield Figure("Refusing a form past any of the limits", slowest, "s", at_most=1)
