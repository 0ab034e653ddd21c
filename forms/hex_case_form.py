"""The calculator's form, turned into a case."""

import re
from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import Any, NamedTuple

from campaign.kernel.refusal import refuse
from campaign.kernel.words import pick
from forms.hex_case import read_case
from forms.hex_scenario.loader import charts_of
from forms.toml.reader import Path, TomlSection
from scenarios.europa.calculator import HexCase
from scenarios.europa.model.hexes import HexGrid, hexside

MOST_UNITS, MOST_STEPS = 12, 8
_TARGET = "0505"
_ROAD = [f"050{column}" for column in range(1, MOST_STEPS + 2)]


class FormCase(NamedTuple):
    """`document` is the same case as a file would give it."""

    case: HexCase
    document: dict[str, Any]


def read_case_form(sent: Mapping[str, str], options: Iterable[str]) -> FormCase:
    """`ask` is "attack", "overrun" or "move". The fields of a row are named as `attacker2-size`."""
    _check_ground(sent)
    document: dict[str, Any] = {key: sent[key] for key in ("rules", "weather") if sent.get(key)}
    document |= {"options": list(options), "map": {"arctic": "arctic" in sent}}
    document |= (_move if sent.get("ask") == "move" else _fight)(sent, document["map"])

    def locate(path: Path) -> str:
        is_unit = len(path) > 1 and path[0] == "unit"
        return str(document["unit"][path[1]]["id"]) if is_unit else ""

    return FormCase(read_case(TomlSection(document, locate)), document)


def in_form_words(text: str, ask: str) -> str:
    """Whoever filled in the form never saw the numbers of its hexes."""
    names = {_TARGET: "the defender's hex"}
    if ask == "move":
        names = {at: f"hex {n}" if n else "the start" for n, at in enumerate(_ROAD)}
    return re.sub(r"\b0\d0\d\b", lambda at: names.get(at[0], "its hex"), text)


def rows_used(sent: Mapping[str, str], kind: str, most: int) -> list[int]:
    """The numbers of the rows whose first field is filled in."""
    key = "terrain" if kind == "step" else "factors"
    return [n for n in range(1, most + 1) if sent.get(f"{kind}{n}-{key}", "").strip()]


def _check_ground(sent: Mapping[str, str]) -> None:
    """These values become keys of the case's map, which has other keys too."""
    charts = charts_of("core")
    for key, value in sent.items():
        if value and key.endswith("terrain"):
            pick(value, charts.terrain, "terrain")
        elif value and key.endswith("across"):
            pick(value, charts.hexsides, "hexside")


def _fight(sent: Mapping[str, str], ground: dict[str, Any]) -> dict[str, Any]:
    attackers, defenders = _units(sent, "attacker"), _units(sent, "defender")
    is_overrun = sent.get("ask") == "overrun"
    ground.setdefault(sent.get("terrain", "clear"), []).append(_TARGET)
    ground["forts"] = [_TARGET] if "fort" in sent else []
    for unit in defenders.values():
        unit["hex"] = _TARGET
    crossings: dict[str, list[dict[str, Any]]] = {}
    for row, unit in attackers.items():
        crossings.setdefault(sent.get(f"attacker{row}-across", ""), []).append(unit)
    if is_overrun and len(crossings) > 1:
        raise refuse("An overrun is made from one hex", "E13", fix="Give all the same hexside")
    # Attackers are spread around the hex, so that as few as may be are overstacked.
    around = HexGrid().neighbours(_TARGET)[: 1 if is_overrun else None]
    if len(crossings) > len(around):
        raise refuse("A hex has only six sides", fix="Name fewer kinds of hexside")
    for index, (across, units) in enumerate(crossings.items()):
        hexes = around[index :: len(crossings)]
        for unit, at in zip(units, cycle(hexes)):
            unit["hex"] = at
        if across:
            ground.setdefault(across, []).extend(hexside(_TARGET, at) for at in hexes)
    ask: dict[str, Any] = {"overrun" if is_overrun else "attack": _TARGET}
    ask["by"] = [unit["id"] for unit in attackers.values()]
    if not is_overrun:
        ask |= {"amphibious": True} if "amphibious" in sent else {}
        ask |= {"roll": _number(sent["roll"])} if sent.get("roll") else {}
    return {"unit": [*attackers.values(), *defenders.values()], "ask": [ask]}


def _move(sent: Mapping[str, str], ground: dict[str, Any]) -> dict[str, Any]:
    mover, *_ = _units(sent, "mover").values()
    if not (steps := rows_used(sent, "step", MOST_STEPS)):
        raise refuse("No hex is entered", fix="Choose the terrain of at least one")
    for row, here, there in zip(steps, _ROAD, _ROAD[1:], strict=False):
        ground.setdefault(sent[f"step{row}-terrain"], []).append(there)
        if across := sent.get(f"step{row}-across"):
            ground.setdefault(across, []).append(hexside(here, there))
        if f"step{row}-road" in sent:
            ground.setdefault("road", []).append([here, there])
    ask = {"move": mover["id"], "path": _ROAD[1 : len(steps) + 1]}
    return {"unit": [mover | {"hex": _ROAD[0]}], "ask": [ask]}


def _units(sent: Mapping[str, str], kind: str) -> dict[int, dict[str, Any]]:
    if not (rows := rows_used(sent, kind, MOST_UNITS)):
        raise refuse(f"There is no {kind}", fix="Give its factors, such as 7-6")
    is_axis = (sent.get("side", "axis") == "axis") != (kind == "defender")
    units = {}
    for row in rows:
        factors, type_, size = (
            sent.get(f"{kind}{row}-{key}", "") for key in ("factors", "type", "size")
        )
        unit: dict[str, Any] = {"id": f"{kind.capitalize()} {row}"}
        unit["side"] = "axis" if is_axis else "allied"
        unit["counter"] = f"{''.join(factors.split())} {type_} {size}"
        if turns := sent.get(f"{kind}{row}-supply"):
            unit["out_of_supply"] = _number(turns)
        units[row] = unit
    return units


def _number(typed: str) -> int | str:
    """Anything else is left for the case's reader to refuse."""
    return int(typed) if len(typed) == 1 and typed in "0123456789" else typed
