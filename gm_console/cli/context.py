"""What every command is given: the home, the GM, and ways to read and write files."""

import glob
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

import click
from msgspec.structs import replace

from campaign.kernel.events import GM
from campaign.kernel.words import counted
from forms.limits import MOST_BYTES
from gm_console.cli.output import say
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.confirmation import Unconfirmed
from gm_console.store.files import whole_file

if TYPE_CHECKING:
    from gm_console.store.home import Home

STDIN = "-"
P = ParamSpec("P")


class Context:
    def __init__(self, folder: Path, campaign: str, asks: bool = False) -> None:
        self.folder = folder
        self.gm = Actor(GM, campaign, agreed=frozenset() if asks else None)
        self.tournament = ""
        self._home: Home | None = None

    def open(self, create: bool = False) -> "Home":
        from gm_console.desk.home import open_home

        self._home = self._home or open_home(self.folder, create=create)
        return self._home

    def start_afresh(self, folder: Path) -> "Home":
        """Moves to an empty home of its own, which no database server ever stands in for."""
        from gm_console.store.home import BACKUPS, DATABASE, STANDS_ALONE

        write_file(folder / STANDS_ALONE, b"KONRAD_DATABASE_URL does not apply to this home.\n")
        for old in folder.glob(f"{DATABASE}*"):
            old.unlink()
        shutil.rmtree(folder / BACKUPS, ignore_errors=True)
        self.close()
        self.folder, self._home = folder, None
        return self.open(create=True)

    @property
    def desk(self) -> tuple["Home", Actor]:
        """The first two arguments of every desk function."""
        return self.open(), self.gm

    def close(self) -> None:
        if self._home:
            self._home.close()


def with_context(command: Callable[Concatenate[Context, P], None]) -> Callable[P, None]:
    """Gives a command its context, and puts the desk's questions to whoever is at the keyboard."""

    @wraps(command)
    def asking(context: Context, /, *args: P.args, **kwargs: P.kwargs) -> None:
        while True:
            try:
                return command(context, *args, **kwargs)
            except Unconfirmed as question:
                say("Nothing has been done yet. If you go on:")
                say(*(f"  {effect}" for effect in question.effects), colour="yellow")
                click.confirm(f"{question.deed}?", abort=True)
                context.gm = replace(
                    context.gm, agreed=frozenset({*(context.gm.agreed or ()), question.mark})
                )

    return click.make_pass_decorator(Context)(asking)


def at_keyboard() -> bool:
    return sys.stdin.isatty()


def files_named(typed: Iterable[str | Path]) -> list[Path]:
    """Expands `~` and `*` as a shell would, since those of Windows do not."""
    found: list[Path] = []
    for path in map(Path, typed):
        path = path.expanduser() if path.parts[:1] == ("~",) else path
        # Brackets are plain letters, as in a second download's `orders[1].txt`.
        pattern = str(path).replace("[", "[[]")
        fitting = [] if path.exists() else glob.glob(pattern)  # noqa: PTH207 - it may be absolute
        found += sorted(map(Path, fitting)) or [path]
    return found


class _Path(click.Path):
    """A pattern that fits several files is left for `files_named`, where a command takes many."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        first, *others = files_named([value])
        return super().convert(value if others else first, param, ctx)


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON alone.")
expect_option = click.option(
    "--expect", type=int, metavar="STEP", help="Do nothing unless the campaign is at this step."
)
without_mail_option = click.option(
    "--without-mail", is_flag=True, help="Go on even if the mailbox cannot be read."
)
DAY = click.IntRange(1, 100_000)
NUMBER = click.IntRange(0, 1_000_000_000)
PATH = _Path(path_type=Path)


def read_file(path: Path, most: int = MOST_BYTES) -> tuple[str, bytes]:
    """Its name and content. One byte past the limit is enough for a reader to refuse it."""
    if str(path) == STDIN:
        return "standard input", sys.stdin.buffer.read(most + 1)
    with path.open("rb") as file:
        return path.name, file.read(most + 1)


def write_file(path: Path, content: bytes) -> None:
    """Whole or not at all, so that a crash never leaves half a report."""
    with whole_file(path) as file:
        file.write(content)


def write_papers(folder: Path, papers: Iterable[tuple[str, Callable[[], bytes]]]) -> None:
    """All are drawn before any is written, so that a refusal leaves nothing behind."""
    drawn = {name: draw() for name, draw in papers}
    for name, content in drawn.items():
        write_file(folder / name, content)
    counts = Counter(name.partition("/")[0] for name in drawn)
    say(*(f"{folder / inner}: {counted(count, 'file')}" for inner, count in counts.items()))


def changes_of(typed: Sequence[str]) -> dict[str, str]:
    if any("=" not in change for change in typed):
        raise click.UsageError("Write each change as NAME=VALUE.")
    return {name.strip(): value for name, _, value in (change.partition("=") for change in typed)}


def ending_of(path: Path, endings: tuple[str, ...]) -> str:
    ending = path.suffix.lower().removeprefix(".")
    if ending not in endings:
        known = ", ".join(f".{known}" for known in endings)
        raise click.BadParameter(f"{path.name} must end in one of {known}", param_hint="-o")
    return ending
