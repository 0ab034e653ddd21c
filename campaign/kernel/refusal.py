"""Saying no: every fault, with its place, its rule and the likely fix."""

from collections.abc import Iterable

from msgspec import Struct


class Fault(Struct, frozen=True, omit_defaults=True):
    """One thing that is wrong. `text` and `fix` are sentences without their full stop."""

    text: str
    rule: str = ""
    place: str = ""
    fix: str = ""

    def __str__(self) -> str:
        place = f"{self.place}: " if self.place else ""
        rule = f" ({self.rule})" if self.rule else ""
        stop = "" if self.fix.endswith("?") else "."
        fix = f" {self.fix}{stop}" if self.fix else ""
        return f"{place}{self.text}{rule}.{fix}"


class Refusal(Exception):
    """Something was refused and nothing changed. `faults` holds every reason."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def refuse(text: str, rule: str = "", *, place: str = "", fix: str = "") -> Refusal:
    """A refusal with one fault, ready to raise."""
    return Refusal(Fault(text, rule, place, fix))


def raise_any(faults: Iterable[Fault]) -> None:
    """Refuse if there is any fault, naming each once."""
    if found := tuple(dict.fromkeys(faults)):
        raise Refusal(*found)
