"""NATO counters for the DSUs that a view holds, and for the enemy that it sees."""

from msgspec import Struct

from campaign.phases import ORDERS
from campaign.units import ARMOUR, FOOT, MOTORIZED, Dsu
from campaign.view import View
from reports.drawing.palette import GOLD, INK, SideColours, side_colours
from reports.drawing.shapes import Box, Group, Lines, Oval, Pen, Shape, Type, centred, polygon
from reports.maps import symbols
from reports.maps.viewport import Viewport

UNKNOWN = "unknown"
_HALF_WIDTH, _HALF_HEIGHT = 39, 12
_PITCH = 27  # from one counter of a stack to the next
_TALLEST_STACK = 64
# Along the top edge, clear of where arrowheads land.
_MARK_SPOTS = ((28, -10.5), (16, -10.5), (4, -10.5), (-30, -10.5))
_RING = Box(-43.5, -16.5, 87, 33, Pen(GOLD, INK, 1.5))


class DsuCounter(Struct, frozen=True):
    """`arm` is an RSU type, or unknown for an enemy."""

    side: str
    arm: str
    text: str
    marks: tuple[str, ...] = ()


def stacks(view: View, plots: bool) -> dict[str, list[DsuCounter]]:
    """The counters in each sector. Attackers wait where they came from until the result is in."""
    jumping_off = {
        force.dsu: force.came_from
        for battle in view.battles.values()
        for force in battle.forces
        if not battle.settled and view.owners.get(force.came_from) == force.side
    }
    dsus: dict[str, list[Dsu]] = {}
    for dsu in view.dsus.values():
        if dsu.on_map:
            dsus.setdefault(jumping_off.get(dsu.id, dsu.sector), []).append(dsu)
    # An arrow that leaves a stack does not show whose it is, so the counters do.
    pointing = plots and view.phase == ORDERS
    found = {
        sector: [
            counter_of(dsu, _heading(view, dsu) if pointing and len(stack) > 1 else "")
            for dsu in stack
        ]
        for sector, stack in dsus.items()
    }
    for sector, contact in view.contacts.items():
        names = [*contact.names, *["enemy"] * (contact.count - len(contact.names))]
        found.setdefault(sector, []).extend(
            DsuCounter(contact.side, UNKNOWN, name) for name in names
        )
    return found


def _heading(view: View, dsu: Dsu) -> str:
    if dsu.orders is None or not dsu.orders.plot:
        return ""
    return symbols.HEADINGS.get(view.setting.board.edge(dsu.sector, dsu.orders.plot[0]), "")


def counter_of(dsu: Dsu, heading: str = "") -> DsuCounter:
    live = dsu.live
    types = {rsu.type for rsu in live}
    marks = (
        (bool(heading), heading),
        (any(rsu.shattered for rsu in live), symbols.SHATTERED),
        (not dsu.supplied, symbols.OUT_OF_SUPPLY),
        (dsu.dormant, symbols.DORMANT),
    )
    arm = next((arm for arm in (ARMOUR, MOTORIZED) if arm in types), FOOT)
    return DsuCounter(dsu.side, arm, dsu.id, tuple(mark for applies, mark in marks if applies))


def draw_stacks(
    view: View, window: Viewport, standing: dict[str, list[DsuCounter]], ringed: str
) -> list[Shape]:
    looks = side_colours(view.setting)
    shapes: list[Shape] = []
    for sector in window.sectors(view.setting.board):
        if stack := standing.get(sector.id):
            x, y = window.centre(sector)
            scale = min(1, _TALLEST_STACK / (_PITCH * len(stack)))
            for place, counter in enumerate(stack):
                drawn = draw_counter(counter, looks[counter.side])
                if ringed and counter.text == ringed and counter.arm != UNKNOWN:
                    drawn.insert(0, _RING)
                below = (place - (len(stack) - 1) / 2) * _PITCH * scale
                shapes.append(Group(x, y + 2 + below, drawn, scale))
    return shapes


def draw_counter(counter: DsuCounter, livery: SideColours) -> list[Shape]:
    """About its centre. One side's are solid and square, the other's hollow with cut corners."""
    x, y, cut = _HALF_WIDTH, _HALF_HEIGHT, 0 if livery.solid else 4
    half = ((cut - x, -y), (x - cut, -y), (x, cut - y), (x, y - cut))
    outline = (*half, *((-east, -south) for east, south in half))
    shapes: list[Shape] = [
        polygon(Pen(livery.fill, livery.colour, 1.6), *outline),
        *arm_symbol(-26, 0, counter.arm, livery.lettering),
        centred(11.5, 0, counter.text, Type(13, livery.lettering, "bold"), 51),
    ]
    for spot, mark in zip(_MARK_SPOTS, counter.marks, strict=False):
        shapes += symbols.counter_mark(*spot, mark)
    return shapes


def arm_symbol(x: float, y: float, arm: str, colour: str) -> list[Shape]:
    pen = Pen(stroke=colour, width=1.2)
    left, right, top, bottom = x - 9.5, x + 9.5, y - 6.5, y + 6.5
    frame = Box(left, top, right - left, bottom - top, pen)
    if arm == UNKNOWN:
        return [frame, centred(x, y, "?", Type(11, colour, "bold"))]
    if arm == ARMOUR:
        return [frame, Oval(x, y, 6.5, 3.4, pen)]
    strokes = [((left, top), (right, bottom)), ((left, bottom), (right, top))]
    if arm == MOTORIZED:
        strokes.append(((x, top), (x, bottom)))
    return [frame, Lines(strokes, pen)]
