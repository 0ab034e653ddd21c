"""Typed text as words, with the punctuation between them kept aside."""

import re

from campaign.kernel.words import fold

_WORD = re.compile(r"(\d+(?:st|nd|rd|th)\b|[^\W_]+(?:['’](?:t|ll|re|ve|m|d)\b)?)(?:['’]s\b)?", re.I)
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)$")
_RUN_TOGETHER = re.compile(r"(day(?=\d+$)|mob(?=[a-z]\d+$)|def(?=(?:forw|forward|rear)$))(.+)")
_BREAK = re.compile(r"[,;:|=#\t\n()\[\]!?–—→…]|//|->|\s-|-\s|\.\s")
_STOP = re.compile(r"[!?\n…]|\.\s")
# Letters that have no accent to take off, and so are typed as their plain relatives.
_PLAIN = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "'": None, "’": None})


class Phrase:
    """`words` are folded. `gaps[i]` is what stands before `words[i]`, and one more gap ends it."""

    __slots__ = ("_spans", "gaps", "source", "words")

    def __init__(self, source: str) -> None:
        self.source = source
        self.words: list[str] = []
        self.gaps: list[str] = []
        self._spans: list[tuple[int, int]] = []
        for match in _WORD.finditer(source):
            word = _ORDINAL.sub("", fold(match[1]).translate(_PLAIN))
            start, end = match.span()
            if pair := _RUN_TOGETHER.fullmatch(word):
                self._add(pair[1], start, start + len(pair[1]))
                word, start = pair[2], start + len(pair[1])
            self._add(word, start, end)
        self.gaps.append(source[self._end :])

    def __len__(self) -> int:
        return len(self.words)

    def word(self, at: int) -> str:
        """The word at an index, or "" past the end."""
        return self.words[at] if 0 <= at < len(self.words) else ""

    def breaks(self, at: int) -> bool:
        """Whether punctuation, or either end, parts this word from the one before."""
        return not 0 < at < len(self.words) or bool(_BREAK.search(self.gaps[at]))

    def stops(self, at: int) -> bool:
        """Whether a sentence ends before this word."""
        return at >= len(self.words) or bool(_STOP.search(self.gaps[at]))

    def clause_end(self, start: int, most: int) -> int:
        """Where the unbroken run of words from `start` ends, looking at no more than `most`."""
        ends = range(start + 1, start + most)
        return min(len(self), next((end for end in ends if self.breaks(end)), start + most))

    def skip(self, at: int, fillers: frozenset[str], most: int = 6) -> int:
        """The first index from `at` whose word is no filler."""
        return next((to for to in range(at, at + most) if self.word(to) not in fillers), at + most)

    def typed(self, start: int, end: int) -> str:
        """These words as they were typed, with a question mark or bracket that closes them."""
        if start >= end:
            return ""
        text = self.source[self._spans[start][0] : self._spans[end - 1][1]]
        closing = ")" if text.count("(") > text.count(")") else ""
        return text + closing + ("?" if "?" in self.gaps[end] else "")

    def as_typed(self, span: range) -> str:
        """These words with the marks that close them, or the whole text if they are all of it."""
        if len(span) == len(self):
            return self.source.strip()
        closing = re.match(r"[.!”\"]*", self.gaps[span.stop])
        return self.typed(span.start, span.stop) + (closing[0] if closing else "")

    @property
    def _end(self) -> int:
        return self._spans[-1][1] if self._spans else 0

    def _add(self, word: str, start: int, end: int) -> None:
        self.gaps.append(self.source[self._end : start])
        self.words.append(word)
        self._spans.append((start, end))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def key_of(text: str) -> str:
    """Text as names and headings are compared: its letters and digits alone."""
    return "".join(Phrase(text).words)


_NOTHING = word_set("none na nil nothing")


def says_nothing(text: str) -> bool:
    """Whether a cell is empty, or holds only a mark for that, such as `-` or `n/a`."""
    key = key_of(text)
    return key in _NOTHING or (not key and "?" not in text)
