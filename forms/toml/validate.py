"""Checking a file against the Struct that it is to become, so that every fault is named.

msgspec would stop at the first fault, and knows nothing of lines.
"""

from collections.abc import Callable, Mapping
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct

from campaign.kernel.refusal import raise_any
from campaign.kernel.words import listing, shortened, suggestion
from forms.toml.reader import Path, TomlSection

S = TypeVar("S", bound=Struct)

# For some types, a further test of a value: it gives what is wrong and the fix, or None.
Problem = tuple[str, str] | None
Tests = Mapping[Any, Callable[[Any], Problem]]

_PLAIN = {
    int: "a whole number",
    float: "a number",
    str: "text in quotes",
    bool: "true or false, without quotes",
}


def read_as(kind: type[S], top: TomlSection, tests: Tests | None = None) -> S:
    check_shape(top, kind, tests)
    raise_any(top.faults)
    return msgspec.convert(top.data, kind)


def check_shape(
    top: TomlSection, kind: Any, tests: Tests | None = None, *, partial: bool = False, key: str = ""
) -> None:
    """Notes the faults of the table, or of one `key`, on `top`. A `partial` table is laid over
    another, and may leave keys out."""
    path, value = ((key,), top.data[key]) if key else ((), top.data)
    _Validator(top, tests or {}, partial).check(path, value, kind)


class _Validator:
    def __init__(self, top: TomlSection, tests: Tests, partial: bool) -> None:
        self._top = top
        self._tests = tests
        self._partial = partial

    def check(self, path: Path, value: Any, kind: Any) -> None:
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            # TOML has no null, so an optional value that is there is of the other type.
            self.check(path, value, parts[0])
        elif origin is tuple:
            self._check_list(path, value, parts)
        elif origin is not dict and not (isinstance(kind, type) and issubclass(kind, Struct)):
            self._check_value(path, value, kind)
        elif not isinstance(value, dict):
            self._wrong(path, value, "a table")
        elif origin is dict:
            for key, item in value.items():
                self._check_value((*path, key), key, parts[0])
                self.check((*path, key), item, parts[1])
        else:
            self._check_struct(path, value, kind)

    def _check_struct(self, path: Path, value: dict[str, Any], kind: type[Struct]) -> None:
        fields = _fields(kind)
        for key, item in value.items():
            if key in fields:
                self.check((*path, key), item, fields[key][0])
            else:
                fix = suggestion(key, fields, 20) or "Leave it out"
                self._top.fault((*path, key), f"Unknown key “{shortened(key)}”", fix)
        for key, (_, required) in fields.items():
            if required and key not in value and not self._partial:
                self._top.fault(path, f"“{key}” is missing", "Add it")

    def _check_list(self, path: Path, value: Any, parts: tuple[Any, ...]) -> None:
        any_length = parts[-1] is Ellipsis
        if not isinstance(value, list) or not (any_length or len(value) == len(parts)):
            self._wrong(path, value, "a list in [ ]" if any_length else f"a list of {len(parts)}")
            return
        for index, item in enumerate(value):
            self.check((*path, index), item, parts[0 if any_length else index])

    def _check_value(self, path: Path, value: Any, kind: Any) -> None:
        try:
            msgspec.convert(value, kind)
        except msgspec.ValidationError:
            self._wrong(path, value, _wanted(kind))
            return
        if self._tests and kind in self._tests and (problem := self._tests[kind](value)):
            self._top.fault(path, *problem)

    def _wrong(self, path: Path, value: Any, wanted: str) -> None:
        self._top.fault(path, f"“{shortened(str(value))}” does not belong here", f"Give {wanted}")


@cache
def _fields(kind: type[Struct]) -> dict[str, tuple[Any, bool]]:
    hints = get_type_hints(kind, include_extras=True)
    return {f.encode_name: (hints[f.name], f.required) for f in msgspec.structs.fields(kind)}


def _wanted(kind: Any) -> str:
    if get_origin(kind) is Annotated:
        return str(get_args(kind)[1].description)
    if get_origin(kind) is Literal:
        return listing(map(str, get_args(kind)), "or")
    return _PLAIN[kind]
