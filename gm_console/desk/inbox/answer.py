"""What is asked by a mail that counts, and what its sender is told."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.kernel.refusal import Refusal
from forms.replies.words import Reply, Word
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.reply_keys import PLAY, ReplyKey
from gm_console.store.errors import Trouble
from gm_console.store.home import Home


class Request(NamedTuple):
    """`day` is the one for which it counts. `key` is the one that it carried, of whatever day.
    `word` is set if the mail says nothing but that."""

    home: Home
    actor: Actor
    day: int
    key: ReplyKey | None
    content: bytes
    reply: Reply
    word: Word | None


class Answer(NamedTuple):
    """`gist` is a line for the GM. `for_gm` says that the mail has words which only a person can
    read. `side` is the one whose report and files are attached, for a stand-in. A reply
    to the receipt is taken to be on its `topic`."""

    gist: str
    lines: Sequence[str]
    done: bool = True
    for_gm: bool = False
    attachments: Sequence[str] = ()
    report_day: int | None = None
    side: str = ""
    topic: str = PLAY


def refused(refusal: Refusal, for_gm: bool = False) -> Answer:
    """Trouble in the store is not the sender's, so the mail is tried again."""
    if isinstance(refusal, Trouble):
        raise refusal
    lines = [str(fault) for fault in refusal.faults]
    return Answer(lines[0], ["This was not taken.", *lines], done=False, for_gm=for_gm)


def together(answers: Sequence[Answer]) -> Answer:
    return Answer(
        " ".join(answer.gist for answer in answers),
        ["\n\n".join("\n".join(answer.lines) for answer in answers)],
        any(answer.done for answer in answers),
        any(answer.for_gm for answer in answers),
        [line for answer in answers for line in answer.attachments],
        next((answer.report_day for answer in answers if answer.report_day), None),
    )
