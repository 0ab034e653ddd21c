"""Campaigns to report on, and ways to read what is printed."""

from functools import cache
from io import BytesIO
from typing import NamedTuple
from xml.etree import ElementTree

from pypdf import PdfReader

from campaign.battle import Result
from campaign.day import advance
from campaign.definition import Setting
from campaign.fog import view_for
from campaign.inputs import Inbox
from campaign.kernel.dice import Dice, seeded_secret
from campaign.orders import Draft, Line
from campaign.state import State
from campaign.units import Strength
from campaign.view import Player
from forms.design.files import read_campaign
from tests.play import bundled, random_steps

SEATS = {
    "axis": Player("Olga", "oac1", "olga@example.org"),
    "Wiking": Player("Győr Anna", "anna45", "anna@example.org"),
    "Guards": Player("Толбухин", "tolb", "tolbukhin@example.org"),
}

BRIDGE = """
name = "Bridge at Tát"
day = 4
days = 6
sides.axis = { supply = ["A1"], sudden_death = ["D2"], air = [3, 3] }
sides.soviet = { air = [2, 2] }

[map]
rows = ["A A S S", "A A S S", "A A A S"]
closed = ["B1-C1"]
features = [{ kind = "river", name = "Danube", path = [[-5, 6], [60, 4]] }]

[sectors]
C2 = { name = "Székesfehérvár", terrain = "wooded hills", points = 15 }
A1 = { name = "Győr", terrain = "salt pan", points = 5 }

[[dsu]]
id = "Wiking"
name = "5th SS Panzer Division"
side = "axis"
sector = "B2"
rsus = [
  { id = "Pz5", type = "armour", armour = [44, 80] },
  { id = "Germania", type = "motorized", infantry = 101, transport = 64, fatigue = 2, morale = 8 },
  { id = "Westland", type = "foot", infantry = [83, 100], transport = 50 },
]

[[dsu]]
id = "Hussars"
side = "axis"
sector = "C3"
rsus = [{ id = "Hus2", type = "foot", infantry = 57 }]

[[dsu]]
id = "Latecomer"
side = "axis"
sector = "A1"
arrives = 6
rsus = [{ id = "Late1", type = "foot", infantry = 39 }]

[[dsu]]
id = "Guards"
name = "80th Guards Rifle Division"
side = "soviet"
sector = "C2"
rsus = [
  { id = "Gds217", type = "foot", infantry = 713 },
  { id = "Gds230", type = "foot", infantry = 72, shattered = true },
  { id = "Gds232", type = "foot", infantry = 73 },
]

[[dsu]]
id = "Ring"
side = "soviet"
sector = "D1"
dormant = true
rsus = [{ id = "Ring1", type = "foot", infantry = 61 }]

[[attachment]]
id = "Tiger503"
side = "axis"
armour = 26
"""


class Moment(NamedTuple):
    setting: Setting
    state: State
    events: tuple = ()

    def view(self, audience, seats=SEATS):
        today = [event for event in self.events if event.day == self.state.day]
        return view_for(audience, self.setting, self.state, today, seats)

    def advanced(self, *, stop_at_close=False):
        step = advance(self.setting, self.state, _dice())
        state = step.closing if stop_at_close else step.state
        return Moment(self.setting, state, self.events + step.events)


def _dice():
    rolls = {"weather": [1], "conditions C2": [3], "initiative axis C2": [10]}
    return Dice(seeded_secret("papers"), given=rolls, otherwise=1)


def muster(text=BRIDGE):
    campaign = read_campaign(text.encode(), "campaign.toml")
    return Moment(campaign.setting, campaign.opening)


def plotted(*, night=False, counterattack=False, notes="Take the bridge first"):
    """Wiking and the Hussars are ordered into C2, from the west and the south."""
    dawn = muster().advanced()
    inbox = Inbox(dawn.setting, dawn.state)
    lines = (Line("Pz5", "MOB", ("C2",)), Line("Germania", "MOB", ("C2",)), Line("Westland", "RES"))
    inbox.give_orders(Draft("Wiking", lines, night, riders=("Germania",), notes=notes))
    inbox.give_orders(Draft("Hussars", (Line("Hus2", "MOB", ("C2",)),), night))
    first = Line("Gds217", "MOB", ("B2",)) if counterattack else Line("Gds217", "DEF FORW")
    lines = (first, Line("Gds230", "DEF REAR"), Line("Gds232", "RES"))
    inbox.give_orders(Draft("Guards", lines, notes="Mines on the road"))
    inbox.assign_air("axis", {"Wiking": 3})
    inbox.attach("Tiger503", "Wiking")
    return dawn._replace(state=inbox.state)


def fighting(**orders):
    return plotted(**orders).advanced()


def closed():
    """The day closes after the Axis has won at C2."""
    moment = fighting()
    inbox = Inbox(moment.setting, moment.state)
    losses = {"Germania": Strength(infantry=12), "Gds217": Strength(infantry=30)}
    inbox.enter_result("C2", Result("minor victory", losses))
    return moment._replace(state=inbox.state).advanced(stop_at_close=True)


@cache
def konrad_days():
    """Each day of one random game of Konrad 1945, as it closed."""
    campaign, events, days = bundled(), (), []
    for _, step in random_steps(campaign, 3):
        events += step.events
        if step.closing:
            days.append(Moment(campaign.setting, step.closing, events))
    return days


def grid(columns, rows, extra=""):
    """A campaign of any size, split down the middle, with a DSU on each side."""
    row = " ".join("A" if column < columns / 2 else "S" for column in range(columns))
    last = chr(ord("A") + columns - 1)
    dsus = "".join(
        f'[[dsu]]\nid = "{dsu}"\nside = "{side}"\nsector = "{sector}"\n'
        f'rsus = [{{ id = "{dsu}1", type = "foot", infantry = 10 }}]\n'
        for dsu, side, sector in (("Left", "axis", "A1"), ("Right", "soviet", f"{last}{rows}"))
    )
    return muster(f"[map]\nrows = {[row] * rows}\n{dsus}{extra}").advanced()


def pages_of(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def text_of(pdf):
    return " ".join(pages_of(pdf))


def elements(svg, tag="*"):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}")


def labels_of(svg):
    return [element.text for element in elements(svg, "text")]


def text_extents(pdf):
    """Where each piece of text lies, as (left, right, baseline), by the fonts' own widths."""
    for page in PdfReader(BytesIO(pdf)).pages:
        for operands, operator in page.get_contents().operations:
            if operator == b"Tf":
                widths, size = page["/Resources"]["/Font"][operands[0]]["/Widths"], operands[1]
            elif operator == b"Tm":
                x, y = operands[4:]
            elif operator == b"Tj":
                width = sum(widths[code] for code in operands[0].original_bytes) * size / 1000
                yield x, x + width, y
                x += width
