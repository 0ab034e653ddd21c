"""The parts of an order, such as its units and its hex, in whatever sequence they are written."""

import re
from dataclasses import dataclass

from forms.hex_orders import syntax as known
from forms.hex_orders.cursor import Cursor, Misread


@dataclass
class Parts:
    """Each is None until it is read."""

    units: list[str] | None = None
    hex: str | None = None
    origin: str | None = None
    via: list[str] | None = None
    way: str | None = None
    work: str | None = None
    mission: str | None = None
    supplies: int | None = None
    amount: int | None = None
    surprise: str | None = None
    advance: list[str] | None = None


class PartReader:
    """Reads on from a verb for as long as the words are parts that its order takes."""

    def __init__(self, cursor: Cursor, wording: known.Wording, parts: Parts) -> None:
        self._cursor, self._parts = cursor, parts
        self._takes = wording.takes.split()
        self._glue = frozenset(re.findall(r"\b[a-z]+\b", wording.pattern)) - known.KEYWORDS
        self._carries = "supplies" in self._takes and "units" in self._takes

    def read(self) -> Parts:
        cursor = self._cursor
        while not cursor.stopped:
            start = cursor.at
            if not cursor.sees_unit():
                cursor.skip(known.FILLERS)
            if cursor.done or not (self._term() or self._introduced() or self._bare()):
                cursor.at = start
                break
        return self._parts

    def _term(self) -> bool:
        cursor, start = self._cursor, self._cursor.at
        if self._wants("amount") and re.fullmatch("[0-9]{1,3}", cursor.word):
            if cursor.gap.endswith(("-", ".")) and not cursor.phrase.breaks(start):
                raise Misread(start, "The number must be a whole one, and above 0")
            self._parts.amount, cursor.at = int(cursor.word), start + 1
            while not cursor.stopped and not cursor.sees_unit() and cursor.take(self._glue):
                pass
            return True
        if self._wants("units") and cursor.sees_unit():
            return False
        cursor.take({"by", "to", "on", "via", "with", "of"})
        for part, terms in (
            ("mission", known.MISSIONS),
            ("way", known.WAYS),
            ("work", known.WORKS),
        ):
            if self._wants(part) and (term := cursor.term(terms)):
                setattr(self._parts, part, term)
                return True
        if self._wants("supplies") and (count := cursor.supplies()) is not None:
            self._parts.supplies = count
            return True
        cursor.at = start
        return False

    def _introduced(self) -> bool:
        """A part that a word such as "to" or "with" introduces."""
        cursor, parts, start = self._cursor, self._parts, self._cursor.at
        if self._wants("hex") and cursor.take(known.TO_HEX):
            on_deck = "mission" in self._takes and not cursor.sees_hex() and cursor.sees_unit()
            parts.hex = cursor.unit() if on_deck else cursor.hex()
        elif self._carries and "hex" not in self._takes and cursor.take({"aboard", *known.TO_HEX}):
            self._add_units()
        elif self._wants("via") and cursor.take(known.VIA):
            parts.via = cursor.hexes()
        elif self._wants("origin") and cursor.take({"from"}):
            parts.origin = cursor.hex()
        elif self._wants("surprise") and cursor.take({"surprise"}):
            cursor.take(known.WITH_UNITS)
            parts.surprise = cursor.unit()
        elif self._wants("advance") and cursor.take({"advance"}):
            cursor.take(known.WITH_UNITS)
            parts.advance = [] if cursor.take(known.NONE) else cursor.units()
        elif self._wants("advance") and cursor.term({("no", "advance"): True}):
            parts.advance = []
        elif (self._wants("units") or self._carries) and cursor.take(known.WITH_UNITS):
            self._add_units()
        elif parts.hex and cursor.take(known.TO_HEX) and cursor.sees_hex():
            raise Misread(start, f"The order names both {parts.hex} and {cursor.hex()}")
        else:
            cursor.at = start
        return cursor.at > start

    def _bare(self) -> bool:
        cursor = self._cursor
        if cursor.word in known.KEYWORDS and not cursor.sees_unit():
            return False
        # A garrison may bear its town's name, so the verb says which of the two comes first.
        wanted = [part for part in self._takes if part in ("units", "hex") and self._wants(part)]
        if wanted[:1] == ["hex"] and (cursor.sees_hex() or not cursor.sees_unit()):
            self._parts.hex = cursor.hex()
        elif "units" in wanted or (self._carries and cursor.sees_unit()):
            self._add_units()
        else:
            return False
        return True

    def _add_units(self) -> None:
        self._parts.units = [*(self._parts.units or ()), *self._cursor.units()]

    def _wants(self, part: str) -> bool:
        return part in self._takes and getattr(self._parts, part) is None
