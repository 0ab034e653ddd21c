"""A battlefield in its frame with a key, bare or with a battle's zones and objectives (K7.5)."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from operator import itemgetter

from campaign.kernel.words import listing
from campaign.units import FORW, REAR
from reports.battlefield.ground import SIDE, ground, place_names, swatch
from reports.drawing.fitting import guessed_width
from reports.drawing.palette import GOLD, INK, MUTED, PAPER, WHITE, SideColours
from reports.drawing.shapes import (
    Box,
    Group,
    Label,
    Oval,
    Pen,
    Picture,
    Shape,
    Type,
    centred,
    line,
    polygon,
)
from scenarios.battlefield import field as f
from scenarios.battlefield.field import Field
from scenarios.battlefield.grid import Hex, centre
from scenarios.battlefield.objectives import land_in
from scenarios.battlefield.setup import FieldSetup
from scenarios.zones import EAST, NORTH, SOUTH, WEST, Area

MARGIN = 46
_WIDTH = SIDE + 2 * MARGIN
_INWARD = {WEST: (1, 0), NORTH: (0, 1), EAST: (-1, 0), SOUTH: (0, -1)}
_SMALL = Type(12, MUTED)
_NO_MANS_LAND = "No man's land"


def field_picture(field: Field, label: str) -> Picture:
    """`label` is the sector's."""
    named = listing(place.name for place in field.places[:6])
    description = f"The battlefield of {label}{f', with {named}' if named else ''}."
    title = centred(SIDE / 2, -32, label, Type(17, INK, "title"), SIDE)
    return _framed(field, [], [title], field.objectives, description)


def setup_picture(setup: FieldSetup, looks: Mapping[str, SideColours]) -> Picture:
    zones, unit = setup.zones, SIDE / setup.field.size
    attacker, defender = looks[setup.attacker.side].colour, looks[setup.defender.side].colour
    defended = _around((*zones.forward, zones.rear))
    between = _around((*zones.no_mans_land, defended))
    cut = partial(_in_play, setup.field)
    washes = [
        *(_box(cut(area), unit, Pen(attacker, opacity=0.07)) for area in zones.entries.values()),
        _box(cut(defended), unit, Pen(defender, opacity=0.06)),
        *_boundary(cut(between), setup, Pen(stroke=attacker, width=3)),
        *_boundary(cut(defended), setup, Pen(stroke=defender, width=3)),
        *_boundary(cut(zones.rear), setup, Pen(stroke=defender, width=2.4, dash=(9, 7))),
    ]
    tags = [
        *(tag for a in zones.no_mans_land[:1] for tag in _tag(a, setup, _NO_MANS_LAND, MUTED)),
        *(tag for a in zones.forward[:1] for tag in _tag(a, setup, FORW, defender)),
        *_tag(zones.rear, setup, REAR, defender),
        *(shape for edge in zones.entries for shape in _entry(setup, edge, attacker)),
    ]
    description = (
        f"Set-up zones for {setup.sector.label}. The attacker enters from the "
        f"{listing(zones.entries)}; the defender's REAR zone is {zones.rear}."
    )
    return _framed(setup.field, washes, tags, [site.at for site in setup.sites], description)


def brush_picture(brush: str) -> Picture:
    """A sample of what the GM may paint, such as `woods` or `axis trench`."""
    kind = brush.rpartition(" ")[2]
    sample = swatch(kind if kind in f.FIELDWORKS else brush)
    return Picture(26, 20, [Group(13, 10, list(sample), 19)], "Sample")


def _framed(
    field: Field, under: list[Shape], over: list[Shape], objectives: Sequence[Hex], description: str
) -> Picture:
    key, depth = _key(field, bool(objectives))
    height, paper = _WIDTH + depth, Pen(PAPER)
    mat = (
        Box(-MARGIN, -MARGIN, _WIDTH, MARGIN, paper),
        Box(-MARGIN, -MARGIN, MARGIN, height, paper),
        Box(SIDE, -MARGIN, MARGIN, height, paper),
        Box(-MARGIN, SIDE, _WIDTH, MARGIN + depth, paper),
        Box(0, 0, SIDE, SIDE, Pen(stroke=INK, width=1.6)),
    )
    unit = SIDE / field.size
    flags = (
        shape
        for number, (x, y) in enumerate(map(centre, objectives), 1)
        for shape in _flag(x * unit, y * unit, str(number))
    )
    names = place_names(field, objectives, (tag for tag in over if isinstance(tag, Box)))
    shapes = [ground(field), *under, *mat, *_scales(field), *over, *names, *flags, *key]
    return Picture(_WIDTH, height, [Group(MARGIN, MARGIN, shapes)], description)


def _flag(x: float, y: float, number: str) -> list[Shape]:
    return [Oval(x, y, 10, 10, Pen(GOLD, INK, 1.8)), centred(x, y, number, Type(13, INK, "bold"))]


def _scales(field: Field) -> Iterator[Shape]:
    unit, step = SIDE / field.size, 5 * -(-field.size // 60)
    for number in (1, *range(step, field.size + 1, step)):
        along = (number - 0.5) * unit
        yield from (centred(along, y, str(number), _SMALL) for y in (-10, SIDE + 10))
        yield from (centred(x, along, str(number), _SMALL) for x in (-12, SIDE + 12))
    x = SIDE + 30
    yield polygon(Pen(INK), (x, -38), (x + 6, -18), (x, -23), (x - 6, -18))
    yield centred(x - 15, -28, "N", Type(13, INK, "bold"))


def _key(field: Field, objectives: bool) -> tuple[list[Shape], float]:
    """The signs that this map uses, and how much room they take below the frame."""
    words = [word for word, hexes in field.where.items() if hexes]
    words += (kind for kind in f.FIELDWORKS if any(w.kind == kind for w in field.fieldworks))
    shapes: list[Shape] = []
    x, y = 0.0, SIDE + MARGIN + 10.0
    for word in (*words, *(["objective"] if objectives else ())):
        width = 42 + 13 * guessed_width(word)
        if x + width > SIDE + 14:
            x, y = 0, y + 23
        sample = _flag(x + 11, y, "") if word == "objective" else []
        shapes += sample or [Group(x + 11, y, list(swatch(word)), 17)]
        shapes.append(Label(x + 27, y + 4.5, word.capitalize(), Type(13)))
        x += width
    note = "Rivers, roads and named places follow the campaign's map; the rest is invented."
    shapes.append(Label(0, y + 28, f"A hex is {field.metres} m. {note}", _SMALL, room=SIDE))
    return shapes, y + 40 - SIDE - MARGIN


def _around(areas: Sequence[Area]) -> Area:
    """The smallest area that holds them all. The zones nest."""
    west, east = min(area.west for area in areas), max(area.east for area in areas)
    return Area(west, min(area.north for area in areas), east, max(area.south for area in areas))


def _in_play(field: Field, area: Area) -> Area:
    """Without the columns and rows that lie wholly beyond the field's land."""
    if not (field.where[f.OUT_OF_PLAY] and field.land):
        return area
    columns, rows = zip(*field.land, strict=True)
    # A little beyond, so that a zone's name need not hide the land.
    west, north = max(area.west, min(columns) - 2), max(area.north, min(rows) - 2)
    east, south = min(area.east, max(columns) + 2), min(area.south, max(rows) + 2)
    return Area(west, north, east, south) if west <= east and north <= south else area


def _box(area: Area, unit: float, pen: Pen) -> Box:
    x, y = (area.west - 1) * unit, (area.north - 1) * unit
    return Box(x, y, len(area.columns) * unit, len(area.rows) * unit, pen)


def _boundary(area: Area, setup: FieldSetup, pen: Pen) -> Iterator[Shape]:
    """The sides of an area that face an entry edge."""
    box = _box(area, SIDE / setup.field.size, pen)
    west, north, east, south = box.x, box.y, box.x + box.width, box.y + box.height
    for edge in setup.zones.entries:
        x, y = (west if edge == WEST else east), (north if edge == NORTH else south)
        upright = edge in (WEST, EAST)
        yield line(pen, (x, north), (x, south)) if upright else line(pen, (west, y), (east, y))


def _tag(area: Area, setup: FieldSetup, text: str, colour: str) -> list[Shape]:
    """A zone's name, in its north-west corner or below any objective there."""
    unit = SIDE / setup.field.size
    box = _box(_in_play(setup.field, area), unit, Pen())
    width = min(box.width - 4, 12 + 14 * guessed_width(text))
    lines = [text] if width > 10 * guessed_width(text) else text.rsplit(" ", 1)
    x, y, type = box.x + 2, box.y + 2, Type(12.5, WHITE, "bold")
    height = 3 + 14 * len(lines)
    for east, south in sorted((centre(site.at) for site in setup.sites), key=itemgetter(1)):
        if -11 < east * unit - x < width + 11 and -11 < south * unit - y < height + 11:
            y = south * unit + 12
    return [
        Box(x, y, width, height, Pen(colour)),
        *(
            centred(x + width / 2, y + 8.5 + 14 * n, t, type, width - 3)
            for n, t in enumerate(lines)
        ),
    ]


def _entry(setup: FieldSetup, edge: str, colour: str) -> Iterator[Shape]:
    """A bold edge, arrows inwards from it, and who comes that way."""
    east, south = _INWARD[edge]
    x, y = SIDE / 2 * (1 - east), SIDE / 2 * (1 - south)

    def at(inward: float, aside: float) -> tuple[float, float]:
        return x + east * inward - south * aside, y + south * inward + east * aside

    area, unit = setup.zones.entries[edge], SIDE / setup.field.size
    # The edge is marked only where there is land to enter.
    lines = {hex_[abs(east)] for hex_ in land_in(setup.field, area)} or {1, setup.field.size}
    ends = (min(lines) - 1) * unit - SIDE / 2, max(lines) * unit - SIDE / 2
    first, last = sorted((east - south) * end for end in ends)
    yield line(Pen(stroke=colour, width=5), at(0, first), at(0, last))
    arrows = 4 if last - first > 0.9 * SIDE else 2
    for aside in (first + (last - first) * (n + 0.5) / arrows for n in range(arrows)):
        half = ((-42, 5), (-33, 5), (-33, 12))
        outline = (*half, (-21, 0), *((inward, -out) for inward, out in reversed(half)))
        yield polygon(Pen(colour), *(at(inward, aside + out) for inward, out in outline))
    names = [c.force.dsu for c in setup.attacker.contingents if c.force.edge == edge]
    text = ", ".join(names) or setup.attacker.name
    if east:
        yield from _tag(area, setup, text, colour)
    else:
        room = max(60, (last - first) / arrows - 28)
        yield centred(*at(-32, (first + last) / 2), text, Type(14, colour, "bold"), room)
