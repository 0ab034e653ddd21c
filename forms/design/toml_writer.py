"""A campaign as a TOML file, laid out as a person would write it."""

from textwrap import wrap
from typing import Any

import tomlkit
from tomlkit.items import Array, InlineTable

from forms.design.design import Design
from forms.design.document import Document, document_of

_WIDTH = 98
_ONE_TO_A_LINE = ("rows", "places", "rsus", "conditions", "platoons")


def write_toml(design: Design) -> bytes:
    file = tomlkit.document()
    roster = ["The roster is left out: only a workbook holds one."] if design.roster else []
    for remark in (*design.remarks, *roster):
        for line in wrap(remark, _WIDTH):
            file.add(tomlkit.comment("".join(filter(str.isprintable, line))))
    if design.step:
        file["step"] = design.step
        file["step"].comment("When this was exported. `konrad revise` needs it as it is.")
    file.update(_laid_out(document_of(design.campaign)))
    return tomlkit.dumps(file).encode()


def _laid_out(table: Document) -> Document:
    # After `attachment = []`, TOML would refuse an `[[attachment]]` that the GM adds.
    given = ((key, value) for key, value in table.items() if key != "attachment" or value)
    return {key: _value(key, value) for key, value in given}


def _value(key: str, value: Any) -> Any:
    match value:
        case [*rsus] if key == "rsus" and any("platoons" in rsu for rsu in rsus):
            return [_laid_out(rsu) for rsu in rsus]
        case list() if key in _ONE_TO_A_LINE:
            return _one_to_a_line(value)
        case [dict(), *_]:
            return [_laid_out(table) for table in value]
        case dict() if key in ("sectors", "equipment"):
            return {name: _inline(details) for name, details in value.items()}
        case dict():
            return _inline(value) if key == "modifiers" else _laid_out(value)
    return value


def _one_to_a_line(items: list[Any]) -> Array:
    array = tomlkit.array()
    array.extend(_inline(item) if isinstance(item, dict) else item for item in items)
    return array.multiline(True)


def _inline(table: Document) -> InlineTable:
    inline = tomlkit.inline_table()
    inline.update({k: _inline(v) if isinstance(v, dict) else v for k, v in table.items()})
    return inline
