"""Reply keys: the word in a mail's subject and Message-ID by which a reply to it is known.

A key is worked out from its reader's private link, and cannot be turned back into it. So it is
stored nowhere, outlasts a restore, and dies with the link. It is all consonants, so that no reader
of forms takes a part of it for a sector, a day or a word.
"""

import hmac
import re
from typing import NamedTuple

from campaign.phases import BATTLE_PHASES, MUSTER, ORDERS, OVER
from gm_console.desk.core.actors import RESERVE
from gm_console.desk.core.links import SEAT, token_for
from gm_console.desk.core.open_game import CAMPAIGN, OpenGame

# Topics: what a reply answers. Each is one of the letters below.
PLAY, IS_IT_YOURS, ROOM = "P", "Q", "R"

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_SEAL_LETTERS = 11
_PHASES = (MUSTER, ORDERS, *BATTLE_PHASES, OVER)
KEY = re.compile(
    rf"(?<![A-Z])K[{_LETTERS}]{{{_SEAL_LETTERS + 3},{_SEAL_LETTERS + 6}}}(?![A-Z])", re.I | re.A
)


class ReplyKey(NamedTuple):
    """`stage` counts the phases of a campaign's day."""

    topic: str
    day: int
    stage: int
    seal: str

    def __str__(self) -> str:
        return f"K{self.topic}{_LETTERS[self.stage]}{self.seal}{_spelt(self.day)}"

    @property
    def is_of_battles(self) -> bool:
        return self.stage in map(_PHASES.index, BATTLE_PHASES)

    def fits(self, token: str, about: str = "") -> bool:
        return hmac.compare_digest(self.seal, _seal(token, self.topic, self.day, self.stage, about))

    def is_ahead_of(self, game: OpenGame) -> bool:
        return (self.day, self.stage) > _day_and_stage(game, game.moment)


def reply_key(
    game: OpenGame,
    seat_id: int | None,
    person_id: int | None,
    topic: str = PLAY,
    about: str = "",
    moment: tuple[int, str] | None = None,
) -> str:
    """For a seat, or else for a reserve. With `about`, it fits only that one thing."""
    if seat_id:
        token = token_for(game.session, SEAT, game.row.id, seat_id=seat_id)
    else:
        token = token_for(game.session, RESERVE, game.row.id, person_id=person_id)
    day, stage = _day_and_stage(game, moment or game.moment)
    return str(ReplyKey(topic, day, stage, _seal(token, topic, day, stage, about)))


def keys_in(text: str) -> list[ReplyKey]:
    """All that has the shape of one, in order."""
    keys = []
    for found in dict.fromkeys(KEY.findall(text)):
        _, topic, stage, *rest = found.upper()
        digits = enumerate(map(_LETTERS.index, rest[_SEAL_LETTERS:]))
        day = sum(digit * len(_LETTERS) ** place for place, digit in digits)
        keys.append(ReplyKey(topic, day, _LETTERS.index(stage), "".join(rest[:_SEAL_LETTERS])))
    return keys


def _day_and_stage(game: OpenGame, moment: tuple[int, str]) -> tuple[int, int]:
    day, phase = moment
    return day, _PHASES.index(phase) if game.row.kind == CAMPAIGN else 0


def _seal(token: str, *parts: object) -> str:
    digest = hmac.digest(token.encode(), ascii(("reply key", *parts)).encode(), "sha256")
    return _spelt(int.from_bytes(digest))[:_SEAL_LETTERS]


def _spelt(number: int) -> str:
    """In base 20, the lowest digit first."""
    rest, digit = divmod(number, len(_LETTERS))
    return _LETTERS[digit] + (_spelt(rest) if rest else "")
