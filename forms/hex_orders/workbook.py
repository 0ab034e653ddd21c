"""The blank form as a workbook: a sheet to fill in, and three to look things up in."""

from collections.abc import Sequence
from typing import get_args

from forms.hex_orders.briefing import IN_PLAY, Briefing, Section
from forms.hex_orders.rows import COLUMNS, DETAILS, HEX, HOW_TO_FILL_IN, NOT_READ, ORDER, UNITS
from forms.hex_orders.syntax import WORDINGS
from forms.sheets.style import FormSheet
from scenarios.europa.commands import Errand
from scenarios.europa.rules.hooks import special_orders

_WIDTHS = (14, 19, 34, 16, 34, 30)
_TO_FILL_IN = dict.fromkeys(range(2, len(COLUMNS) + 1), "@")
_SPARE_ROWS = 4
_ORDERS = {
    "": ("answer", "instruct"),
    "set-up": ("deploy", "plan landing", "embark", "unload", "lay mines"),
    "initial": ("reinforce", "replace", "build fort", "build airfield", "plan landing"),
    "movement": (
        *("move", "overrun", "reinforce", "break down", "assemble", "sail", "ship", "land"),
        *(
            f"{job} {work}"
            for job in ("demolish", "repair")
            for work in ("bridge", "port", "airbase")
        ),
        *("seize bridge", "embark", "unload", "bombard"),
    ),
    "air": ("fly", "airlift", "drop"),
    "combat": ("attack", "seize bridge", "bombard"),
    "exploitation": ("move", "overrun", "sail"),
}


def workbook(briefing: Briefing) -> bytes:
    form = FormSheet("Orders", _WIDTHS)
    form.title(briefing.title)
    for advice in (*briefing.advice, HOW_TO_FILL_IN):
        form.remark(f"# {' '.join(advice.split())}")
    form.headings(COLUMNS)
    for phase in ("", *briefing.phases):
        _add_rows(form, briefing, phase)
    _add_reference(form, "Forces", (15, 34, 24, 28, 36), briefing.forces)
    _add_reference(form, "Choices", (20, 34, 28, 52), briefing.choices)
    worded = Section("How orders are worded", ("Wording",), [(line,) for line in briefing.wordings])
    _add_reference(form, "Wordings", (100,), [worded])
    return form.content()


def _add_rows(form: FormSheet, briefing: Briefing, phase: str) -> None:
    """The rows of one phase, or with none those for an answer and instructions."""
    units = _units(briefing, phase)
    scenario = briefing.view.scenario
    places = sorted(place.name for place in scenario.map.place_at.values())
    places += [box.name for box in scenario.boxes.values() if box.side == briefing.side]
    offers = {
        ORDER: (_orders(briefing, phase), "Pick one, or type it whole."),
        UNITS: (units, "Pick one, or type several with commas between."),
        HEX: (places if phase else [], "Type a number, or pick a town."),
        DETAILS: (_details(briefing, phase), "Anything else that the order needs."),
    }
    first = form.row + 1
    for row in range(_row_count(briefing, phase)):
        form.entry([phase, *[""] * len(_TO_FILL_IN)], _TO_FILL_IN, first=row == 0)
    for column, (choices, hint) in offers.items():
        if choices:
            form.offer(COLUMNS.index(column) + 1, choices, hint, since=first)


def _orders(briefing: Briefing, phase: str) -> list[str]:
    unused = WORDINGS.keys() - briefing.orders.keys()
    own = (
        verb for verb, kind in special_orders(briefing.view.game).items() if phase in kind.phases
    )
    # A full battle's turn is one phase, in which it also fights.
    verbs = (
        *_ORDERS[phase],
        *_ORDERS["combat"] * (phase == "movement" and bool(briefing.battalions)),
    )
    usual = (verb for verb in dict.fromkeys(verbs) if verb not in unused)
    return [*usual, *own, *(["end turn"] if phase else [])]


def _row_count(briefing: Briefing, phase: str) -> int:
    ground = [unit for unit in briefing.units if unit.status in IN_PLAY]
    air = [air for air in briefing.air if air.status in IN_PLAY]
    needed = {
        "": 0,
        "set-up": len(ground) + len(air),
        "initial": 2,
        "movement": len(ground) + len(briefing.ships),
        "air": len(air),
        "combat": len(ground) // 4,
        "exploitation": sum("c/m" in unit.traits for unit in ground),
    }
    return needed[phase] + _SPARE_ROWS


def _units(briefing: Briefing, phase: str) -> list[str]:
    ground = [*briefing.battalions, *(u.id for u in briefing.units if u.status != "withdrawn")]
    air = [air.id for air in briefing.air if air.status in (*IN_PLAY, "waiting")]
    ground += [ship.id for ship in briefing.ships if ship.status in IN_PLAY]
    if phase in ("set-up", "initial", "air"):
        return [*air, *ground] if phase == "air" else [*ground, *air]
    return ground if phase else []


def _details(briefing: Briefing, phase: str) -> list[str]:
    if not phase:
        picks = [*(pick.id for pick in briefing.choice.options), "none"] if briefing.choice else []
        given = briefing.view.instructions[briefing.side]
        return [*picks, *(f"{kind}: {each}" for kind in given for each in given[kind].policies)]
    if phase == "air":
        carriers = (f"with {air.id}" for air in briefing.air if "T" in air.type and air.hex)
        return [*get_args(Errand), *carriers]
    details = {
        "initial": ["by rail", "by sea"],
        "movement": ["by rail", "administratively"],
        "combat": ["advance none"],
    }
    return details.get(phase, [])


def _add_reference(
    form: FormSheet, name: str, widths: Sequence[float], sections: list[Section]
) -> None:
    form.add_sheet(name, widths)
    form.remark(NOT_READ)
    for section in sections:
        form.title(section.title)
        form.headings(section.headings, frozen=False)
        for row in section.rows:
            form.entry(row, {})
