"""Reading a hex game's turn from text, mail and tables."""

import re
from email.message import EmailMessage
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random
from typing import get_args

import pytest
from openpyxl import Workbook

from campaign.kernel.refusal import Refusal
from forms.hex_orders.reader import TurnForm, read_turn
from forms.hex_scenario import load_scenario
from forms.limits import MOST_CHARACTERS
from scenarios.europa import commands as c
from scenarios.europa.computer.self_play import dice_for, play_steps
from scenarios.europa.referee import apply, start, view_for
from tests.scenarios.europa.sandbox import Sandbox, title

MANUAL = (Path(__file__).parents[2] / "docs" / "hex/order-forms.md").read_text(encoding="utf-8")
MOVE, ATTACK = c.Move(("9pz",), "0822"), c.Attack(("9pz", "ss-v"), "0821")
HEADINGS = ["Phase", "Order", "Units", "Hex", "Details", "Comment"]


@cache
def scenario():
    return load_scenario("fortress-holland")


@cache
def view_on(day=5, side="axis"):
    """The view as that player turn opens, nobody having done anything."""
    state, _ = start(scenario())
    while state.day < day:
        mover = scenario().turns[state.day - 1].side
        state = apply(scenario(), state, mover, c.EndTurn(), dice_for(0)).state
    return view_for(side, scenario(), state)


def read(content, view=None):
    content = content.encode() if isinstance(content, str) else content
    return read_turn(content, "turn", view or view_on())


def faults(content, view=None):
    with pytest.raises(Refusal) as refused:
        read(content, view)
    return refused.value.faults


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := BytesIO())
    return saved.getvalue()


def mail(text, subject="Re: your go", **attachments):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "a@example.org", "b@example.org", subject
    message.set_content(text)
    for ending, content in attachments.items():
        message.add_attachment(content, "application", "octet-stream", filename=f"t.{ending}")
    return message.as_bytes()


def manual_examples():
    section = MANUAL.split("## Every order")[1].split("##")[0]
    return re.findall(r"^\| `(.+?)` \|", section, re.MULTILINE)


def test_the_manual_gives_every_order_in_its_clean_wording():
    examples = manual_examples()
    arctic = Sandbox(title("arctic-thunderbolt")).view
    first_at_sea = next(n for n, example in enumerate(examples) if example.startswith("embark"))
    views = [None] * first_at_sea + [arctic] * (len(examples) - first_at_sea)
    commands = [read(*each).commands[0] for each in zip(examples, views, strict=True)]
    assert [str(command) for command in commands] == examples
    assert {type(command) for command in commands} == set(get_args(c.Command))


def test_the_manuals_form():
    assert read(MANUAL.split("```\n")[1], view_on(3)) == TurnForm(
        "axis",
        3,
        (
            c.Move(("9pz", "ss-v"), "1121"),
            c.Move(("ss-lah",), "0919"),
            c.Attack(("9pz", "ss-v"), "1021"),
        ),
        ("turn, line 5", "turn, line 6", "turn, line 9"),
    )


def test_the_manuals_table():
    assert read(MANUAL.split("## In a table")[1].split("\n\n")[2]).commands == (
        c.Move(("de30", "de56"), "1120", "rail"),
        c.Drop(("ju52-1",), "0823", ("para1",)),
        c.Attack(("de254",), "1121", advance=()),
    )


def test_every_unit_reads_back_in_every_clean_wording():
    view = view_on()
    for unit in view.units:
        commands = (
            c.Move((unit, "nl-a"), "0822", "administrative", ("0821", "0227")),
            c.Attack(("amsterdam", unit), "0621", unit, (unit,)),
            c.Attack((unit,), "0621", advance=()),
            c.Airlift(("battle", "cx"), "0621", (unit,), 2),
            c.Demolish(unit, "airbase"),
            c.Reinforce(unit, "0724", "rail"),
            c.Answer((unit, "0822", "flood")),
            c.Answer(),
            c.EndPhase(),
            c.EndPhase("set-up"),
        )
        assert read("\n".join(map(str, commands))).commands == commands
    flights = tuple(c.Fly((air,), job, "0724") for air in view.air for job in get_args(c.Errand))
    assert read("\n".join(map(str, flights))).commands == flights
    told = tuple(c.Instruct(kind, "ask") for kind in view.instructions["axis"])
    assert read("\n".join(map(str, told))).commands == told


def test_a_whole_game_reads_back_as_text_and_as_a_workbook():
    state, _ = start(scenario())
    turns = {}
    for side, command, outcome in play_steps(scenario(), seed=1):
        key = state.day, side
        if key not in turns:
            turns[key] = view_for(side, scenario(), state), []
        turns[key][1].append(command)
        state = outcome.state
    assert len(turns) > 4
    for view, commands in turns.values():
        rows = [HEADINGS, *(["", str(command)] for command in commands)]
        assert read("\n".join(map(str, commands)), view).commands == tuple(commands)
        assert read(workbook(rows), view).commands == tuple(commands)


@pytest.mark.parametrize(
    "typed",
    [
        "  MOVE   9PZ\tTO 822.",
        "- move 9th Panzer Division to Utrecht",
        "12) Move the 9th panz to 16A:0822, please",
        "#1 move panzer to hex 0822 # as planned",
        "3 move 9pz 0822 // go",
        "• **9pz**: move to Utrecht (0822)",
        "9pz (9th Panzer Division) moves from 1220 to 0822 (to cut the road)",
        "9pz -> 0822",
        "9pz to utrecht",
        "Movement: move 9pz to 0822",
        "PS: move 9pz to 0822. That should do it!",
        "~~move 9pz to 0821~~ move 9pz to 0822",
        '"move 9pz to 0822";;',
        "move,9pz,822",
    ],
)
def test_a_move_as_people_type_it(typed):
    assert read(typed).commands == (MOVE,)


@pytest.mark.parametrize(
    "typed",
    [
        "move 9pz to 0822; attack 0821 with 9pz + SS-V",
        "Move 9pz to 0822, then attack Amersfoort with 9pz and ss v.",
        "move 9pz to 0822, attack 821 with 9pz ss-v",
        "move 9pz to\n0822\nattack 0821 with 9pz,\n  ss-v",
        "## Movement\n1. 9pz: move 0822\n== COMBAT PHASE ==\n2. 9pz & ss-v attack 0821",
    ],
)
def test_two_orders_as_people_type_them(typed):
    assert read(typed).commands == (MOVE, ATTACK)


def test_a_garrison_is_told_from_its_town():
    form = read(
        "move Amsterdam to Rotterdam\nattack Amsterdam with Rotterdam", view_on(6, "allied")
    )
    assert form.commands == (c.Move(("amsterdam",), "0724"), c.Attack(("rotterdam",), "0621"))


def test_an_order_for_one_unit_may_name_several():
    assert read("deploy de30, de56 at 1220").commands == (
        c.Deploy("de30", "1220"),
        c.Deploy("de56", "1220"),
    )


@pytest.mark.parametrize(
    ("heading", "side", "day"),
    [
        ("Side: Allies\nTurn: 4", "allied", 4),
        ("AXIS ORDERS - TURN 7", "axis", 7),
        ("Here are my orders for turn 5:", "", 5),
        ("Invasion turn", "", 3),
        ("Allied orders, turn 5: May I 40, Axis turn", "allied", 5),
        ("Turn 2 was fun, and Allied tanks are slow.", "", None),
    ],
)
def test_the_side_and_turn_are_as_stated(heading, side, day):
    form = read(f"{heading}\nend turn")
    assert (form.side, form.day, form.commands) == (side, day, (c.EndTurn(),))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("move 9pz to Utrect", "Did you mean Utrecht?"),
        ("move de2o7 to 0822", "Did you mean de207?"),
        ("move para to 0822", "fits para1, para2, para3 and para4"),
        ("move 9pz", "names no hex"),
        ("attack 0822", "names no unit"),
        ("fly ju87 to 0822", "names no mission"),
        ("drop para1 at 0822", "no air unit"),
        ("ship 1.5 supplies to 0724", "ship N supplies"),
        ("move 9pz to 0822 by sea", "not a way to move"),
        ("move 9pz to Utrecht (0821)", "two hexes"),
        ("move 9pz to 0822 to 0821", "both 0822 and 0821"),
        ("move 9pz to 17A:0822", "not a hex"),
        ("move 9pz to 0822 or 0821", "“or 0821”"),
        ("move 9pz to 0822 (if it is empty)", "after the order"),
        ("move 9pz to 0822?", "question"),
        ("move 9pz to 0822 and dig in", "not understood"),
        ("attack 0822 with 9pz, ss-x", "no unit “ss-x”"),
        ("mvoe 9pz to 0822", "Did you mean move?"),
        ("atack Utrecht with everything", "Did you mean attack?"),
        ("9pz hold", "not understood"),
        ("Panzrs to Utrecht", "not understood"),
        ("Don't move 9pz to 0822", "no unit"),
        ("I'd like the Stukas to bomb Rotterdam", "not understood"),
        ("Have the cavalry move to 0822 like last turn", "no unit"),
        ("Move everything forward", "no unit"),
        ("by rail", "not understood"),
        ("Actually, cancel that", "not understood"),
        ("If that fails:", "not understood"),
        ("instruct lossess: ask", "no kind of choice"),
        ("instruct losses: sometimes", "Use usual, ask, always or never"),
        ("end", "a phase or the turn"),
        ("Side: Prussia", "no side “Prussia”"),
        ("Turn 3: Allied reaction", "both turn 3 and turn 4"),
    ],
)
def test_what_is_not_clear_is_refused(typed, said):
    [fault] = faults(f"move ss-df to 1019\n{typed}")
    assert fault.place == "turn, line 2"
    assert said in str(fault)
    assert fault.fix


def test_every_fault_is_named():
    found = faults("move 9pz\nend turn\nattack 0822; fly ju87")
    assert [fault.place for fault in found] == ["turn, line 1", "turn, line 3", "turn, line 3"]


def test_a_move_under_exploitation_is_made_in_that_phase():
    assert read("Exploitation:\nmove 9pz to 0822").commands == (c.EndPhase("combat"), MOVE)
    assert read(f"{ATTACK}\nExploitation:\n{MOVE}").commands == (ATTACK, MOVE)
    assert "is over" in faults(f"{ATTACK}\nMovement:\n{MOVE}")[0].text
    assert "no exploitation phase" in faults(f"Exploitation:\n{MOVE}", view_on(3))[0].text


REPLY = """\
Hi Anna,

Nice move last turn! Your attack on Arnhem hurt. I hope Rotterdam is worth it.
Drop me a line if anything is unclear.

move 9pz to 0822

Cheers,
Hans
--
CO, 9th Panzer Division
Tel. +49 30 5550 1234

On Monday, Anna wrote:
> Turn 3
> move ss-v to 1121
"""


def test_talk_is_kept_unread_and_signatures_and_quotations_are_left_out():
    talk = ("Nice move last turn!", "Your attack on Arnhem hurt.", "I hope Rotterdam is worth it.")
    talk += ("Drop me a line if anything is unclear.",)
    for content in (REPLY, mail(REPLY), REPLY.replace("\n", "\r\n").encode("utf-16")):
        assert read(content) == TurnForm("", None, (MOVE,), ("turn, line 6",), talk)


def test_mail_with_attachments():
    sheet = workbook([HEADINGS, ["", "move", "9pz", 822]])
    assert read(mail("Hello,", "Axis orders for turn 5", xlsx=sheet)) == TurnForm(
        "axis", 5, (MOVE,), ("turn, attachment t.xlsx, sheet Sheet1, cell B2",)
    )
    assert read(mail(str(MOVE), xlsx=sheet)).commands == (MOVE,)
    assert "differ" in faults(mail(str(ATTACK), xlsx=sheet))[0].text
    assert "t.pdf cannot be read" in faults(mail("Attached.", pdf=b"%PDF"))[0].text


def test_typed_lines_are_not_lost_as_a_mails_headers():
    assert read(f"From: Hans\nDate: Monday\n9pz: move to 0822\n\n{ATTACK}").commands == (
        MOVE,
        ATTACK,
    )


@pytest.mark.parametrize("content", ["", "Side: Axis\nHello!", f"> {MOVE}", ",".join(HEADINGS)])
def test_a_form_with_no_orders_is_refused(content):
    [fault] = faults(content)
    assert "no orders" in fault.text
    assert "end turn" in fault.fix


@pytest.mark.parametrize("separator", ",;\t|")
def test_tables_with_moved_and_extra_columns(separator):
    rows = [
        ["Turn", "5"],
        ["No", "Unit", "From", "Action", "To", "Via", "Details", "Notes"],
        ["1", "9pz", "1220", "Move", "822", "-", "", "Quick!"],
        ["2", "de30", "", "move", "1120", "1220", "by rail", ""],
        ["3", "2 supplies", "", "drop", "Utrecht", "", "ju52-1", ""],
        ["4", "", "", "answer", "", "", "none", ""],
        ["5", "", "", "instruct", "", "", "losses: ask", ""],
    ]
    form = read("\n".join(map(separator.join, rows)))
    assert form.day == 5
    assert form.commands == (
        MOVE,
        c.Move(("de30",), "1120", "rail", ("1220",)),
        c.Drop(("ju52-1",), "0822", supplies=2),
        c.Answer(),
        c.Instruct("losses", "ask"),
    )


@pytest.mark.parametrize(
    ("row", "cell", "said"),
    [
        (["", "move", "9pz", "Utrect"], "D2", "Utrecht"),
        (["", "move", "9px", 822], "C2", "no unit"),
        (["", "", "9pz", 822], "B2", "no order"),
        (["", "sulk"], "B2", "not understood"),
        (["", "sulk", "9pz", 822], "B2", "not understood"),
        (["", "move", "9pz", "=800+22"], "D2", "formula"),
        (["", "move", "9pz", 822, "slowly"], "E2", "slowly"),
        (["", "move", "9pz", 822, "", "by rail"], "F2", "its own column"),
    ],
)
def test_a_fault_names_its_cell(row, cell, said):
    [fault] = faults(workbook([HEADINGS, row]))
    assert fault.place.endswith(f"cell {cell}")
    assert said in str(fault)


def test_a_row_split_by_an_unquoted_comma_is_refused():
    assert faults(f"{','.join(HEADINGS)}\n,attack,9pz,ss-v,0821")


def test_much_talk_is_read_and_too_much_is_refused():
    talk = "We had a lovely weekend by the lake, and the children enjoyed the boats.\n"
    assert read(f"{talk * 200}{MOVE}\n{f'> {talk}' * 10_000}").commands == (MOVE,)
    assert "20,000" in faults(talk * 300)[0].text
    assert "400,000" in faults(talk * (MOST_CHARACTERS // 70))[0].text
    assert "2,000 orders" in faults("end phase\n" * 2001)[0].text


@pytest.mark.parametrize("seed", range(3))
def test_any_input_gives_commands_or_a_clear_refusal(seed):
    chance, examples = Random(seed), manual_examples()
    words = [
        *" ".join(examples).split(),
        *[
            "#",
            '"',
            ",",
            ";",
            ":",
            "(",
            ")",
            "?",
            "\n",
            "\t",
            "->",
            "²",
            "٣٣٣",
            "Turn",
            "Side",
            "Order",
            "Hex",
        ],
    ]
    sheet = workbook([HEADINGS, ["", "move", "9pz", 822]])
    for round_ in range(400):
        typed = " \n ".join(chance.sample(examples, 2)).split(" ")
        for _ in range(chance.randrange(4)):
            at = chance.randrange(len(typed))
            typed[at : at + chance.randrange(2)] = chance.sample(words, chance.randrange(3))
        content = bytearray(chance.choice(["", "Order,Units,Hex\n"]) + " ".join(typed), "utf-8")
        if round_ % 20 == 0:
            content = bytearray(chance.choice([sheet, mail(content.decode())]))
            content[chance.randrange(len(content))] = chance.randrange(256)
        try:
            form = read(bytes(content))
        except Refusal as refusal:
            assert all(fault.text and fault.place and fault.fix for fault in refusal.faults)
        else:
            assert len(form.commands) == len(form.places) > 0
            assert read("\n".join(map(str, form.commands))).commands == form.commands
