"""The position that the sample forms are written for, and orders read against it."""

from functools import cache
from io import BytesIO
from pathlib import Path

from openpyxl import Workbook

from campaign.day import advance
from campaign.fog import view_for
from campaign.kernel.dice import Dice, seeded_secret
from campaign.kernel.refusal import Refusal
from campaign.orders import check_orders
from forms.campaign_orders.reader import read_order_text, read_orders
from forms.design.files import read_campaign

SAMPLES = Path(__file__).with_name("samples")
CLEAN = "DSU: Wiking\nPz5: MOB C2\nGermania: DEF REAR\nWestland: RES\n"
WIKING = "Pz5 MOB C2, Germania DEF REAR, Westland RES"
INFANTRY = "283 MOB C1, 284 DEF FORW, 287 RES"
HEADINGS = ["DSU", "RSU", "Order", "Plot", "Notes"]
ROWS = [["Wiking", "Pz5", "MOB", "C2"], [None, "Germania", "DEF REAR"], [None, "Westland", "RES"]]


def opened(campaign):
    """The setting, and the state in which the first orders are awaited."""
    step = advance(campaign.setting, campaign.opening, Dice(seeded_secret("forms")))
    return campaign.setting, step.state


@cache
def sample_game():
    return opened(read_campaign((SAMPLES / "campaign.toml").read_bytes(), "campaign.toml"))


def sample_view(audience="gm"):
    return view_for(audience, *sample_game())


def read(form, view=None, name="form"):
    reader = read_order_text if isinstance(form, str) else read_orders
    return reader(form, name, view or sample_view())


def judged(form, view=None):
    """The accepted orders by DSU, and every fault as one text."""
    view = view or sample_view()
    reading = read(form, view)
    accepted = {}
    faults = [*reading.faults, *(fault for each in reading.unknown.values() for fault in each)]
    for draft in reading.drafts:
        try:
            accepted[draft.dsu] = check_orders(view, draft)
        except Refusal as refusal:
            faults += refusal.faults
    return accepted, "\n".join(map(str, faults))


def accepted(form, view=None):
    """Each DSU's orders in words, for a form that must have no fault."""
    orders, faults = judged(form, view)
    assert faults == "", faults
    return {dsu: str(each) for dsu, each in orders.items()}


def refused(form, view=None):
    """The faults of a form of which nothing may be accepted."""
    orders, faults = judged(form, view)
    assert {dsu: str(each) for dsu, each in orders.items()} == {}, orders
    assert faults
    return faults


def saved(book):
    out = BytesIO()
    book.save(out)
    return out.getvalue()


def workbook(rows, merged=(), title="Orders", **others):
    book = Workbook()
    book.active.title = title
    for name, lines in {title: rows, **others}.items():
        sheet = book[name] if name in book else book.create_sheet(name)
        for row in lines:
            sheet.append(row)
    for cells in merged:
        book[title].merge_cells(cells)
    return saved(book)
