"""A return typed as text, in lines such as `Pz5 lost 7 Panther`."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from campaign.kernel.refusal import Fault
from campaign.kernel.words import shortened
from campaign.view import BattleView
from forms.results.fields import DAY, ENEMY, RESULT, SECTOR, Field
from forms.results.figures import MOST_FAULTS, Figures
from forms.text.names import UnitNames
from forms.text.tokens import Phrase


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_LABELS = {
    DAY: _pattern(r"(?P<label>day|turn)\b ?[:=,]? ?(?P<value>\d+)"),
    SECTOR: _pattern(r"(?P<label>sector ?[:=,]?|battle ?(?:at |for |:)) ?(?P<value>.+)"),
    ENEMY: _pattern(
        r"(?P<label>(?:the )?enemy(?:['’]s)?(?: total| sps| lost| losses)+) ?[:=,]? ?(?P<value>.+)"
    ),
    RESULT: _pattern(
        r"(?P<label>(?:result|outcome)(?: for [^:=,]+)? ?[:=,]|result |)"
        r" ?(?P<value>.*\b(?:major|minor|drawn?)\b.*|(?<=[:=,]).+)"
    ),
}
_DSU = _pattern(r"(?:dsu|division) ?[:=] ?(?P<who>.+)")
_NO_LOSS = _pattern(
    r"(?P<who>.*?):? ?\b(?:lost (?:nothing|none|0)|(?:had |took )?no loss(?:es)?|losses:? none)"
)
_SHORT = _pattern(r"(?P<who>.+)\.(?P<name>[^.=]+?) ?= ?(?P<points>\d{1,9})")
_LEFT = _pattern(r"(?P<who>.+?)(?::? has|:) (?P<items>.+) (?:left|remaining)")
_LOST = _pattern(r"(?P<who>.+?)(?::?(?: has)? (?:lost|loses|losses):? |: ?)(?P<items>.+)")
_BETWEEN = _pattern(r"(?:(?<!\d),|,(?!\d)) ?(?:and )?| (?:and|&|\+) (?=\d)")
_NUMBER_FIRST = _pattern(
    r"(?P<points>\d{1,9})(?: ?(?:sps?|x|×))?(?: (?:of|from|in))?(?: platoon)?(?: (?P<name>.+))?"
)
_NAME_FIRST = _pattern(r"(?:platoon )?(?P<name>.+?)(?: ?[:=] ?| )(?P<points>\d{1,9})(?: ?sps?)?")
_NOTHING = _pattern(r"(?P<who>.+?)(?: ?:| [-–]) ?(?:none|nothing|nil|0)")
_NO_VERB = _pattern(r"(?!.*(?:[:=]|\b(?:los[st]|loses|has)))(?P<who>.+?)(?: [-–])? (?P<items>\d.*)")
_CLAUSE = _pattern(r"([,.] (?:and )?| and )")
_MAY_MATTER = _pattern(r"\d|\b(?:lost|loss|losses|lose|left|destroyed|wiped|casualties)\b")
_BULLET = re.compile(r"^[-*•–] ")
_LONGEST_LINE = 1000
_FIX = "Write it like “REGIMENT lost 7 infantry, 2 guns”, or take it out"


class ReturnText:
    """`fields` are its day, sector, result and enemy's total. The other lines give losses."""

    def __init__(self, text: str, name: str) -> None:
        self.fields: list[tuple[str, Field]] = []
        self._name = name
        self._lines: list[tuple[str, str]] = []
        for line, place in _statements(text, name):
            labelled = ((kind, label.fullmatch(line)) for kind, label in _LABELS.items())
            kind, found = next((each for each in labelled if each[1]), ("", None))
            if found:
                self.fields.append((kind, Field(found["label"], found["value"].strip(), place)))
            else:
                self._lines.append((line, place))

    @property
    def is_return(self) -> bool:
        has_result = any(kind == RESULT for kind, _ in self.fields)
        return has_result or any(re.search(r"(?i)\blos[st]", line) for line, _ in self._lines)

    def read_losses(self, battle: BattleView, figures: Figures) -> None:
        dsus = UnitNames((force.dsu, force.name) for force in battle.forces)
        unharmed: dict[str, str] = {}
        for line, place in _in_full(self._lines, figures):
            if len(figures.faults) >= MOST_FAULTS:
                break
            if not (found := _DSU.fullmatch(line) or _NO_LOSS.fullmatch(line)):
                _read_loss(line, place, figures)
                continue
            who = "" if found["who"].casefold() in ("we", "i") else found["who"]
            unit, dsu = figures.find_unit(who), dsus.find(Phrase(who).words)
            if found.re is _NO_LOSS and unit.only and (unit.exact or not dsu.only):
                figures.note_unit(who := unit.only)
            elif dsu.only:
                figures.dsus.add(who := dsu.only)
            elif who:
                figures.refuse_unit(who, unit.ids, place)
            if found.re is _NO_LOSS:
                unharmed[who] = place
        self._check_unharmed(unharmed, battle, figures)

    def _check_unharmed(
        self, unharmed: dict[str, str], battle: BattleView, figures: Figures
    ) -> None:
        if not (unharmed or figures.given or figures.faults):
            fix = "Add lines like “REGIMENT lost 7 infantry”, or the line “No losses”"
            figures.faults.append(Fault("It gives no losses", "K13.8", self._name, fix))
        harmed = {figure.unit for figure in figures.given if figure.points or figure.left}
        for force in battle.forces:
            for unit in (unit.id for unit in force.units if unit.id in harmed):
                for who in unharmed.keys() & {"", force.dsu, unit}:
                    text = f"This says that nothing was lost, but there are figures for {unit}"
                    figures.faults.append(Fault(text, "K13.4", unharmed[who], "Take one out"))


def _statements(text: str, name: str) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        for part in line.split(";"):
            if words := _BULLET.sub("", " ".join(part.split())).rstrip(".!, "):
                # Cut short, it ends in a mark that no pattern takes for a figure.
                yield shortened(words, _LONGEST_LINE), f"{name}, line {number}"


def _in_full(lines: Iterable[tuple[str, str]], figures: Figures) -> Iterator[tuple[str, str]]:
    """Shorter ways of writing, as lines that each name their unit. Only its whole name will do."""
    heading = ""
    for (line, place), (below, _) in pairwise([*lines, ("", "")]):
        if figures.is_unit(line) and _is_bare_list(below, figures):
            heading = line.rstrip(": ")
            continue
        heading = heading if _is_bare_list(line, figures) else ""
        first, *others = _CLAUSE.split(f"{heading}: {line}" if heading else line)
        clauses = [first]
        for between, clause in zip(others[::2], others[1::2], strict=True):
            found = _LEFT.fullmatch(clause) or _LOST.fullmatch(clause)
            if found and figures.is_unit(found["who"]):
                clauses.append(clause)
            else:
                clauses[-1] += between + clause
        for clause in clauses:
            if (found := _NOTHING.fullmatch(clause)) and figures.is_unit(found["who"]):
                yield f"{found['who']} lost nothing", place
            elif (found := _NO_VERB.fullmatch(clause)) and figures.is_unit(found["who"]):
                yield f"{found['who']}: {found['items']}", place
            else:
                yield clause, place


def _is_bare_list(line: str, figures: Figures) -> bool:
    """Whether it has figures such as `7 Panther`, and names no unit."""
    parts = _BETWEEN.split(line)
    named = (figures.is_unit(word) for word in (line, *line.split()[:1]))
    return all(map(_NUMBER_FIRST.fullmatch, parts)) and not (any(named) or _LOST.fullmatch(line))


def _read_loss(line: str, place: str, figures: Figures) -> None:
    found = _SHORT.fullmatch(line) or _LEFT.fullmatch(line) or _LOST.fullmatch(line)
    names_unit = found and figures.find_unit(found["who"]).ids
    if not (names_unit or figures.is_named_in(line) or _MAY_MATTER.search(line)):
        figures.unread.append(f"{place}: “{shortened(line)}”")
        return
    items = [found] if found and found.re is _SHORT else _items(found["items"]) if found else []
    if not (found and items) or "?" in line or "…" in line:
        figures.faults.append(Fault(f"“{shortened(line)}” is not understood", "", place, _FIX))
        return
    match = figures.find_unit(found["who"])
    if not match.only:
        figures.refuse_unit(found["who"], match.ids, place)
        return
    figures.note_unit(match.only)
    for item in items:
        figures.add(match.only, item["name"] or "", int(item["points"]), found.re is _LEFT, place)


def _items(typed: str) -> list[re.Match[str]]:
    """Each figure of a list, or none if any is not a figure."""
    parts = [part.strip() for part in _BETWEEN.split(typed)]
    items = [_NUMBER_FIRST.fullmatch(part) or _NAME_FIRST.fullmatch(part) for part in parts]
    return [item for item in items if item] if all(items) else []
