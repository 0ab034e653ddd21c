"""A game's dice secret, and the keys that follow from it (K11)."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from campaign.kernel.dice import Dice, derive_key, fingerprint, key_name, mixed_secret
from campaign.kernel.events import PUBLIC


class DiceKeys(Struct, frozen=True):
    """Kept apart from the steps, so that no undo changes it.

    `locked` is set when the keys' hashes are published; `shown_days` are the days whose keys have
    been given out, and `spare_days` those that were switched to their spare keys. `last_day` is
    the furthest that a revised campaign was ever to run: no hash is taken back once it is out.
    """

    first: bytes
    phrases: dict[str, str] = {}
    locked: bool = False
    shown_days: tuple[int, ...] = ()
    spare_days: tuple[int, ...] = ()
    last_day: int = 0

    @property
    def secret(self) -> bytes:
        return mixed_secret(self.first, self.phrases)

    def dice(self, by_hand: Mapping[str, Sequence[int]] | None = None) -> Dice:
        return Dice(self.secret, self.spare_days, by_hand)

    def key(self, name: str) -> bytes:
        return derive_key(self.secret, name)

    def hashes(self, days: range, sides: Iterable[str]) -> dict[str, str]:
        secret, audiences = self.secret, (PUBLIC, *sides)
        days = range(days.start, max(days.stop, self.last_day + 1))
        return {
            name: fingerprint(derive_key(secret, name))
            for day in (days if self.locked else ())
            for audience in audiences
            for name in (key_name(day, audience), key_name(day, audience, spare=True))
        }

    def keys_of_day(self, day: int, audiences: Sequence[str]) -> dict[str, str]:
        names = (key_name(day, audience, day in self.spare_days) for audience in audiences)
        return {name: self.key(name).hex() for name in names}
