"""The names that stored games go by, as lines of text.

A hex game in the middle of a combat holds the names of functions (`agenda.Step`), and its orders
hold the names of classes (`commands.py`). Every stored Struct holds the names of its fields.
`python -m tests.promises.stored_names` adds a release's names to `stored_names.txt`.
"""

from pathlib import Path

from msgspec import inspect

from campaign.battle import Battle
from campaign.definition import Setting
from campaign.kernel.events import Event
from campaign.orders import Draft
from campaign.state import State
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.state import HexState
from scenarios.europa.rules.agenda import _STEPS
from scenarios.europa.titles import OPTIONS, TITLES

PINNED = Path(__file__).with_name("stored_names.txt")
REQUIRED = " (required)"
STORED = {
    "hex-state": HexState,
    "hex-scenario": Scenario,
    "campaign-state": State,
    "campaign-setting": Setting,
    "campaign-orders": Draft,
    "campaign-battle": Battle,
    "event": Event,
}


def stored_names():
    named = {"step": _STEPS, "option": OPTIONS, "title": TITLES}
    return {f"{what} {name}" for what, names in named.items() for name in names} | {
        line for name, kind in STORED.items() for line in lines_of(inspect.type_info(kind), name)
    }


def lines_of(kind, path):
    """Each field, tag and fixed word, by where it lies: a class itself may be renamed."""
    match kind:
        case inspect.StructType():
            path += f"<{kind.tag}>" if kind.tag else ""
            yield path
            for number, field in enumerate(kind.fields):
                inner = f"{path}.{number if kind.array_like else field.encode_name}"
                yield from (inner, inner + REQUIRED) if field.required else (inner,)
                yield from lines_of(field.type, inner)
        case inspect.LiteralType():
            yield from (f"{path} = {value}" for value in kind.values)
        case inspect.UnionType():
            yield from (line for each in kind.types for line in lines_of(each, path))
        case inspect.DictType():
            yield from lines_of(kind.value_type, f"{path}[]")
        case inspect.CollectionType():
            yield from lines_of(kind.item_type, f"{path}[]")
        case inspect.Metadata():
            yield from lines_of(kind.type, path)


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    PINNED.write_text("\n".join(sorted(pinned() | stored_names())) + "\n", encoding="utf-8")
