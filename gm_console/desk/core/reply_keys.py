"""Reply keys: the word in a mail's subject and Message-ID by which a reply to it is known.

A key is worked out from its reader's private link, and cannot be turned back into it. So it is
stored nowhere, outlasts a restore, and dies with the link. It is all consonants, so that no reader
of forms takes a part of it for a sector, a day or a word.
"""

import hmac
import re
from typing import NamedTuple

from sqlalchemy import select

from campaign.phases import BATTLE_PHASES, MUSTER, ORDERS, OVER
from gm_console.desk.core.actors import RESERVE
from gm_console.desk.core.links import SEAT, token_for
from gm_console.desk.core.open_game import CAMPAIGN, OpenGame
from gm_console.store.schema import Game
from gm_console.store.snapshots import digest_of

# Topics: what a reply answers. Each is one of the letters below.
PLAY, IS_IT_YOURS, ROOM, FIGHT = "P", "Q", "R", "F"

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_SEAL_LETTERS, _FIGHT_LETTERS, _TURN_LETTERS = 11, 3, 2
_PHASES = (MUSTER, ORDERS, *BATTLE_PHASES, OVER)
# A key is K, its topic, for a fight its mark and turn, and then its stage, its seal and its day.
_TOPIC = rf"(?:{FIGHT}[{_LETTERS}]{{{_FIGHT_LETTERS + _TURN_LETTERS}}}|(?!{FIGHT})[{_LETTERS}])"
KEY = re.compile(
    rf"(?<![A-Z])K{_TOPIC}[{_LETTERS}]{{{_SEAL_LETTERS + 2},{_SEAL_LETTERS + 5}}}(?![A-Z])",
    re.I | re.A,
)


class ReplyKey(NamedTuple):
    """`stage` counts the phases of a campaign's day. One for a sector battle's hex game also has
    that `fight`'s mark, and its `turn`."""

    topic: str
    day: int
    stage: int
    seal: str
    fight: str = ""
    turn: int = 0

    def __str__(self) -> str:
        return f"K{self.topic}{self._of_fight}{_LETTERS[self.stage]}{self.seal}{_spelt(self.day)}"

    @property
    def _of_fight(self) -> str:
        return self.fight and self.fight + _spelt(self.turn).ljust(_TURN_LETTERS, _LETTERS[0])

    @property
    def is_of_battles(self) -> bool:
        return self.stage in map(_PHASES.index, BATTLE_PHASES)

    def fits(self, token: str, about: str = "") -> bool:
        return hmac.compare_digest(self.seal, self.sealed(token, about).seal)

    def sealed(self, token: str, about: str) -> "ReplyKey":
        parts = ("reply key", self.topic, self.day, self.stage, about + self._of_fight)
        digest = hmac.digest(token.encode(), ascii(parts).encode(), "sha256")
        return self._replace(seal=_spelt(int.from_bytes(digest))[:_SEAL_LETTERS])

    def is_ahead_of(self, game: OpenGame) -> bool:
        step, now = (self.day, self.stage), _day_and_stage(game, game.moment)
        if self.fight and step == now:
            return self.turn > _turn_reached(game, self)
        return step > now


def reply_key(
    game: OpenGame,
    seat_id: int | None,
    person_id: int | None,
    topic: str = PLAY,
    about: str = "",
    moment: tuple[int, str] | None = None,
    turn: tuple[str, int] = ("", 0),
) -> str:
    """For a seat, or else for a reserve. With `about`, it fits only that one thing. `turn` is a
    fight's mark and the number of its turn."""
    if seat_id:
        token = token_for(game.session, SEAT, game.row.id, seat_id=seat_id)
    else:
        token = token_for(game.session, RESERVE, game.row.id, person_id=person_id)
    day, stage = _day_and_stage(game, moment or game.moment)
    return str(ReplyKey(topic, day, stage, "", *turn).sealed(token, about))


def fight_mark(slug: str) -> str:
    """Tells a battle's hex game from a player's others that day, and from one made afresh."""
    return _spelt(int(digest_of(slug), 16))[:_FIGHT_LETTERS]


def keys_in(text: str) -> list[ReplyKey]:
    """All that has the shape of one, in order."""
    keys = []
    for found in dict.fromkeys(KEY.findall(text)):
        topic, rest = found[1].upper(), found[2:].upper()
        cut = (_FIGHT_LETTERS + _TURN_LETTERS) * (topic == FIGHT)
        of_fight, stage, rest = rest[:cut], _number(rest[cut]), rest[cut + 1 :]
        seal, day = rest[:_SEAL_LETTERS], _number(rest[_SEAL_LETTERS:])
        fight, turn = of_fight[:_FIGHT_LETTERS], _number(of_fight[_FIGHT_LETTERS:])
        keys.append(ReplyKey(topic, day, stage, seal, fight, turn))
    return keys


def _turn_reached(game: OpenGame, key: ReplyKey) -> int:
    """0 if its hex game has yet to be made again."""
    fights = game.session.execute(select(Game.id, Game.slug).filter_by(parent_id=game.row.id))
    ids = [number for number, slug in fights if fight_mark(slug) == key.fight]
    rows = (game.session.get_one(Game, number) for number in ids)
    turns = (OpenGame(game.home, game.session, game.actor, row).moment[0] for row in rows)
    return max(turns, default=0)


def _day_and_stage(game: OpenGame, moment: tuple[int, str]) -> tuple[int, int]:
    day, phase = moment
    return day, _PHASES.index(phase) if game.row.kind == CAMPAIGN else 0


def _number(spelt: str) -> int:
    return sum(_LETTERS.index(digit) * len(_LETTERS) ** place for place, digit in enumerate(spelt))


def _spelt(number: int) -> str:
    """In base 20, the lowest digit first."""
    rest, digit = divmod(number, len(_LETTERS))
    return _LETTERS[digit] + (_spelt(rest) if rest else "")
