"""A script: a template and a battle as JSON on standard input, its files on standard output.

It imports nothing of Konrad, so that it starts quickly and a template has nothing to find in it.
"""

import base64
import json
import re
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from anyascii import anyascii
from jinja2 import StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment

MOST_SECONDS = 5
MOST_MEMORY_MB = 512
MOST_OUTPUT_MB = 5
MOST_FILES = 50

_LINE_ENDS = {"lf": "\n", "crlf": "\r\n", "cr": "\r"}
_BARE_NAME = re.compile(r'(?![ .])[^\x00-\x1f\x7f<>:"/\\|?*\ud800-\udfff]+(?<![ .])')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class TemplateFault(Exception):
    """Its text is told as it stands."""


class _Sandbox(SandboxedEnvironment):
    # Otherwise these are worked out while compiling, where a fault has no line.
    intercepted_binops = frozenset(("*", "**", "%"))


class _Output:
    def __init__(self) -> None:
        self.files: dict[str, dict[str, Any]] = {}
        self.size = 0

    def spend(self, size: int) -> None:
        self.size += size
        if self.size > MOST_OUTPUT_MB * 2**20:
            raise TemplateFault(f"It writes more than the limit of {MOST_OUTPUT_MB} MB")

    def file(
        self,
        name: object,
        encoding: str = "utf-8",
        line_ends: str = "lf",
        attach: bool = True,
        caller: Callable[[], str] | None = None,
    ) -> str:
        name = str(name)
        if caller is None:
            raise TemplateFault('Write {% call file("NAME") %} … {% endcall %}')
        if len(name) > 100 or not _BARE_NAME.fullmatch(name) or _DEVICE.fullmatch(name):
            raise TemplateFault(f"“{name[:60]}” is not a bare file name, such as battle.txt")
        if str(line_ends).lower() not in _LINE_ENDS:
            raise TemplateFault(f"The line ends are lf, crlf or cr, not “{line_ends}”")
        try:
            "".encode(encoding)
        except (LookupError, TypeError):
            raise TemplateFault(f"There is no encoding “{encoding}”. Try utf-8 or cp1252") from None
        text = caller()
        if name.casefold() in self.files:
            raise TemplateFault(f"It writes {name} twice")
        if len(self.files) == MOST_FILES:
            raise TemplateFault(f"It writes more than the limit of {MOST_FILES} files")
        self.spend(len(text))
        lacking = sorted(letter for letter in set(text) if not _fits(letter, encoding))
        text = text.translate({ord(letter): anyascii(letter) for letter in lacking})
        content = re.sub("\r\n|\r|\n", _LINE_ENDS[line_ends.lower()], text).encode(encoding)
        self.files[name.casefold()] = {
            "name": name,
            "content": base64.b64encode(content).decode(),
            "attach": bool(attach),
            "respelt": "".join(filter(str.isprintable, lacking)),
        }
        return ""


def _fits(text: str, encoding: str) -> bool:
    with suppress(UnicodeError):
        return bool(text.encode(encoding))
    return False


def _fail(message: object) -> NoReturn:
    raise TemplateFault(str(message))


def _out_of_time(*_: object) -> NoReturn:
    raise TemplateFault(f"It runs for more than the limit of {MOST_SECONDS} seconds")


def _limit() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS refuses this limit.
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY_MB * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
        signal.signal(signal.SIGXCPU, _out_of_time)
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS + 2))


def _render(name: str, source: str, battle: dict[str, Any]) -> list[dict[str, Any]]:
    output, loose = _Output(), []
    sandbox = _Sandbox(
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        optimized=False,
        extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
    )
    attacker, defender = battle["sides"]
    known = {"battle": battle, "attacker": attacker, "defender": defender, "fail": _fail}
    stream: Any = sandbox.from_string(source).generate(battle | known, file=output.file)
    for piece in stream:
        loose.append(piece)
        try:
            output.spend(len(piece))
        except TemplateFault as fault:
            stream.throw(fault)  # From inside the template, so that it has a line.
    text = "".join(loose)
    if not output.files:
        output.size = 0
        output.file(f"{name}.txt", caller=lambda: text or _fail("It writes nothing"))
    elif stray := text.strip():
        first = stray.splitlines()[0]
        line = source.count("\n", 0, source.find(first)) + 1 if first in source else 0
        raise TemplateSyntaxError(f"“{first[:40]}” stands outside every file", line)
    return list(output.files.values())


def _fault(error: Exception) -> dict[str, Any]:
    frames = traceback.extract_tb(error.__traceback__)
    line = next((f.lineno for f in reversed(frames) if f.filename == "<template>"), 0)
    text = str(error) or type(error).__name__
    if isinstance(error, TemplateSyntaxError):
        line, text = error.lineno, error.message or text
    elif isinstance(error, MemoryError):
        text = f"It needs more than the limit of {MOST_MEMORY_MB} MB of memory"
    elif isinstance(error, RecursionError):
        text = "It is nested too deeply, or calls itself without end"
    elif "no loader" in text:
        text = "A template stands alone, and cannot include or import another file"
    text = text.replace("'dict object' has no attribute", "The battle has nothing here named")
    return {"line": line, "fault": text[:300].encode(errors="replace").decode()}


if __name__ == "__main__":
    _limit()
    try:
        answer = {"files": _render(**json.load(sys.stdin))}
    except Exception as error:
        answer = _fault(error)
    print(json.dumps(answer))
