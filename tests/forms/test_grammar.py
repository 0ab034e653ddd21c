"""Properties of the order language, on seeded random messages."""

import re
from random import Random

import pytest

from forms.campaign_orders import grammar
from forms.campaign_orders.notes import WISHES
from forms.campaign_orders.outcomes import Outcome
from forms.campaign_orders.wordings import POSTURES, TERMS, WORDINGS, Meaning
from forms.text.names import NameIndex
from forms.text.patterns import forms_of
from tests.forms import everyday, wordings_page
from tests.forms.position import CLEAN, WIKING, judged, read, sample_view

CHAT = """the a we they my your bridge snow mines road fuel coffee weekend dice luck report map
tired lovely cold really hope think saw lost found bring need never always because about with
Bob Budapest 12 1945 éjjel Straße почта"""
NAMES = ("Pz5", "Germania", "Westland", "Wiking", "283", "C2", "A2", "Tata", "MOB", "DEF", "RES")
SLOTS = {
    **dict.fromkeys(("regiments", "named"), "Germania"),
    **dict.fromkeys(("sector", "plot"), "C2"),
    **{"heading for": "to C2", "origin": "C1", "count": "2", "person": "Ann", "way": "west"},
    **{"model": "Pz5", "carrier": "Pz5", "DSU": "Wiking", "any DSU": "Wiking", "side": "Axis"},
    **{"number": "4", "total": "9", "ordinal": "4th", "date": "4 January", "campaign": "Konrad"},
}


def test_any_sentence_leaves_the_orders_as_they_are_or_is_asked_about():
    chance, parse = Random(13), grammar.Grammar(NameIndex(sample_view())).parse
    pools = [CHAT.split()] * 3 + [sorted(grammar.table().words), NAMES]
    outcomes = set()
    for _ in range(600):
        words = [chance.choice(chance.choice(pools)) for _ in range(chance.randint(1, 9))]
        words.insert(chance.randint(0, len(words)), chance.choice(pools[0]))
        sentence = " ".join(word + chance.choice(("",) * 9 + (",",)) for word in words).strip(",")
        sentence = chance.choice(("", "", "Notes: ", "PS ")) + sentence + chance.choice(".!?")
        lines = CLEAN.splitlines()
        lines.insert(chance.randint(0, len(lines)), sentence)
        form = "\n".join(lines)
        accepted, faults = judged(form)
        if accepted and WISHES.isdisjoint(parse(sentence).meanings):
            assert {dsu: str(each) for dsu, each in accepted.items()} == {"Wiking": WIKING}, form
        assert accepted or faults, form
        (line,) = [line for line in read(form).lines if sentence in line.text]
        if accepted and line.outcome is Outcome.UNREAD:
            assert accepted["Wiking"].unread, form
        outcomes.add(line.outcome)
    assert outcomes >= {Outcome.UNREAD, Outcome.ASKED}


def spoken(wording, chance, used):
    """Random words that a wording stands for. The terms that they take are added to `used`."""

    def options(tokens):
        found = [[]]
        for token in tokens:
            if token in ")]":
                break
            if token == "|":
                found.append([])
            else:
                found[-1].append(
                    options(tokens) + [[]] * (token == "[") if token in "([" else token
                )
        return found

    def say(choices):
        for item in chance.choice(choices):
            if isinstance(item, list):
                yield from say(item)
            elif item.startswith("<"):
                used.add(name := item[1:-1])
                yield spoken(TERMS[name], chance, used) if name in TERMS else SLOTS[name]
            elif item == "$":
                yield ","
            elif item not in ",:":
                yield chance.choice(sorted(forms_of(item))) if item.endswith("+") else item

    return " ".join(filter(None, say(options(iter(re.findall(r"<[\w ]+>|[\w']+\+?|\S", wording))))))


def said(meaning, count):
    chance = Random(meaning.name)
    for _ in range(count):
        used = set()
        yield spoken(chance.choice(WORDINGS[meaning]), chance, used), used


def is_taken(draft):
    return not (draft.unread or draft.questions or draft.faults)


def test_orders_that_the_grammar_can_say_are_read_back():
    """A few random ones have two readings. They may be asked about, but are never misread."""
    taken = 0
    for text, used in said(Meaning.ORDER, 500):
        drafts = read(f"DSU: Wiking\n{text if 'move' in used else text.replace('C2', 'B2')}").drafts
        for draft in filter(is_taken, drafts):
            taken += 1
            posture = next((code for code in POSTURES if code in used), "FORW")
            order = f"DEF {posture}" if "DEF" in used else "RES" if "RES" in used else "MOB"
            assert {line.rsu: line.order for line in draft.lines}["Germania"] == order, text
            assert (draft.night, draft.smo) == ("dark" in used, "strategic" in used), text
    assert taken >= 475


@pytest.mark.parametrize(
    ("meaning", "field", "value"),
    [
        (Meaning.NIGHT, "night", True),
        (Meaning.NO_NIGHT, "night", False),
        (Meaning.SMO, "smo", True),
        (Meaning.NO_SMO, "smo", False),
        (Meaning.NEITHER, "night", False),
        (Meaning.RETREAT, "retreat", "A2"),
        (Meaning.NO_RETREAT, "retreat", ""),
        (Meaning.RIDERS, "riders", ("Germania",)),
        (Meaning.REMARK, "night", False),
        (Meaning.COURTESY, "unread", ()),
    ],
)
def test_notes_that_the_grammar_can_say_are_read_back(meaning, field, value):
    drafts = {
        text: read(f"{CLEAN}Notes: {text.replace('C2', value) if value == 'A2' else text}").drafts[
            0
        ]
        for text, used in said(meaning, 80)
        if "way" not in used and (meaning is not Meaning.RIDERS or "regiments" in used)
    }
    taken = {text: getattr(draft, field) for text, draft in drafts.items() if is_taken(draft)}
    assert taken == dict.fromkeys(taken, value)
    assert len(taken) >= 0.7 * len(drafts), drafts.keys() - taken.keys()


def test_the_manual_prints_the_grammar():
    written = wordings_page.PAGE.read_text(encoding="utf-8")
    assert written == wordings_page.page(), "Run `python -m tests.forms.wordings_page`"


def test_everyday_messages():
    fates = [
        (kind, everyday.fate(*rest)[0], rest) for kind, *rest in everyday.messages(everyday.TUNED)
    ]
    assert [message for _, fate, message in fates if fate == everyday.WRONG] == []
    plain = [fate for kind, fate, _ in fates if kind == "plain"]
    assert everyday.FLAGGED not in plain
    assert plain.count(everyday.TAKEN) >= 0.93 * len(plain)
