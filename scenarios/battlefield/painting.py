"""The GM's changes to a battlefield (K14.3, K14.4, K14.5)."""

import re
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from campaign.kernel.refusal import Fault, raise_any, refuse
from campaign.kernel.words import fold, listing, shortened
from scenarios.battlefield import field as f
from scenarios.battlefield.field import Field, Fieldwork
from scenarios.battlefield.grid import Hex

FLAT, BARE, ORIGINAL = "flat", "bare", "original"
_HEXES = re.compile(r"([0-9]{1,4}),([0-9]{1,4})(?:[-–]([0-9]{1,4}),([0-9]{1,4}))?")
_NOTHING_ON = (f.LAKE, f.OUT_OF_PLAY)


def brushes(sides: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """All that can be painted, under headings."""
    return {
        "Cover": f.COVERS,
        "Height": (FLAT, *f.LEVELS),
        "On the ground": f.MARKS,
        "Fieldworks, which only their side sees": tuple(
            f"{side} {kind}" for side in sides for kind in f.FIELDWORKS
        ),
        "Take away": (BARE, ORIGINAL),
    }


def brush_named(typed: str, known: Collection[str]) -> str:
    """A fieldwork's side is never guessed, as the wrong one would be shown it."""
    wanted = fold(typed)
    if found := [brush for brush in known if fold(brush) == wanted]:
        return found[0]
    choices = [brush for brush in known if wanted in brush.split()] or known
    text = f"There is no thing to paint “{shortened(typed)}”"
    raise refuse(text, fix=f"Use {listing(choices, 'or')}")


def read_hexes(typed: str, size: int) -> list[Hex]:
    """`12,7 13,7`, and `1,1-4,6` for a block."""
    blocks, faults = {}, []
    joined = re.sub(r" ?([,–-]) ?", r"\1", " ".join(re.sub("[();]", " ", typed).split()))
    for part in dict.fromkeys(joined.split()):
        if not (found := _HEXES.fullmatch(part)):
            fix = "Write a column and a row, such as 12,7, with a space before the next hex"
            faults.append(Fault(f"“{shortened(part)}” is not a hex", fix=fix))
            continue
        numbers = [int(number) for number in found.groups() if number]
        if not all(1 <= number <= size for number in numbers):
            fix = f"Columns and rows run from 1 to {size}"
            faults.append(Fault(f"{part} is off the battlefield", fix=fix))
        blocks[part] = numbers[::2], numbers[1::2]
    raise_any(faults[:20])
    if not blocks:
        raise refuse("No hex was chosen", fix="Choose one or more, such as 12,7")
    rows_of: dict[int, int] = {}  # a bit for each row, so that many large blocks cost little
    for columns, rows in blocks.values():
        for column in range(min(columns), max(columns) + 1):
            rows_of[column] = rows_of.get(column, 0) | (2 << max(rows)) - (1 << min(rows))
    return [(c, row) for c, bits in rows_of.items() for row in range(size + 1) if bits >> row & 1]


def paintable(field: Field, brush: str, hexes: list[Hex]) -> list[Hex]:
    """A line of fieldworks that is drawn across a river leaves the water out."""
    if brush.rpartition(" ")[2] not in f.FIELDWORKS:
        return hexes
    if not (dry := [at for at in hexes if at in field.land]):
        raise refuse("Fieldworks stand only on land that is in play", fix="Choose other hexes")
    return dry


def painted(field: Field, brush: str, hexes: Collection[Hex], original: Field) -> Field:
    ground = [list(row) for row in field.ground]
    for column, row in hexes:
        words = ground[row][column]
        ground[row][column] = (
            original.words((column, row)) if brush == ORIGINAL else _words(words, brush)
        )
    chosen, works = set(hexes), field.fieldworks
    side, _, kind = brush.rpartition(" ")
    if kind in f.FIELDWORKS:
        works = tuple(dict.fromkeys((*works, *(Fieldwork(kind, side, *at) for at in hexes))))
    elif brush in (BARE, ORIGINAL):
        works = tuple(work for work in works if work.at not in chosen)
    field = replace(field, ground=tuple(map(tuple, ground)))
    return replace(field, fieldworks=tuple(work for work in works if work.at in field.land))


def redrawn(field: Field, old: Field, new: Field) -> Field:
    """`new`, with all that the GM has painted over `old`. On another size of grid, none fits."""
    if not field.size == old.size == new.size:
        return new
    ground = tuple(
        tuple(drawn if has == was else has for has, was, drawn in zip(*rows, strict=True))
        for rows in zip(field.ground, old.ground, new.ground, strict=True)
    )
    new = replace(new, ground=ground)
    return replace(
        new,
        objectives=tuple(at for at in field.objectives if at in new.land),
        fieldworks=tuple(work for work in field.fieldworks if work.at in new.land),
    )


def _words(words: f.Words, brush: str) -> f.Words:
    if brush in _NOTHING_ON:
        return (brush,)
    if brush == f.BRIDGE:
        return f.in_order((f.RIVER, f.TRACK if f.TRACK in words else f.ROAD))
    replaced: tuple[str, ...] = f.MARKS if brush == BARE else ()
    if brush in f.COVERS:
        replaced = (*f.COVERS, *f.LEVELS, f.STREAM) if brush == f.RIVER else f.COVERS
    elif brush in (FLAT, *f.LEVELS):
        replaced = f.LEVELS
    return f.in_order((brush, *(word for word in words if word not in replaced)))
