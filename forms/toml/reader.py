"""Reading nested tables with care: every fault is gathered, each with its place."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime
from typing import Any

from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import fold, listing, shortened, suggestion

# The keys and list positions that lead to a value.
Path = tuple[str | int, ...]
Locate = Callable[[Path], str]

LARGEST = 1_000_000
MOST_FAULTS = 200
_CODE_FENCE = re.compile(r"\A```\w*$|^```\s*\Z", re.MULTILINE)


class Wording:
    """How faults speak of keys and values: as TOML spells them, unless a subclass knows better."""

    text = "text in quotes"
    flag = "true or false, without quotes"
    date = "a date as year-month-day, such as 1941-11-18"
    span = "[lowest, highest]"
    strength = "[current, full]"
    days = "a list of day numbers, such as [2, 3]"
    origin = "[latitude, longitude] in degrees"
    points = "each [km east, km south]"
    modifiers = "a number for each side, such as { red = -3 }"

    def name(self, path: Path) -> str:
        return str(path[-1])

    def quote(self, path: Path, value: object) -> str:
        return str(value).lower() if isinstance(value, bool) else str(value)

    def fix(self, wanted: str, value: object) -> str:
        quoted = isinstance(value, str) and value.isdigit() and "number" in wanted
        return f"Give {wanted}, without quotes" if quoted else f"Give {wanted}"


class TomlSection:
    """One table of a file. A value that is missing or wrong is noted, and gives the default."""

    def __init__(
        self,
        data: dict[str, Any],
        locate: Locate,
        path: Path = (),
        faults: list[Fault] | None = None,
        wording: Wording | None = None,
    ) -> None:
        self.data = data
        self.path = path
        self.faults = [] if faults is None else faults
        self.wording = wording or Wording()
        self._locate = locate

    def __contains__(self, key: str) -> bool:
        return key in self.data

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def place(self, *keys: str | int) -> str:
        return self._locate((*self.path, *keys))

    def fault(self, at: str | Path, text: str, fix: str = "", rule: str = "") -> None:
        if len(self.faults) < MOST_FAULTS:
            keys = (at,) if isinstance(at, str) else at
            self.faults.append(Fault(text, rule, self.place(*keys), fix))

    def allow(self, *known: str) -> "TomlSection":
        for key in self.data:
            if key not in known:
                self.fault(key, f"Unknown key “{shortened(key)}”", suggestion(key, known, 20))
        return self

    def require(self, *keys: str) -> None:
        for key in keys:
            if key not in self.data:
                self.fault(key, f"“{self.wording.name((*self.path, key))}” is missing", "Add it")

    def wrong(self, key: str, wanted: str) -> None:
        path = (*self.path, key)
        shown = shortened(self.wording.quote(path, self.data[key]))
        fix = self.wording.fix(wanted, self.data[key])
        self.fault(key, f"“{self.wording.name(path)}” cannot be “{shown}”", fix)

    def text(self, key: str, default: str = "", longest: int = 200) -> str:
        value = self.data.get(key, default)
        if is_whole(value):
            return str(value)
        if isinstance(value, str) and len(value) <= longest:
            return value.strip()
        self.wrong(key, f"{self.wording.text}, of at most {longest} characters")
        return default

    def number(self, key: str, default: int, low: int = 0, high: int = LARGEST) -> int:
        value = self.data.get(key, default)
        if key not in self.data or (is_whole(value) and low <= value <= high):
            return int(value)
        self.wrong(key, f"a whole number from {low} to {high}")
        return default

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.data.get(key, default)
        if isinstance(value, bool):
            return value
        self.wrong(key, self.wording.flag)
        return default

    def date(self, key: str, default: date) -> date:
        value = self.data.get(key, default)
        try:
            when = date.fromisoformat(value) if isinstance(value, str) else value
        except ValueError:
            when = None
        if isinstance(when, date) and when.year < 9000:
            return when.date() if isinstance(when, datetime) else when
        self.wrong(key, self.wording.date)
        return default

    def span(self, key: str, default: tuple[int, int], low: int, high: int) -> tuple[int, int]:
        """`[lowest, highest]`, or one number for both."""
        if key not in self.data:
            return default
        value = self.data[key]
        pair = [value, value] if is_whole(value) else value
        if is_pair(pair) and low <= pair[0] <= pair[1] <= high:
            return pair[0], pair[1]
        self.wrong(key, f"{self.wording.span}, as whole numbers from {low} to {high}")
        return default

    def choice(self, key: str, known: Iterable[str], what: str, default: str = "") -> str:
        """One of the known names, in any letter case."""
        if key not in self.data:
            return default
        return self.match((key,), self.data[key], known, what) or default

    def choices(self, key: str, known: Iterable[str], what: str) -> tuple[str, ...]:
        found = (
            self.match((key, n), typed, known, what) for n, typed in enumerate(self.items(key))
        )
        return tuple(dict.fromkeys(name for name in found if name))

    def match(self, at: Path, typed: object, known: Iterable[str], what: str) -> str:
        """The known name that a value or a key stands for, or ""."""
        text = str(typed)
        if text in known:
            return text
        wanted = fold(text)
        for spelling in (wanted, wanted.removesuffix(".")):
            if found := [name for name in known if fold(name) == spelling]:
                return found[0]
        fix = suggestion(text, known) if len(self.faults) < MOST_FAULTS else ""
        self.fault(at, f"There is no {what} “{shortened(text)}”", fix)
        return ""

    def items(self, key: str) -> list[Any]:
        """A list; a single value stands for a list of one."""
        value = self.data.get(key, [])
        return value if isinstance(value, list) else [value]

    def table(self, key: str, wanted: str = "") -> "TomlSection":
        value = self.data.get(key, {})
        if not isinstance(value, dict):
            self.wrong(key, wanted or f"a table, as [{key}] or {{ key = value }}")
            value = {}
        return self._inner(value, key)

    def tables(self, key: str) -> list["TomlSection"]:
        found = []
        for index, value in enumerate(self.items(key)):
            if isinstance(value, dict):
                found.append(self._inner(value, key, index))
            else:
                text = f"“{key}” holds “{shortened(str(value))}” where a table belongs"
                self.fault((key, index), text, f"Write it as [[{key}]] or {{ key = value }}")
        return found

    def over(self, defaults: dict[str, Any]) -> "TomlSection":
        """This table, with defaults for the keys that it leaves out."""
        return self._inner(defaults | self.data)

    def _inner(self, data: dict[str, Any], *keys: str | int) -> "TomlSection":
        return TomlSection(data, self._locate, (*self.path, *keys), self.faults, self.wording)


def is_whole(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def is_pair(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(map(is_whole, value))


def parse_toml(text: str, name: str) -> TomlSection:
    # What comes along when a file is copied from a chat or a web page.
    text = _CODE_FENCE.sub("", text).replace("\xa0", " ")
    if not text.strip():
        raise refuse("The file is empty", place=name, fix="Save it again, or name another")
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise _syntax_refusal(text, name, str(error)) from None
    return TomlSection(data, _TomlPlaces(text, name, data))


def _syntax_refusal(text: str, name: str, message: str) -> Exception:
    found = re.search(r" \(at line (\d+), column (\d+)\)", message)
    if not found:
        fix = "Check that every quote and bracket is closed"
        return refuse(f"This is not valid TOML: {shortened(message, 120)}", place=name, fix=fix)
    line = text.split("\n")[int(found[1]) - 1].strip()
    curly = [mark for mark in "“”„‘’" if mark in line]
    fix = "Check its quotes, commas and brackets, and those of the line before"
    return refuse(
        f"This is not valid TOML ({message[: found.start()].lower()}): {shortened(line, 80)}",
        place=f"{name}, line {found[1]}, column {found[2]}",
        fix=f'Replace {listing(curly)} with a plain "' if curly else fix,
    )


class _TomlPlaces:
    """Words a path, and finds its line: the parser keeps no positions, so the text is searched."""

    def __init__(self, text: str, name: str, data: dict[str, Any]) -> None:
        self._text = text
        self._name = name
        self._data = data

    def __call__(self, path: Path) -> str:
        node: Any = self._data
        words: list[str] = []
        position, found = 0, False
        for depth, key in enumerate(path):
            try:
                node = node[key]
            except (KeyError, IndexError, TypeError):
                # A single value may stand for a list of one.
                if isinstance(key, str):
                    words.append(key)
                continue
            following = path[depth + 1] if depth + 1 < len(path) else None
            if isinstance(key, str):
                words.append(key)
                at = None if isinstance(following, int) else self._find_key(key, position)
            else:
                own_id = node.get("id") if isinstance(node, dict) else None
                if isinstance(node, dict):
                    words[-1] += f" {own_id or key + 1}"
                at = self._find_item(str(path[depth - 1]), key, node, position)
            if at is not None:
                position, found = at, True
        line = f", line {self._text.count(chr(10), 0, position) + 1}" if found else ""
        return self._name + line + (f" ({' > '.join(map(shortened, words))})" if words else "")

    def _find_key(self, key: str, start: int) -> int | None:
        pattern = rf"""^[^#\n]*?(?<![\w-])(["']?{re.escape(key)}["']?\s*[=.\]])"""
        line_start = self._text.rfind("\n", 0, start) + 1
        found = re.compile(pattern, re.MULTILINE).search(self._text, line_start)
        return found.start(1) if found else None

    def _find_item(self, key: str, index: int, item: object, start: int) -> int | None:
        header = re.compile(rf"^[ \t]*\[\[\s*(?:[\w.]+\.)?{re.escape(key)}\s*\]\]", re.MULTILINE)
        headers = [found.end() for found in header.finditer(self._text, start)]
        if index < len(headers):
            return headers[index]
        opening = self._find_key(key, start)
        if opening is None or not isinstance(item, dict | str):
            return opening
        bracket = self._text.find("[", opening)
        marks = re.compile(r"\{" if isinstance(item, dict) else r""""[^"\n]*"|'[^'\n]*'""")
        items = marks.finditer(self._text, max(bracket, opening))
        return next((found.start() for n, found in enumerate(items) if n == index), opening)
