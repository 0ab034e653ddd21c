"""Matching typed words against a table of wordings.

A wording is written in this notation:

    word        that word, in any letter case
    word+       a verb, also with -s or -ing
    (a | b c)   one of these
    [a | b c]   one of these, or nothing
    <name>      a term, which is itself a wording, or a slot, which code fills in
    ,           punctuation may stand here, within one sentence
    :           any punctuation may stand here
    $           the clause ends here

With no mark between two words, no punctuation may part them.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from forms.text.tokens import Phrase, key_of

_TOKEN = re.compile(r"<[\w ]+>|[\w']+\+?|\S")
_TIGHT, _IN_SENTENCE, _ANY = range(3)
_MARKS = {",": _IN_SENTENCE, ":": _ANY}

Slots = Callable[[str, int], Iterable[tuple[Any, int]]]
"""For a slot's name and a word's index, each value that starts there and the index after it."""


class Found(NamedTuple):
    """`wording` is its index in the table. `parts` has each slot's value, and True for a term."""

    wording: int
    end: int
    parts: dict[str, Any]


class _Step(NamedTuple):
    """The way to the next state: what may stand in the gap, and the terms that it enters."""

    to: "_State"
    gap: int = _TIGHT
    terms: tuple[tuple[str, bool], ...] = ()


class _State:
    """A point in a wording. `free` are the steps from it that take no word."""

    def __init__(self, wording: int | None = None) -> None:
        self.wording = wording
        self.taking: list[tuple[str, _State]] = []
        self.free: list[_Step] = []

    @cached_property
    def steps(self) -> dict[str, list[_Step]]:
        """By the word, `<slot>` or `$` that each takes; under "" those that end a wording."""
        steps = defaultdict(list)
        ahead = [_Step(self)]
        while ahead:
            state, gap, terms = step = ahead.pop()
            if state.wording is not None:
                steps[""].append(step)
            for token, to in state.taking:
                steps[token].append(_Step(to, gap, terms))
            ahead += (_Step(s.to, max(gap, s.gap), terms + s.terms) for s in reversed(state.free))
        return {token: list(dict.fromkeys(each)) for token, each in steps.items()}

    @cached_property
    def slots(self) -> list[str]:
        return [token for token in self.steps if token.startswith("<")]


class Wordings:
    """A table of wordings as one automaton, so that a longer table is no slower to match."""

    def __init__(
        self, wordings: Sequence[str], terms: Mapping[str, str], idle: Sequence[str] = ()
    ) -> None:
        """`idle` words may follow any word of a wording."""
        self._terms, self._idle = terms, idle
        self._start = _State()
        self.words: set[str] = set()
        for index, wording in enumerate(wordings):
            self._choice(iter(_TOKEN.findall(wording)), self._start, _State(index))

    def at(self, phrase: Phrase, start: int, slots: Slots) -> list[Found]:
        """Every wording that starts at a word: the longest first, and then in the table's order."""
        found = []
        ahead: list[tuple[_State, int, tuple[tuple[str, Any], ...]]] = [(self._start, start, ())]
        while ahead:
            state, at, parts = ahead.pop()
            steps, parted = state.steps, phrase.breaks(at)
            for step in steps.get("", ()) if at > start else ():
                found.append(Found(step.to.wording or 0, at, dict(parts + step.terms)))
            if parted:
                ahead += ((step.to, at, parts + step.terms) for step in steps.get("$", ()))
            if at == len(phrase):
                continue
            gap = (
                _TIGHT if at == start or not parted else _ANY if phrase.stops(at) else _IN_SENTENCE
            )
            for step in steps.get(phrase.words[at], ()):
                if step.gap >= gap:
                    ahead.append((step.to, at + 1, parts + step.terms))
            if at > start and not parted and phrase.words[at] in self._idle:
                ahead.append((state, at + 1, parts))
            for token in state.slots:
                for step in steps[token]:
                    for value, end in slots(token[1:-1], at) if step.gap >= gap else ():
                        ahead.append((step.to, end, (*parts, *step.terms, (token[1:-1], value))))
        return sorted(found, key=lambda each: (-each.end, each.wording))

    def _choice(self, tokens: Iterator[str], first: _State, last: _State) -> None:
        """Adds the alternatives up to the closing bracket, each leading from first to last."""
        state = first
        for token in tokens:
            if token in ")]":
                break
            if token == "|":
                state.free.append(_Step(last))
                state = first
                continue
            after = _State()
            if token in "([":
                self._choice(tokens, state, after)
                state.free += [_Step(after)] * (token == "[")
            elif token in _MARKS:
                state.free.append(_Step(after, _MARKS[token]))
            elif (term := token[1:-1]) in self._terms and token.startswith("<"):
                inner = _State()
                state.free.append(_Step(inner, terms=((term, True),)))
                self._choice(iter(_TOKEN.findall(self._terms[term])), inner, after)
            elif token[0] in "<$":
                state.taking.append((token, after))
            else:
                self.words |= forms_of(token)
                state.taking += ((word, after) for word in forms_of(token))
            state = after
        state.free.append(_Step(last))


@cache
def forms_of(token: str) -> set[str]:
    """The folded words that one word of a wording stands for."""
    word = key_of(token)
    if not token.endswith("+"):
        return {word}
    ending = "es" if word.endswith(("o", "sh", "ch")) else "s"
    doubled = word[-1] if re.fullmatch(r"[^aeiou]+[aeiou][gpt]", word) else ""
    return {word, word + ending, f"{word.removesuffix('e')}{doubled}ing"}
