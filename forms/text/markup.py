"""What plain text shows by its marks: struck-out words, ticked boxes and a chat's stamps."""

import re

_STRUCK = re.compile(
    r"~~(?!\s[^~]{1,2000}\s~~~)[^~]{1,2000}~~|\[s\][^\[]{1,2000}\[/s\]"
    r"|(?<![\w~])~(?=[^\s~])[^~\n]{1,500}(?<=\S)~(?![\w~])"
    r"|<(s|del|strike)>[^<]{1,2000}</\1>|(?:.[\u0335\u0336])+",
    re.IGNORECASE,
)
_BOX = re.compile(r"(\[[ _xX✓✔*-]?\]|\([ xX]\)|[☐□⬜❌✗✘🚫⛔👎☑☒✅✔✓])\ufe0f?")
_TICKED = re.compile(r"[xX*☑☒✅✔✓]")
_PICTURE = re.compile("(?![👍🙂🙏🤞😀-🙄])[☀-⛿✅❌🌀-🫿]")
_FIRST_SENTENCE = re.compile(r"[^.;]*")
_LAST_SENTENCE = re.compile(r"(?<![^.;])[^.;]*[.;]?\s*$")
_CLOCK = (
    r"(?:[\d./-]{6,10},? |(?:today|yesterday|\w{3,9}day) (?:at )?)?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"
)
_SENDER = r"[^\s\d:<>@\[(][^\s:<>@]{0,30}(?: (?-i:[^\sa-z\d:<>@][^\s:<>@]{0,30})){0,3}?"
_STAMP_BEFORE = re.compile(
    rf"(?:[\[(](?:{_CLOCK}|\d\d?:\d\d, [\d./-]{{6,10}})[\])]|{_CLOCK}(?: -|(?= <))) ?"
    rf"(?:[^:]{{1,30}}:(?: |$)|<\S+> )|<\w[\w.-]{{2,20}}> (?!.*</)",
    re.IGNORECASE,
)
_STAMP_ALONE = re.compile(
    rf"(?:{_SENDER}[ ,·•—–-]{{1,4}}|(?=today))[\[(]?{_CLOCK}[\])]?:?$",
    re.IGNORECASE,
)


def without_struck(text: str) -> tuple[str, list[tuple[int, str]]]:
    """The text without what is struck out, and each struck piece after its line's index."""
    pieces: list[tuple[int, str]] = []
    line = seen = 0

    def take(match: re.Match[str]) -> str:
        nonlocal line, seen
        line, seen = line + text.count("\n", seen, match.start()), match.start()
        pieces.append((line, " ".join(re.sub("[~\u0335\u0336]", "", match[0]).split())))
        return "\n" * match[0].count("\n") or " "

    return _STRUCK.sub(take, text), pieces


def chat_stamp(line: str) -> str:
    """The name and time that a chat has put before a message, or on a line above it."""
    found = _STAMP_BEFORE.match(line) or _STAMP_ALONE.match(line[:120])
    return found[0] if found else ""


def speaker_in(stamp: str) -> str:
    return "".join(filter(str.isalpha, re.sub(_CLOCK, "", stamp, flags=re.IGNORECASE)))


def pictures_in(line: str) -> str:
    """The emoji that may say something: all but faces, boxes, arrows and a line's bullet.

    A line of question marks says something too.
    """
    if any(map(str.isalnum, line)):
        return "".join(_PICTURE.findall(_BOX.sub("", line[1:])))
    return line if "?" in line else "".join(_PICTURE.findall(line))


def without_unticked(line: str) -> str:
    """A line without its boxes, and without the words beside those that are not ticked."""
    first, *rest = _BOX.split(line)
    boxes, labels = rest[::2], rest[1::2]
    if not boxes:
        return line
    beside = _FIRST_SENTENCE
    if not any(map(str.isalnum, labels[-1])):  # Each box follows its words.
        beside = _LAST_SENTENCE
        question, colon, answer = first.rpartition(":") if boxes[1:] else ("", "", first)
        first, labels = question + colon, [answer, *labels[:-1]]
    kept = (
        label if _TICKED.search(box) else beside.sub(_unticked, label, count=1)
        for box, label in zip(boxes, labels, strict=True)
    )
    return first + ", ".join(label.strip().removesuffix(":") for label in kept if label.strip())


def _unticked(words: re.Match[str]) -> str:
    """Of several clauses, the box may belong to only one, so they are left as a question."""
    return f"{words[0].strip()}?" if "," in words[0].strip(" ,") else ""
