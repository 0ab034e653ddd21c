"""`demo`: the program at work, with sample players."""

from collections import Counter
from pathlib import Path

import click

from campaign.kernel.events import Event
from campaign.kernel.words import counted
from gm_console.cli.context import PATH, Context, with_context, write_file
from gm_console.cli.output import next_step, say
from gm_console.cli.serve import port_option, run_console
from gm_console.desk.campaign.status import status
from gm_console.desk.core.links import links

_DAYS = 4
_HOME = "demo-home"
_HIGHLIGHTS = {
    "battle": "battle",
    "initiative": "collision",
    "strategic move": "strategic move",
    "fatigue": "fatigued regiment",
    "air strike": "air raid",
}


@click.command()
@click.option("-o", "--output", type=PATH, default="konrad-demo", metavar="DIR", show_default=True)
@click.option("--serve", is_flag=True, help="Then open it in mid-day, with a link for each role.")
@port_option
@with_context
def demo(context: Context, output: Path, serve: bool, port: int) -> None:
    """Play the opening days of Konrad 1945 with sample players.

    Every form, report and ladder file is left in a folder, with a home of its own that each run
    makes anew. Your own campaigns are not touched.

    \b
    konrad demo
    konrad demo --serve
    konrad demo -o show-the-club
    """
    from gm_console.demo.play import Demo
    from gm_console.desk.tournament import exports
    from reports.ladder import ENDINGS, ladder_file

    play = Demo(
        context.start_afresh(output / _HOME),
        lambda name, content: write_file(output / name, content),
    )
    say("Operation Konrad, January 1945, with sample players.", bold=True)
    play.begin()
    for day in range(1, _DAYS + 1):
        say(f"Day {day}: {_summary(play.play_day())}.")
    play.write_reports(_DAYS + 1)
    points = exports.export_ladder(play.home, play.gm)
    for ending in ENDINGS:
        write_file(output / f"ladder.{ending}", ladder_file(points, ending))
    say(
        "",
        f"It is all in {output}:",
        "  forms/           the order forms, as the players filled them in",
        "  axis/, soviet/   each side's secret reports and battle set-ups",
        "  gm/, public/     the GM's complete reports, and the bulletins",
        "  kits/            the GM's kit for each battle, with a scenario for LGeneral",
        "  ladder.*         the organiser's export",
    )
    if serve:
        play.begin_orders()
        context.gm = play.gm
        run_console(context, "127.0.0.1", port, lambda: _show_roles(context))
        return
    next_step(
        f"open {output / 'axis' / f'day-{_DAYS:02}-report.pdf'}, "
        f"or play on with `konrad --home {context.folder} status`."
    )


def _show_roles(context: Context) -> None:
    from gm_console.desk.host import AT_THE_COMMAND_LINE, home_links

    found, now = links(*context.desk), status(*context.desk)
    roles = {"GM": found.gm}
    for side in now.view.setting.sides.values():
        dsu = next(dsu for dsu in now.awaited_orders if now.view.dsus[dsu].side == side.id)
        roles[f"{side.name} OAC"] = found.seats[side.id]
        roles[f"{side.name} player ({dsu})"] = found.seats[dsu]
    own = home_links(context.open(), AT_THE_COMMAND_LINE)
    roles |= {"Host": own.host, "Organiser": own.organiser}
    roles |= {"Public": found.public, "Sign-up": found.sign_up}
    say("", f"Day {now.view.day} waits for orders. Open any of these in a browser:", bold=True)
    say(*(f"  {role:28}{url}" for role, url in roles.items()))


def _summary(events: list[Event]) -> str:
    kinds = Counter(event.kind for event in events)
    parts = [counted(kinds[kind], noun) for kind, noun in _HIGHLIGHTS.items() if kinds[kind]]
    if at_night := sum(event.kind == "battle" and event.stage == "night moves" for event in events):
        parts.insert(1, counted(at_night, "night attack"))
    return ", ".join(parts) or "quiet"
