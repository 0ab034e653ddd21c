"""Reading the boxes of a loss form. Each is named `loss:UNIT:NAME`."""

from collections.abc import Mapping

from campaign.kernel.refusal import Fault, raise_any
from campaign.kernel.words import shortened
from campaign.losses import Figure
from gm_console.desk.campaign.send_return import ReturnDraft
from gm_console.store.snapshots import digest_of
from gm_console.web import fields


def figures() -> list[Figure]:
    """Those of the boxes that were filled in."""
    left, found, faults = fields.text("figures") == "left", [], []
    for key, typed in fields.prefixed("loss").items():
        unit, _, name = key.rpartition(":")
        if fields.is_number(typed):
            found.append(Figure(unit, name, int(typed), left))
        elif typed:
            text = f"“{shortened(typed)}” is not a whole number"
            faults.append(Fault(text, place=f"{unit}, {name}"))
    raise_any(faults)
    return found


def draft() -> ReturnDraft:
    return ReturnDraft(
        fields.text("outcome"),
        figures(),
        fields.number("enemy_lost", "The enemy's total"),
        has_boxes=bool(fields.prefixed("loss")),
        unharmed=[dsu for dsu, tick in fields.prefixed("unharmed").items() if tick],
    )


def boxes_mark(filled: Mapping[str, int]) -> str:
    """Stands for what a unit's boxes hold, so that a change to any can be seen."""
    return digest_of(*sorted(filled.items()))[:8]


def changes() -> tuple[list[Figure], list[str]]:
    """The units whose boxes are not as the page filled them in, after their figures."""
    given, was = figures(), fields.prefixed("was")
    units = {key.rpartition(":")[0]: None for key in fields.prefixed("loss")}
    changed = [
        unit
        for unit in units
        if boxes_mark({f.name: f.points for f in given if f.unit == unit}) != was.get(unit)
    ]
    return [figure for figure in given if figure.unit in changed], changed
