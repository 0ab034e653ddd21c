"""Orders as people type them: each reads like the clean form, or is refused with its cause."""

from datetime import date

import pytest

from campaign.fog import view_for
from tests.forms.position import (
    CLEAN,
    HEADINGS,
    INFANTRY,
    ROWS,
    WIKING,
    accepted,
    judged,
    opened,
    read,
    refused,
    sample_view,
    workbook,
)
from tests.play import bundled

BODY = CLEAN.removeprefix("DSU: Wiking\n")
OLD = "Day 3\nDSU: Wiking\nPz5: RES\nGermania: MOB B1\nWestland: MOB B1\n"
SECOND = "283: MOB C1\n284: DEF\n287: RES\n"


def with_line(regiment, line):
    return "".join(
        f"{line}\n" if old.startswith(regiment) else old for old in CLEAN.splitlines(True)
    )


@pytest.mark.parametrize(
    "line",
    [
        *("pz5 mob c2", "PZ5 :  MOB   C2", "Pz5\tMOB\tC2", "Pz5 = MOB -> C2", "Pz5 → move to Tata"),
        *("- Pz5 — attack c-2.", "1. Pz5: MOB (C2)", "a) Pz5 [MOB] [C2]", "**Pz5**: *MOB* `C2`"),
        *("__Pz5__: MOB C 2", "Pz 5: MOB C2", "Pz-5, MOB, C2", "Pz: MOB C2", "Pz5 MOBC2"),
        *("Pz5 will attack Tata", "Pz5 moves into sector C2", "Pz5: MOB C2 (Tata)", "Pz5;MOB;C2"),
        *("Pz5: MOB Tata (C2)", "Pz5: MOB C2 Tata", "Pz5: attack C2 from B2", "Move Pz5 to C2"),
        *("Pz5: move from B2 to C2", "MOB C2: Pz5", "Attack Tata with Pz5", "Pz5:\nMOB C2"),
        *("Pz5 (44 armour): MOB C2", "Pz5: MOB C2 please", "Pz5: MOB С2", "1 Pz5 MOB C2"),
        *("Pz5: MOB C2 (lead with the Panthers)", "Pz5: MOB C2. Good luck finding it"),
        *("RSU: Pz5, Order: MOB, Plot: C2", "Pz5: ~~RES~~ MOB C2", "| Pz5 | MOB | C2 | |"),
        *(
            "[10:42] Ann: Pz5 MOB C2",
            "Pz5: MOB (attack) C2",
            "Pz5\u200b:\xa0MOB C2",
            "Pz5 => MOB C2",
        ),
        *(
            "I want Pz5 to attack C2",
            "Wiking / Pz5: MOB C2",
            "Pz5: move to the Tata sector",
            "Pz5: MOB C2 # main effort",
            "\x1b[32mPz5: attack enemy at C2\x1b[0m",
            "Pz5: move east to C2",
            "Ｐｚ５: MOB C2",
        ),
        *(
            "• Pz5: MOB C2 ⚔️",
            "Pz5 - MOB - C2 - ",
            "5: MOB C2",
            "Pz5: MOB, plot C2",
            '"Pz5: MOB C2"',
        ),
    ],
)
def test_ways_to_write_a_move(line):
    assert accepted(with_line("Pz5", line)) == {"Wiking": WIKING}


@pytest.mark.parametrize(
    "order",
    [
        *("DEF REAR", "def (rear)", "DEF-REAR", "DEF/REAR", "DEF, rear", "defend in the rear"),
        *("DEFREAR", "def_rear", "rear defence", "DEF R", "defend rear positions", "DEF. REAR"),
        *("DEF REAR (cover the road)", "DEF REAR -", "DEF REAR, thanks", "DEF\tREAR\t-"),
    ],
)
def test_ways_to_write_a_posture(order):
    assert accepted(with_line("Germania", f"Germania: {order}")) == {"Wiking": WIKING}


@pytest.mark.parametrize(
    "heading",
    [
        *("Wiking", "WIKING:", "dsu wiking", "DSU = Wik", "Division: 5th SS Panzer Division", ""),
        *("## Wiking", "**DSU:** Wiking", "Orders for Wiking, day 4", "Day 4 - Wiking", "5th SS"),
        *("DSU: Wiking (5th SS Panzer Division)", "5th SS Panzer Division Wiking", "[Wiking]"),
        *("Hi Bob, here are my orders for Wiking:", "DSU: Wiking (B2)", "DSU: Wiking, Ann"),
        *("DSU:\nWiking", "Wiking\n======", "Wiking\nDay 4", "```text\nWiking", "Wiking Division"),
        *("DSU RSU Order Plot Notes\nWiking", "Axis orders\nDSU: Wiking\nPlayer: Ann"),
    ],
)
def test_ways_to_head_a_block(heading):
    assert accepted(f"{heading}\n{BODY}") == {"Wiking": WIKING}


@pytest.mark.parametrize(
    "text",
    [
        "Wiking: Pz5 MOB C2; Germania DEF REAR; Westland RES",
        "Wiking - Pz5 attack Tata, Germania defend rear, and Westland in reserve.",
        "wiking pz5 mob c2 germania def rear westland res",
        "Day 4. DSU: Wiking. Pz5: MOB C2. Germania: DEF REAR. Westland: RES.",
        "Pz5 MOB C2 / Germania DEF REAR / Westland RES",
        "1) Pz5 MOB C2 2) Germania DEF REAR 3) Westland RES",
        "Wiking\nMOB C2: Pz5\nDEF REAR: Germania\nRES: Westland",
        "Wiking\tPz5\tMOB\tC2\t\n\tGermania\tDEF REAR\t\t\n\tWestland\tRES\t\t",
        "Wiking,Pz5,MOB,C2,\nWiking,Germania,DEF REAR,,\nWiking,Westland,RES,-,-",
        "Hi, Bob\n\n| DSU | RSU | Order | Plot |\n|---|---|---|---|\n| Wiking | Pz5 | MOB | C2 |"
        "\n| | Germania | DEF REAR | |\n| | Westland | RES | |\n\nThanks, Ann",
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n"),
    ],
)
def test_other_layouts(text):
    assert accepted(text) == {"Wiking": WIKING}


@pytest.mark.parametrize(
    "talk",
    [
        *("Hi Bob,", "Sorry about day 3, I was away.", "Time to attack!", "We attack at dawn."),
        *("Pz5 took a beating yesterday.", "Attack is the best defence - Clausewitz"),
        *("Mob: +44 7700 900123", "Ann (Wiking)", "Wiking", "Commander, 5th SS Panzer Division"),
        *(
            "See you on day 5",
            "Same as day 3",
            "Good night",
            "Day 3 was rough.",
            "Wiking is tired",
        ),
        *("Thanks for the day 3 report.", "Move fast!"),
        *("Let me know if you need any change to these.", "-- \nAnn"),
        *("Sent from my Galaxy S9", "Please note: I am away next week", "Have a nice day"),
        *(
            "Division Commander",
            "Ann\n287 Main Street",
            "Defend the Reich!",
        ),
        *(
            "I reserve the right to change these",
            "Hope you had a good day, 2 days of rain here",
        ),
    ],
)
def test_talk_around_the_orders_changes_nothing(talk):
    assert accepted(f"{talk}\n\n{CLEAN}") == {"Wiking": WIKING}
    assert accepted(f"{CLEAN}\n{talk}") == {"Wiking": WIKING}


@pytest.mark.parametrize(
    "quotation",
    [
        "On Monday, the GM wrote:\n" + OLD,
        "On Mon, 4 Jan 2027 at 10:00, The GM <gm@example.org>\nwrote:\n\n" + OLD,
        "-----Original Message-----\n" + OLD,
        "________\nFrom: GM\nSent: Monday\nTo: Ann\nSubject: Day 3\n\n" + OLD,
        "Am 4.1.2027 um 10:00 schrieb der GM:\n" + OLD,
        "---------- Forwarded message ---------\nFrom: Ann\n\n" + OLD,
        "".join(f">> {line}\n" for line in OLD.splitlines()),
    ],
)
def test_quoted_orders_are_left_out(quotation):
    assert accepted(f"{CLEAN}\n{quotation}") == {"Wiking": WIKING}


def test_orders_below_a_quotation_or_forwarded_are_read():
    assert accepted(f"The GM wrote:\n> Day 3\n> Pz5: RES\n\n{CLEAN}") == {"Wiking": WIKING}
    assert accepted(f"FYI\n\nBegin forwarded message:\nFrom: Ann\n\n{CLEAN}") == {"Wiking": WIKING}


def test_orders_that_are_only_quoted_are_explained():
    assert "quoted" in refused("Same again\n> Pz5: MOB C2\n> Westland: RES")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Pz5: MOB C2 or C1", "not clear"),
        ("Pz5: MOB C2/C1", "not clear"),
        ("Pz5: MOB C2 and C1", "not clear"),
        ("Pz5: MOB C2?", "not clear"),
        ("Pz5: MOB C2 if the weather holds", "not clear"),
        ("Pz5: MOB C2, otherwise DEF", "not clear"),
        ("Pz5: MOB C2 (tomorrow)", "not clear"),
        ("Pz5: MOB C2 (Dunaalmás)", "not clear"),
        ("Pz5: MOB/DEF C2", "not clear"),
        ("If it snows, Pz5 MOB C2", "not clear"),
        ("Pz5: MOB Tatta", "Did you mean Tata?"),
        ("Pz5: DEF RAER", "DEF FORW, DEF REAR"),
        ("Pz5: DEF (back)", "DEF FORW, DEF REAR"),
        ("Pz5: DEF FORW REAR", "not clear"),
        ("Pz5: RES REAR", "not clear"),
        ("Pz5: do not attack C2", "not understood"),
        ("Pz5: MBO C2", "not understood"),
        ("Pz5: DEF C2", "has the plot C2"),
        ("Pz5: MOB Z9", "not in play"),
        ("Pz5: MOB", "no plot"),
        ("Pz5:", "no order"),
    ],
)
def test_a_doubtful_order_is_refused_once_with_its_line_and_regiment(line, words):
    faults = refused(with_line("Pz5", line))
    assert faults.startswith("form, line 2: ")
    assert "Pz5" in faults
    assert words in faults
    assert "\n" not in faults


@pytest.mark.parametrize(
    "afterthought",
    [
        *("Actually, make Pz5 defend", "Scratch that, attack C1 instead", "I hope Germania holds."),
        *("Oops, Germania should be forward", "Norge: RES", "Norge reserve", "283: RES", "MOB C1"),
        *("PS: Pz5 DEF", "D2", "Wiking: MOB C1", "Norge: hold", "Actually, cancel the attack"),
        *(
            "Or C1.",
            "My plan is to push Pz5 into C1.",
            "I keep Pz5 in reserve",
            "No, defend.",
            "Sorry, I meant B3 not C2",
            "C1, not C2!",
            "Make that C1",
            "Sorry, that should be C1",
            "Typo: Germania forward",
            "If it snows, stay.",
        ),
    ],
)
def test_an_afterthought_is_never_passed_over(afterthought):
    assert "line 5" in refused(CLEAN + afterthought)


def test_hard_spaces_in_a_note_are_plain_ones():
    assert "“Night attack" in refused(CLEAN + "Notes: Night\xa0attack?").partition("unclear")[0]


def test_a_correction_is_not_lost_among_the_notes():
    assert "line 6" in refused(CLEAN + "Notes: Night attack\nSorry, I meant B3 not C2")


@pytest.mark.parametrize(
    "day",
    [
        *(
            "Day 3",
            "DAY: 3",
            "day #3",
            "Turn 3",
            "Day three",
            "3rd day",
            "Day3",
            "Orders for day 3 (day 2 was a mess)",
            "Day 3 of 12",
        ),
        *(
            "Konrad, day 3",
            "**Day 3**",
            "Hello, here are my orders for day 3, a bit late.",
            "Day 03",
        ),
        *("Wiking day 3", "Day 3 (3 January 1945)", "Day - 3", "Day 4\nDay 3", "Day 3\nDay 4"),
    ],
)
def test_another_day_is_caught_wherever_it_stands(day):
    assert "for day 3" in refused(f"{day}\n{CLEAN}")
    assert "for day 3" in refused(f"DSU: Wiking\n{day}\n{BODY}")
    assert "for day 3" in refused(f"{CLEAN}\n{day}")


@pytest.mark.parametrize(
    "line",
    [
        *("Orders for {} January", "orders for Jan {}", "Orders for the {}th of January 1945"),
        *("Wiking orders, {} Jan.", "{} January orders", "Hi, my orders for January {}, 1945:"),
        *("{} January 1945", "Date: 1945-01-0{}", "Operation Konrad, {}.1.1945", "1/{}/1945"),
    ],
)
def test_a_campaign_date_counts_as_its_day(line):
    for form in (f"{line}\n{CLEAN}", f"DSU: Wiking\n{line}\n{BODY}", f"{CLEAN}\n{line}"):
        assert accepted(form.format(4)) == {"Wiking": WIKING}
        faults = refused(form.format(5))
        assert "is for day 5" in faults and "(4 January 1945)" in faults


@pytest.mark.parametrize(
    "line",
    [
        *("3 January", "Orders, 3 January 2027", "Orders for 30 January", "Orders for 31 February"),
        *("Date: 25 December 2026", "Date: Sun, 3 Jan 2027 10:15:00 +0100", "Date: 3/1/27"),
        *("Thanks for the report of 3 January 1945", "Same orders as on 3 January"),
        *("No more orders until the 7th of January", "Day 4\nOrders for 3 January 1945"),
    ],
)
def test_a_date_that_is_not_the_forms_is_passed_over(line):
    assert accepted(f"{line}\n{CLEAN}") == {"Wiking": WIKING}


def test_a_date_counts_above_a_table_and_in_a_subject():
    mail = f"From: a@example.org\nTo: gm@example.org\nSubject: Orders for 3 January\n\n{CLEAN}"
    assert "is for day 3" in refused(mail.encode())
    for title in (["Orders for 3 January"], ["Date", date(1945, 1, 3)]):
        assert "is for day 3" in refused(workbook([title, HEADINGS, *ROWS]))


@pytest.mark.parametrize(
    "text",
    [
        f"{CLEAN}DSU: 96Inf\n{SECOND}",
        f"{CLEAN}Notes: dig in\n96th\n{SECOND}",
        f"{CLEAN}Notes: dig in\nAnd now for 96Inf:\n{SECOND}",
        f"1. Wiking\n{BODY}2. 96Inf\n{SECOND}",
        f"{BODY}{SECOND}",
        "Wiking: Pz5 MOB C2, Germania DEF REAR, Westland RES. 96Inf: 283 MOB C1, 284 DEF, 287 RES",
        "Wiking: Pz5 MOB C2; Germania DEF REAR; Westland RES; 96Inf: 283 MOB C1; 284 DEF; 287 RES",
        f"{CLEAN}96. Infantry Division\n283rd Regiment: MOB Dunaalmas\n284. defend\n287) reserve",
    ],
)
def test_a_whole_side(text):
    assert accepted(text) == {"Wiking": WIKING, "96Inf": INFANTRY}


def test_a_greeting_that_repeats_an_order_is_no_second_block():
    assert len(read(f"Hi! Pz5 will attack Tata today.\n\n{CLEAN}").drafts) == 1
    assert "Pz5 has two orders" in refused(f"Hi! Pz5 will attack C1 today.\n\n{CLEAN}")


def test_one_order_for_several_regiments():
    assert accepted("283 and 284 attack C1, 287 res") == {
        "96Inf": "283 MOB C1, 284 MOB C1, 287 RES"
    }


@pytest.mark.parametrize(
    "plot", ["A2 A1", "A2-A1", "a2, a1", "A2 > A1", "Osi then A1", "A1 via A2", "via A2 to A1"]
)
def test_a_path(plot):
    assert read(f"Pz5: MOB {plot}").drafts[0].lines[0].plot == ("A2", "A1")


def test_two_blocks_for_one_dsu_stay_two_drafts_with_their_own_days():
    assert [draft.day for draft in read(f"{OLD}Day 4\n{CLEAN}").drafts] == [3, 4]


def test_an_unknown_dsu_does_not_stop_the_others():
    reading = read(f"DSU: Wikng\n{BODY}DSU: 96Inf\n{SECOND}")
    assert [draft.dsu for draft in reading.drafts] == ["96Inf"]
    assert reading.unknown["Wikng"][0].fix == "Did you mean Wiking?"


def test_a_side_learns_no_enemy_name():
    view = sample_view("axis")
    real = refused("DSU: 80GRD\nGd217: DEF", view), refused(f"{CLEAN}Gd217: DEF", view)
    made_up = refused("DSU: 81GRD\nGd218: DEF", view), refused(f"{CLEAN}Gd218: DEF", view)
    assert [text.replace("80", "81").replace("217", "218") for text in real] == list(made_up)


def test_an_exact_id_wins_over_a_start_and_a_number_finds_its_regiment():
    view = view_for("gm", *opened(bundled()))
    reading = read("DSU: 1PzDiv\nPG1: DEF\nPG11: RES\nDSU: 96th\n283: DEF", view)
    assert [line.rsu for draft in reading.drafts for line in draft.lines] == [
        "PG1",
        "PG113",
        "Gren283",
    ]
    assert "belongs to 1PzDiv" in judged("DSU: Pape\nPz1: DEF", view)[1]
    assert "fits more than one DSU" in judged("DSU: 3rd\nPz3: DEF", view)[1]


@pytest.mark.parametrize("text", ["", "  \n", "Hello, no time today."])
def test_no_orders(text):
    assert "No orders were found" in refused(text)
