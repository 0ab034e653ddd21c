"""The NATO symbol of a unit's type, and the outline of an aircraft. Both lie about the origin."""

from reports.drawing.palette import INK
from reports.drawing.shapes import Box, Lines, Oval, Pen, Shape, Type, centred
from reports.hexes.viewport import Run

_X, _Y = 14, 8
_PEN, _SOLID = Pen(stroke=INK, width=1.2), Pen(INK)


def _strokes(*runs: Run) -> Lines:
    return Lines(runs, _PEN)


_SLASH = _strokes(((-_X, _Y), (_X, -_Y)))
_CROSS = _strokes(((-_X, _Y), (_X, -_Y)), ((-_X, -_Y), (_X, _Y)))
_TRACK = Oval(0, 0, 9.5, 4.8, _PEN)
_SHOT = Oval(0, 0, 3.2, 3.2, _SOLID)
_WHEELS = (
    Oval(-8, _Y + 2, 1.7, 1.7, Pen("#ffffff", INK)),
    Oval(8, _Y + 2, 1.7, 1.7, Pen("#ffffff", INK)),
)
_WINGS = _strokes(((-6, 7), (-4.5, 5), (-2, 5), (0, 7), (2, 5), (4.5, 5), (6, 7)))
_BRIDGE = _strokes(((-8, 3.5), (-8, -3), (8, -3), (8, 3.5)), ((0, -3), (0, 3.5)))
_DOME = _strokes(((-_X, _Y), (-10, 3), (-5, 0), (0, -0.8), (5, 0), (10, 3), (_X, _Y)))
_HULL = Lines(
    (((-10, 0), (-3, 0), (-3, -4), (3, -4), (3, 0), (10, 0), (7, 5), (-7, 5)),), _SOLID, True
)
_RAMPART = _strokes(((-9, 3), (-5, 3), (-5, -3), (5, -3), (5, 3), (9, 3)))

# A type's name is read word by word, so "Mot Hv AA" and a user's "Mtn Art" are both drawn.
_BY_WORD: dict[str, tuple[Shape, ...]] = {
    **dict.fromkeys(("Inf", "Naval", "Marine", "Ski", "MG", "Cdo", "M/C", "Border"), (_CROSS,)),
    **dict.fromkeys(("Pz", "Tank"), (_TRACK,)),
    **dict.fromkeys(("PzG", "Mech"), (_CROSS, _TRACK)),
    **dict.fromkeys(("Eng", "Cons"), (_BRIDGE,)),
    "Static": (_CROSS, Box(-_X, _Y - 3, 2 * _X, 3, _SOLID)),
    "Fort": (_RAMPART,),
    "Cav": (_SLASH,),
    "Recon": (_SLASH, _TRACK),
    "Art": (_SHOT,),
    "Gun": (_TRACK, _SHOT),
    "AT": (_strokes(((-_X, _Y), (0, -_Y), (_X, _Y))),),
    "AA": (_DOME,),
    "Flotilla": (_HULL,),
}
_QUALIFIERS: dict[str, tuple[Shape, ...]] = {
    "Mot": _WHEELS,
    "M/C": _WHEELS,
    "Para": (_WINGS,),
    "Mtn": (Lines((((-4.5, _Y), (0, 3), (4.5, _Y)),), _SOLID, closed=True),),
}
# What the symbol alone does not tell is written beside it.
_NOTES = {
    **{"Lt": "Lt", "Hv": "Hv", "MG": "MG", "Ski": "Ski", "Cdo": "Cd", "M/C": "MC"},
    **{"Border": "Bd", "Naval": "Nv", "Marine": "Mr", "Cons": "Cn"},
}

_HALF_PLANE = (
    (1.5, -8),
    (1.7, -4),
    (12, -1.5),
    (12, 1),
    (1.5, 1.5),
    (1, 6.5),
    (4.5, 8),
    (4.5, 9.5),
)
PLANE: Run = ((0, -10), *_HALF_PLANE, (0, 9), *((-x, y) for x, y in reversed(_HALF_PLANE)))


def type_symbol(type: str) -> list[Shape]:
    """A type with no known word has its name in the box."""
    words = type.split()
    arm = [shape for word in words for shape in _BY_WORD.get(word, ())]
    extras = [shape for word in words for shape in _QUALIFIERS.get(word, ())]
    if not arm:
        foot = all(word in _QUALIFIERS for word in words)
        arm = [_CROSS if foot else centred(0, 0, type, Type(9, face="bold"), 2 * _X - 3)]
    return [Box(-_X, -_Y, 2 * _X, 2 * _Y, Pen("#fbf8ee", INK, 1.2)), *arm, *extras]


def type_note(type: str) -> str:
    return next((_NOTES[word] for word in type.split() if word in _NOTES), "")
