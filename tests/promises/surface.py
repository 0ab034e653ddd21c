"""All that a program may rely on, as lines of text.

`python -m tests.promises.surface` adds what is new to `surface.txt`. No line is ever taken out.
"""

import inspect
import re
import tempfile
from pathlib import Path

import click

import campaign
import gm_console
from gm_console.cli.root import konrad
from tests.console import ATTACK, DEFEND, SMALL, Console
from tests.web import Site

PINNED = Path(__file__).with_name("surface.txt")
CASES = Path(__file__).parents[1] / "cases"


def surface(folder):
    console = Console(folder)
    return {*_commands(konrad, "konrad"), *_python_names(), *_json_keys(console), *_routes(console)}


def _commands(command, path):
    yield f"command {path}"
    arguments = (each for each in command.params if isinstance(each, click.Argument))
    for number, argument in enumerate(arguments, 1):
        yield f"command {path} argument {number}" + ", repeated" * (argument.nargs < 0)
    for option in (each for each in command.params if isinstance(each, click.Option)):
        yield from (
            f"command {path} {name}" + " VALUE" * (not option.is_flag) for name in option.opts
        )
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _commands(command.get_command(context, name), f"{path} {name}")


def _python_names():
    for package in (campaign, gm_console):
        for name in package.__all__:
            offered = getattr(package, name)
            yield f"python {package.__name__}.{name}"
            for number, argument in enumerate(inspect.signature(offered).parameters, 1):
                yield f"python {package.__name__}.{name} argument {number} {argument}"


def _routes(console):
    site = Site(console)
    for rule in site.app.url_map.iter_rules():
        path = re.sub(r"<(?!any)[^>]*:(\w+)>", r"<\1>", rule.rule)
        yield from (f"route {method} {path}" for method in rule.methods - {"HEAD", "OPTIONS"})
    site.home.close()


def _json_keys(console):
    def keys_of(*command):
        return _keys(console.json(*command), " ".join(filter(_is_a_word, map(str, command))))

    console("new", console.file("small.toml", SMALL))
    console("seat", "Ann", "--dsu", "Wiking")
    console("advance", "--roll", "weather=1")
    console.orders(ATTACK + DEFEND)
    console("advance")
    console("result", "C2", "minor victory")
    yield from keys_of("status")
    yield from keys_of("battle")
    site = Site(console)
    for path in ("status", "orders", "results", "ladder"):
        yield from _keys(site("gm").api("GET", path).json, f"GET /api/v1/{path}")
    site.home.close()
    console("advance")
    for command in ("status", "ladder", "links", "log", "backups"):
        yield from keys_of(command)
    yield from keys_of("try", min(CASES.glob("konrad/*.toml")))
    yield from keys_of("simulate", console.folder / "small.toml", "-n", 4, "--cores", 1)
    for case in sorted(CASES.glob("europa/*.toml")):
        yield from keys_of("hex", "try", case)
    yield from keys_of("hex", "play", "training")
    yield from keys_of("hex", "titles")
    yield from keys_of("hex", "options")
    console("tournament", "new", "Cup", "--seed", "pins")
    console("tournament", "enter", "Ann", "Bo")
    console("tournament", "pair", "arctic-thunderbolt", "--start")
    yield from keys_of("hex", "status")
    for command in ("status", "ladder", "links"):
        yield from keys_of("tournament", command)


def _is_a_word(argument):
    return argument.isalpha() and argument != "training"


# Tables whose keys are ids from the game's own data.
_BY_ID = {
    *("rsus", "dsus", "attachments", "seats", "reserves", "sectors", "ladder", "units", "air"),
    *("ships", "owners", "markers", "airbases", "bulletin", "weather", "chances", "allied", "axis"),
    *("battles", "orders", "counters", "losses"),
}


def _keys(value, source, path=""):
    if isinstance(value, list):
        for each in value:
            yield from _keys(each, source, f"{path}[]")
    elif isinstance(value, dict):
        by_id = path.rpartition(".")[2] in _BY_ID
        for key, each in value.items():
            inner = f"{path}.{'*' if by_id else key}"
            yield f"json {source} {inner}"
            yield from _keys(each, source, inner)


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        lines = sorted(pinned() | surface(Path(scratch)))
    PINNED.write_text("\n".join(lines) + "\n", encoding="utf-8")
