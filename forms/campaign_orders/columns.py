"""Finding an order table's heading row, and what each of its columns holds."""

import re
from collections import defaultdict

from forms.text.tokens import key_of

DSU, RSU, ORDER, POSTURE, PLOT, NOTES, DAY = (
    "DSU",
    "RSU",
    "Order",
    "Posture",
    "Plot",
    "Notes",
    "Day",
)
# Columns that stand for a note, by the words that the note would begin with.
SWITCHES = {
    "Night attack": "night nightattack",
    "SMO": "smo strategicmove",
    "Retreat to": "retreat retreatto retreatsector",
    "Tank riders": "riders tankriders",
    "Air strikes": "air airstrikes strikes",
}
_SPELLINGS = {
    DSU: "dsu dsus dsuid dsuname division divisions div formation",
    RSU: "rsu rsus rcu rsuid rsuname regiment regiments regt rgt",
    ORDER: "order orders action command neworder todayorder ordertoday",
    POSTURE: "posture stance",
    PLOT: "plot plots target destination moveto to path route plotsector targetsector",
    NOTES: "notes note remarks remark comments comment",
    DAY: "day turn",
    **SWITCHES,
}
_MEANINGS = {word: column for column, words in _SPELLINGS.items() for word in words.split()}
_HINT = re.compile(r"[(\[\n].*|[\d\s]+$", re.DOTALL)
_LONGEST_HEADING = 80

Columns = dict[str, list[int]]


def columns_of(cells: list[str]) -> Columns | None:
    """The columns by what they hold, if these cells are an order table's headings."""
    if not any(map(may_hold_headings, cells)):
        return None
    columns: Columns = defaultdict(list)
    keys = [key_of(_HINT.sub("", cell[:_LONGEST_HEADING])) for cell in cells]
    for index, (cell, key) in enumerate(zip(cells, keys, strict=True)):
        # "RSU / Regiment" is known by either half.
        halves = {_MEANINGS.get(key_of(half)) for half in cell[:_LONGEST_HEADING].split("/")}
        if column := _MEANINGS.get(key) or (halves.pop() if len(halves) == 1 else None):
            columns[column].append(index)
    # These two could mean other things, so they count only where nothing better does.
    if "unit" in keys:
        columns.setdefault(DSU if RSU in columns else RSU, [keys.index("unit")])
    if "sector" in keys and ORDER in columns and keys.index("sector") > columns[ORDER][0]:
        columns.setdefault(PLOT, [keys.index("sector")])
    return dict(columns) if RSU in columns and ORDER in columns else None


def may_hold_headings(text: str) -> bool:
    text = text.casefold()
    return "order" in text or "action" in text or "command" in text
