"""`hex`: running a Europa hex game."""

from collections.abc import Iterator
from pathlib import Path

import click

from campaign.kernel.events import GM
from campaign.kernel.words import listing
from forms.hex_scenario import load_scenario
from gm_console.cli import hex_tools
from gm_console.cli.context import (
    DAY,
    NUMBER,
    PATH,
    Context,
    ending_of,
    expect_option,
    json_option,
    read_file,
    with_context,
    without_mail_option,
    write_file,
    write_papers,
)
from gm_console.cli.hex_tools import option_option
from gm_console.cli.mail import read_first
from gm_console.cli.output import heading, next_step, print_json, say, table, tell_events
from gm_console.cli.reports import remove_outdated
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.create_game import game_id
from gm_console.desk.core.open_game import HEX_GAME
from gm_console.desk.core.people import Details
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.hex import create, views
from gm_console.desk.hex import orders as hex_orders
from gm_console.desk.hex import reports as hex_reports
from gm_console.desk.hex import undo as hex_undo
from scenarios.europa.computer.levels import HARD, LEVELS
from scenarios.europa.model.basics import SIDES
from scenarios.europa.ship_view import ShipView
from scenarios.europa.view import AirView, HexView, Piece, UnitView


@click.group(
    "hex", commands=[each for each in vars(hex_tools).values() if isinstance(each, click.Command)]
)
@click.option("--battle", metavar="SECTOR", help="Work on the hex game of a campaign's battle.")
@click.option("--day", type=DAY, metavar="N", help="That battle's day, if it is not today.")
@with_context
def hex_group(context: Context, battle: str | None, day: int | None) -> None:
    """Referee Europa hex games, and work out their rules.

    `links`, `serve`, `settings`, `deadline`, `log` and `verify` serve hex games too.

    \b
    konrad hex new fortress-holland
    konrad hex seat "Ann Sample" --side axis
    konrad hex orders turn.txt
    konrad hex --battle C2 status
    """
    if battle:
        from gm_console.desk.sector_battles.method import enter_fight

        context.gm = enter_fight(*context.desk, day, battle)


@hex_group.command()
@click.argument("title", metavar="TITLE|FOLDER")
@click.option("--id", "slug", default="", help="Its id in this home. Default: the title's.")
@click.option(
    "--seed",
    metavar="TEXT",
    help="Fix the dice, for a trial. Anyone who knows it can foresee them.",
)
@option_option
@with_context
def new(
    context: Context, title: str, slug: str, seed: str | None, options: tuple[str, ...]
) -> None:
    """Make a hex game from a bundled title, or a folder of your own files.

    \b
    konrad hex new fortress-holland --id round-1
    konrad hex new training --option heavy-tanks --option commandos
    """
    scenario, slug = load_scenario(title, options), game_id(slug, title)
    create.new_hex_game(
        context.open(create=True), context.gm, scenario, Path(title).name, slug, seed
    )
    context.gm = Actor(GM, slug)
    _finish(context, f"Made {scenario.name} ({slug}) in {context.folder}.", scenario.terms.note)


@hex_group.command()
@click.argument("player", required=False)
@click.option("--side", metavar="SIDE", required=True)
@click.option("--computer", is_flag=True, help="The computer plays it.")
@click.option("--level", type=click.Choice(LEVELS), help="The computer's.  [default: hard]")
@click.option("--email", default="", metavar="ADDRESS")
@click.option("--time-zone", default="", metavar="ZONE")
@with_context
def seat(
    context: Context,
    player: str | None,
    side: str,
    computer: bool,
    level: str | None,
    email: str,
    time_zone: str,
) -> None:
    """Give a side to a player or the computer; with neither, empty its seat.

    \b
    konrad hex seat "Ann Sample" --side axis --email ann@example.org
    konrad hex seat --side allied --computer
    konrad hex seat --side allied --computer --level easy
    """
    if level and not computer:
        raise click.UsageError("--level goes with --computer.")
    if player and computer:
        raise click.UsageError("Name a player, or give --computer.")
    details = Details(player, email=email, time_zone=time_zone) if player else None
    _finish(context, *create.seat(*context.desk, side, details, computer, level or HARD))


@hex_group.command()
@json_option
@click.option("--as", "audience", default="", metavar="SIDE|public", help="Only what they know.")
@with_context
def status(context: Context, as_json: bool, audience: str) -> None:
    """Show the position and who is awaited.

    \b
    konrad hex status --as axis
    """
    board = views.board(*context.desk, audience)
    view = board.view
    if as_json:
        print_json(view.as_json())
        return
    step = f" (step {board.step})" if board.step else ""
    say(
        f"{view.scenario.name}: turn {view.day}, {view.turn.name}. Phase: {view.phase}{step}",
        bold=True,
    )
    name = view.scenario.terms.side_label
    points = ", ".join(f"{name(side)} {total}" for side, total in view.points.items())
    say(f"Weather: {listing(sorted(set(view.weather.values())))}. Points: {points} ({view.level}).")
    if board.deadline:
        say(board.deadline, bold=True)
    for side in SIDES:
        heading(f"{name(side)} ({board.players.get(side, 'nobody')})")
        table(("Unit", "Name", "Counter", "Where", "State"), _rows(view, side))
    for title, lines in view.bulletin.items():
        heading(title)
        say(*(f"  {line}" for line in lines))
    if view.choice:
        heading(f"For the {name(view.choice.side)} side: {view.choice.prompt}")
        say(*(f"  {option.id}: {option.label}" for option in view.choice.options))
    next_step(_what_next(board))


@hex_group.command()
@click.argument("side", required=False)
@click.option("-o", "--output", type=PATH, required=True, help="An .xlsx, .csv or .txt file.")
@with_context
def form(context: Context, side: str | None, output: Path) -> None:
    """Write this turn's order form, by default for the side that is awaited.

    \b
    konrad hex form axis -o turn.xlsx
    """
    ending = ending_of(output, hex_reports.FORM_ENDINGS)
    write_file(output, hex_reports.turn_form(*context.desk, side or "", ending))
    say(f"Wrote {output}.")
    next_step("send it to its player, and play the answer with `konrad hex orders FILE`.")


@hex_group.command()
@click.argument("file", type=PATH)
@click.option("--side", metavar="SIDE", help="Whose it is, if the form does not say.")
@click.option("--check", is_flag=True, help="Only check it: no die is rolled.")
@json_option
@with_context
def orders(context: Context, file: Path, side: str | None, check: bool, as_json: bool) -> None:
    """Play a turn from its order form; - is standard input.

    The whole form is checked before any roll. An order that the dice then make impossible is
    skipped and reported.

    \b
    konrad hex orders turn.xlsx --check
    konrad hex orders turn.xlsx
    """
    played = hex_orders.send_turn(
        *context.desk, UploadedFile(*read_file(file)), check=check, side=side or ""
    )
    if as_json:
        events = [str(event) for event in played.events]
        read = {"side": played.side, "orders": played.orders, "unread": played.unread}
        print_json(read | {"events": events})
        return
    heading("How the orders were read")
    say(*(f"  {order}" for order in played.orders))
    say(*(f"  Konrad did not act on “{words}”." for words in played.unread), colour="yellow")
    tell_events(played.events, unit="Turn")
    _finish(context, *(["", "The form is legal. Nothing was played."] if check else []))


@hex_group.command()
@click.option(
    "--computer", is_flag=True, help="The computer plays this go. Otherwise it is passed."
)
@without_mail_option
@expect_option
@with_context
def advance(context: Context, computer: bool, without_mail: bool, expect: int | None) -> None:
    """Go on without the side that is awaited.

    \b
    konrad hex advance
    konrad hex advance --computer
    """
    step = read_first(context, without_mail, HEX_GAME)
    expect = step if expect is None else expect
    tell_events(hex_orders.go_on(*context.desk, computer, expect), unit="Turn")
    _finish(context)


@hex_group.command()
@click.option("--to", type=NUMBER, metavar="STEP", help="Go to just after this step of the log.")
@click.option("--spare-dice", is_flag=True, help="Give reopened turns their spare dice.")
@click.option("--why", required=True, metavar="TEXT", help="Told to both sides.")
@expect_option
@with_context
def undo(context: Context, to: int | None, spare_dice: bool, why: str, expect: int | None) -> None:
    """Go back an order or a form.

    \b
    konrad hex undo --why "That was last turn's form."
    """
    _finish(
        context, *hex_undo.undo(*context.desk, why, to=to, expect=expect, spare_dice=spare_dice)
    )


@hex_group.command()
@click.option("-o", "--output", type=PATH, required=True, metavar="DIR", help="Where to put them.")
@click.option("--turn", type=DAY, metavar="N", help="Only this player turn.")
@with_context
def reports(context: Context, output: Path, turn: int | None) -> None:
    """Write the set-up and the turn reports, as PDFs.

    \b
    konrad hex reports -o reports
    """
    write_papers(output, hex_reports.report_files(*context.desk, turn))
    remove_outdated(context, output)
    next_step("send each side its own folder, and both the set-up from the public one.")


def _rows(view: HexView, side: str) -> Iterator[tuple[str, ...]]:
    pieces: list[Piece] = [*view.units.values(), *view.ships.values(), *view.air.values()]
    for piece in pieces:
        if piece.side == side and piece.status in ("on map", "off map"):
            where = view.scenario.map.label(piece.hex) or piece.box
            if not isinstance(piece, ShipView) and piece.aboard:
                where = f"aboard {piece.aboard}"
            yield piece.id, piece.name, piece.counter, where, ", ".join(_marks(view, piece))


def _marks(view: HexView, piece: Piece) -> Iterator[str]:
    if isinstance(piece, AirView):
        yield piece.mission if piece.operative else "inoperative"
        return
    yield from piece.marks
    if isinstance(piece, UnitView) and piece.out_of_supply:
        yield "no supply"
    if plan := view.plans.get(piece.id):
        yield f"to land at {plan.hex}"


def _finish(context: Context, *lines: str) -> None:
    say(*lines)
    next_step(_what_next(views.board(*context.desk)))


def _what_next(board: views.HexPage) -> str:
    view = board.view
    if view.verdict:
        return f"the game is over ({view.verdict.level}); `konrad hex reports -o reports`."
    side = view.scenario.terms.side_label(view.awaited or view.turn.side)
    what = "answer" if view.choice else "turn"
    seating = "" if board.players else " `konrad hex seat` gives each side a player and a link."
    return (
        f"{view.turn.name} waits for the {side} {what}: `konrad hex form -o turn.xlsx`, "
        f"then `konrad hex orders turn.xlsx`.{seating}"
    )
