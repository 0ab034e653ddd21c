"""Everyday messages with what they mean. Run on a file of them, it prints how they fare."""

import sys
from collections import Counter
from pathlib import Path

from tests.forms.position import SAMPLES, judged

TUNED = SAMPLES / "everyday.txt"
LETTERS = {"MOB": "M", "DEF FORW": "F", "DEF REAR": "B", "RES": "R"}
TAKEN, ASKED, FLAGGED, WRONG = "taken", "asked", "wrong, with words flagged", "wrong in silence"


def messages(path):
    """Each one's kind, meaning and text."""
    for entry in path.read_text(encoding="utf-8").split("\n=== ")[1:]:
        label, _, text = entry.partition("\n")
        yield *label.split(" ", 1), text


def meaning_of(dsu, orders):
    letters = "".join(LETTERS[order] for order in orders.by_rsu.values())
    retreat = orders.retreat and f"retreat={orders.retreat}"
    return " ".join(filter(None, (dsu, letters, *orders.plot, "night" * orders.night, retreat)))


def fate(meaning, text):
    accepted, faults = judged(text.encode())
    read = "; ".join(meaning_of(*each) for each in accepted.items())
    if not accepted or (read == meaning and faults):
        return ASKED, faults
    if read == meaning:
        return TAKEN, ""
    return FLAGGED if any(orders.unread for orders in accepted.values()) else WRONG, read


if __name__ == "__main__":
    count = Counter()
    for kind, meaning, text in messages(Path(sys.argv[1])):
        outcome, detail = fate(meaning, text)
        count[kind, outcome] += 1
        if outcome == WRONG or (kind == "plain" and outcome != TAKEN):
            print(f"{kind}, {outcome}: {text!r}\n    {detail[:150]!r}")
    print(*sorted(count.items()), sep="\n")
