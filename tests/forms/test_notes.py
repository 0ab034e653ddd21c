"""Notes are read with care, and what could be read both ways is put to the sender."""

import pytest

from tests.forms.position import CLEAN, read, refused


def draft(note):
    reading = read(f"{CLEAN}Notes: {note}")
    (only,) = reading.drafts
    assert only.faults == reading.faults == ()
    return only


@pytest.mark.parametrize(
    "note",
    [
        *("Night attack", "NIGHT-ATTACK!", "night", "Attack at night", "attack Tata by night"),
        *(
            "This is a night attack.",
            "Night attack: yes",
            "Night attack? Yes",
            "Night assault on C2",
        ),
        *("We will make a night attack", "Pz5 attacks after dark"),
        *("No SMO, night attack", "No retreat. Night attack."),
        *("Night attack, if repulsed retreat to A2", "Night attack and retreat to A2 if beaten"),
        *("\n- dig in\n- night attack", "night attack pls"),
        *("Night attack, good luck", "Night attack. Mines on the road."),
        *("Night attack; no air strikes", "Night attack retreat to A2", "Surprise night attack"),
        *("Night attack\nThanks\nAnn", "Night attack, Germania as tank riders", "nite attack"),
        *("Night attack not SMO", "Night attack is on"),
        *("I would like a night attack", "Night attack only", "Night raid"),
    ],
)
def test_night_attack(note):
    assert draft(note).night and not draft(note).questions


@pytest.mark.parametrize(
    "note",
    [
        *("no night attack", "NOT a night attack", "Do not attack at night", "don't night attack"),
        *("Night attack: no", "night attack - no", "Night attack? No.", "Night attack cancelled"),
        *("No SMO or night attack", "Day attack, not night", "We will not make a\nnight attack"),
        *("repel any night attack", "Expect a night attack", "Watch out for a Soviet night attack"),
        *(
            "If attacked at night, hold",
            "if the enemy attacks at night, fall back",
            "Night attack expected",
        ),
        *("Yesterday's night attack failed", "Dig in at night", "good night", "Night attack: none"),
        *(
            "No night attack, retreat to A2 if attacked",
            "Without a night attack",
            "Knight takes pawn",
        ),
        *("No night attack this time", "Cancel the night attack", "Night attack not wanted", "-"),
        *("In case of night attack use flares", "Retreat at night", "no night-attack please"),
    ],
)
def test_no_night_attack(note):
    assert not draft(note).night


@pytest.mark.parametrize(
    "note",
    [
        *(
            "night attack?",
            "maybe night attack",
            "Night attack if it is clear",
            "Night attack or not",
        ),
        *("If it snows, night attack", "Night attack, if possible", "Night attack tomorrow"),
        *(
            "Night attack. Only if there is snow.",
            "Night attack is too risky",
            "Day or night attack",
        ),
        *("No, night attack", "Don't forget the night attack", "Night attack. No night attack."),
        *("No night attack unless it snows", "Night attack - not today", "Night attack on day 5"),
        *(
            "96Inf makes a night attack",
            "Night attack on C1",
            "Attack the enemy at night",
            "If they are weak make a night attack",
            "Prepare for a night attack",
        ),
        *("Night attack without artillery", "Not a day attack but a night attack"),
        *("Retreat to A2, not to A1", "If it is the enemy we retreat to A2"),
        *("Keep Westland in RES until day 6", "Pz5 should attack along the road."),
        *("SMO?", "SMO if allowed", "Retreat to A2 or A1", "Retreat to A2?", "Retreat to Ossi"),
        *(
            "Retreat to A2. Retreat to A1.",
            "2 or 3 air strikes",
            "2-3 air strikes",
            "night atttack",
        ),
        *("2 air strikes if it is clear", "1 air strike. 2 air strikes", "Night attack (maybe)"),
        *(
            "Retreat to A2 - no wait, A1",
            "Night attack not cancelled",
            "Night attack no good",
            "Night attack:",
        ),
        *(
            "Night attack, unless Pz5 is forced to retreat first",
            "If not night attack, then by day",
        ),
    ],
)
def test_what_could_be_read_both_ways_is_asked(note):
    faults = refused(f"{CLEAN}Notes: {note}")
    assert faults.startswith("form, line 5: ")


@pytest.mark.parametrize(
    ("note", "sector"),
    [
        *(
            (note, "A2")
            for note in ("Retreat to A2", "retreat: a-2", "Fall back on Ősi", "retreat A2")
        ),
        ("if attacked, retreat to A2", "A2"),
        ("If we can't hold retreat to A2", "A2"),
        ("If pushed out of B2, withdraw to A1", "A1"),
        ("Retreat, if need be, to A2", "A2"),
        ("Retreat to A2 (Osi)", "A2"),
        ("Retreat to A2 if attacked from C2", "A2"),
        ("Do not retreat to A1; retreat to A2", "A2"),
        ("Retreat to Z9", "Z9"),
        ("Do not retreat to A2", ""),
        ("No retreat from B2!", ""),
        ("Cover 96Inf's retreat to A1", ""),
        ("Cut off their retreat to D2", ""),
        ("Force the enemy to retreat to D2", ""),
        ("retreat to the west", ""),
        ("Retreat anywhere except A2", ""),
        ("Enemy will probably retreat to D2", ""),
        ("They are likely to withdraw to D2", ""),
        ("If beaten by the enemy retreat to A2", "A2"),
    ],
)
def test_retreat(note, sector):
    assert draft(note).retreat == sector


@pytest.mark.parametrize(
    ("note", "strikes"),
    [
        *(
            (note, 2)
            for note in ("2 air strikes", "two airstrikes please", "Air strikes: 2", "air x2")
        ),
        *((note, 2) for note in ("Can I have 2 air strikes?", "2 air strikes if possible")),
        ("Retreat to A2, 2 air strikes on C2", 2),
        ("an air strike", 1),
        ("No air strikes", 0),
        ("Air support would be nice", None),
        ("Expect 3 air strikes from the enemy", None),
        ("Make a strike for the bridge", None),
        ("Soviets have 5 air strikes", None),
        ("They only got 2 air strikes", None),
    ],
)
def test_air_strikes(note, strikes):
    assert draft(note).air == strikes


@pytest.mark.parametrize(
    ("note", "riders"),
    [
        ("Germania as tank riders", ("Germania",)),
        ("Tank riders: Germania, Westland", ("Germania", "Westland")),
        ("Germania and Westland ride on Pz5", ("Germania", "Westland")),
        ("Germania not as tank riders", ()),
        ("No tank riders", ()),
    ],
)
def test_tank_riders(note, riders):
    assert draft(note).riders == riders


@pytest.mark.parametrize(
    ("note", "smo"),
    [("SMO", True), ("strategic move", True), ("S.M.O.", True), ("not an SMO", False)],
)
def test_smo(note, smo):
    assert draft(note).smo is smo


@pytest.mark.parametrize(
    "note",
    [
        "=1+1",
        "<b>Hold</b> the bridge & wait",
        "Mines on the west road.\nGuns behind the village.",
        "Day 3 was hard, be gentle",
    ],
)
def test_other_notes_are_kept_as_typed(note):
    assert draft(note).notes == note


@pytest.mark.parametrize(
    "text",
    [
        CLEAN + "Night attack",
        CLEAN + "\nThanks\nAnn\n\nPS: make it a night attack",
        "Night attack please\n" + CLEAN,
        CLEAN.replace("C2", "C2 (night attack)"),
        CLEAN.replace("C2", "C2 at night"),
        CLEAN.replace("MOB C2", "night attack on Tata"),
        CLEAN.replace("Wiking", "Wiking - night attack"),
        CLEAN + "DSU: 96Inf\n283 DEF; 284 DEF; 287 RES\nWiking: night attack",
        CLEAN + "DSU: 96Inf\n283 DEF; 284 DEF; 287 RES\nNotes for Wiking: night attack",
        CLEAN + "DSU: 96Inf\n283 DEF; 284 DEF; 287 RES\nWiking notes: night attack",
    ],
)
def test_a_note_counts_wherever_it_stands(text):
    reading = read(text)
    assert [(each.dsu, each.faults) for each in reading.drafts if each.night] == [("Wiking", ())]
    assert reading.drafts[0].night


def test_no_smo_with_a_long_plot_is_a_contradiction():
    assert read("Pz5: MOB A2 A1\nNotes: no SMO").drafts[0].questions[0].rule == "K8.1"


def test_air_strikes_alone_give_a_draft_with_no_lines():
    drafts = read("Wiking: 2 air strikes\nDSU: 96Inf\nNotes: 1 air strike").drafts
    assert [(each.dsu, each.lines, each.air) for each in drafts] == [
        ("Wiking", (), 2),
        ("96Inf", (), 1),
    ]
