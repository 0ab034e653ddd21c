"""The `konrad` command itself: its options, its list of commands, and its exit codes."""

import atexit
import gc
import importlib
import io
import os
import sys
from pathlib import Path
from typing import Any, NoReturn

import click

from campaign.kernel.refusal import Refusal
from gm_console.cli import context
from gm_console.cli.context import PATH, Context
from gm_console.cli.output import complain

# By heading, then by module. A module is imported only when one of its commands is used.
_COMMANDS = {
    "Getting started": {
        "open": ["open"],
        "demo": ["demo"],
        "new": ["new", "check", "export"],
        "map": ["map"],
        "connect": ["connect", "invite"],
        "doctor": ["doctor"],
    },
    "Players": {"players": ["seat", "unseat", "roster", "dismiss", "phrase"]},
    "Running a day": {
        "mail": ["mail"],
        "status": ["status"],
        "forces": ["forces"],
        "orders": ["form", "orders", "confirm", "noted", "air", "attach", "directive"],
        "advance": ["advance"],
        "results": ["returns", "result", "sheet"],
        "battle": ["battle"],
        "idle": ["idle"],
        "kit": ["kit", "template"],
        "field": ["field"],
        "reports": ["reports", "handover", "charts"],
        "ladder": ["ladder"],
    },
    "Talk and news": {"room": ["room", "news", "aar", "post", "briefing", "rules", "copy"]},
    "The browser and the clock": {
        "serve": ["serve", "links", "settings", "deadline"],
        "outbox": ["outbox"],
    },
    "Several games": {"games": ["games", "archive"]},
    "Putting things right": {
        "revise": ["revise"],
        "rulings": ["amend", "amended", "undo", "end", "log"],
    },
    "Keeping it safe": {"backups": ["backup", "backups", "restore"]},
    "Europa hex games": {"hex": ["hex"]},
    "The tournament": {"tournament": ["tournament"]},
    "Checking": {"verify": ["try", "verify"], "simulate": ["simulate"]},
}
_MODULE_OF = {
    name: module
    for modules in _COMMANDS.values()
    for module, names in modules.items()
    for name in names
}


class _Konrad(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_OF:
            return None
        module = importlib.import_module(f"gm_console.cli.{_MODULE_OF[cmd_name]}")
        commands = (value for value in vars(module).values() if isinstance(value, click.Command))
        return next(command for command in commands if command.name == cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, modules in _COMMANDS.items():
            commands = (self.get_command(ctx, name) for names in modules.values() for name in names)
            with formatter.section(heading):
                formatter.write_dl(
                    [(c.name or "", c.get_short_help_str(66)) for c in commands if c]
                )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            _fail(*map(str, refusal.faults))
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            _fail(f"{place}{error.strerror or error}. Check the name and the folder.")


@click.group(cls=_Konrad, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--home",
    type=PATH,
    envvar="KONRAD_HOME",
    default="konrad-data",
    metavar="DIR",
    help="The folder that holds your campaigns. Default: KONRAD_HOME, else ./konrad-data.",
)
@click.option("--campaign", default="", metavar="ID", help="Which one, if the home holds several.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask before anything drastic.")
@click.version_option(package_name="konrad-gm", prog_name="konrad")
@click.pass_context
def konrad(ctx: click.Context, home: Path, campaign: str, yes: bool) -> None:
    """Konrad, the game master's toolkit for a campaign played by mail.

    \b
    In the browser:   konrad open
    See it at work:   konrad demo
    Begin your own:   konrad new konrad-1945
    Then, each day:   orders, advance, result, advance, reports
    With a mailbox:   mail, advance, mail
    Learn a command:  konrad orders --help
    """
    if not gc.isenabled():
        # The command's module is loaded by now: see `main`.
        gc.freeze()
        gc.enable()
    ctx.obj = Context(home, campaign, asks=context.at_keyboard() and not yes)
    ctx.call_on_close(ctx.obj.close)


def main() -> None:
    """Runs the command line, and exits with 0 (done), 1 (refused) or 2 (a wrong call)."""
    for stream in (sys.stdout, sys.stderr):
        # A narrow console must not turn Győr into a crash.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Imports leave no garbage, and nor is any worth collecting at exit: a third of a short command.
    gc.disable()
    atexit.register(gc.freeze)
    try:
        # On Windows click would expand `$`, `%` and `*` in passwords and names too: see `PATH`.
        konrad(prog_name="konrad", windows_expand_args=False)
    except Exception as error:
        if os.environ.get("KONRAD_DEBUG"):
            raise
        _fail(
            f"Konrad met a fault of its own: {type(error).__name__}: {error}",
            "A step is stored whole or not at all. Set KONRAD_DEBUG=1 to see the details.",
        )


def _fail(*lines: str) -> NoReturn:
    complain(lines)
    sys.exit(1)
