"""Checkable dice (K11): every roll follows from a secret, a day, an audience and a label."""

import hashlib
import hmac
from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from campaign.kernel.refusal import refuse


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    """One die. `key` names the key that made it, such as `day 4 public`."""

    label: str
    faces: int
    value: int
    key: str
    by_hand: bool = False

    def __str__(self) -> str:
        return f"{self.value} (by hand)" if self.by_hand else str(self.value)


def key_name(day: int, audience: str, spare: bool = False) -> str:
    return f"day {day} {audience} spare" if spare else f"day {day} {audience}"


def derive_key(secret: bytes, name: str) -> bytes:
    return hmac.digest(secret, name.encode(), "sha256")


def fingerprint(secret_or_key: bytes) -> str:
    """What is published in advance, so that the key cannot be changed unnoticed."""
    return hashlib.sha256(secret_or_key).hexdigest()


def face(key: bytes, label: str, faces: int) -> int:
    return 1 + int.from_bytes(hmac.digest(key, label.encode(), "sha256")) % faces


def seeded_secret(seed: str) -> bytes:
    return hashlib.sha256(seed.encode()).digest()


def mixed_secret(first: bytes, phrases: Mapping[str, str]) -> bytes:
    """The secret in use: the first one, stirred by the sides' phrases if there are any."""
    if not phrases:
        return first
    lines = "\n".join(f"{side}: {phrases[side]}" for side in sorted(phrases))
    return hmac.digest(first, lines.encode(), "sha256")


class Dice:
    """The dice for one step.

    `given` holds rolls entered by hand, each label's in the order of use; `otherwise`, if set,
    stands for every roll that is not given.
    """

    def __init__(
        self,
        secret: bytes,
        spare_days: Collection[int] = (),
        given: Mapping[str, Sequence[int]] | None = None,
        otherwise: int | None = None,
    ) -> None:
        self._secret = secret
        self._spare_days = spare_days
        self._otherwise = otherwise
        self._keys: dict[str, bytes] = {}
        self._given = {_plain(label): list(values) for label, values in (given or {}).items()}

    def roll(self, day: int, audience: str, label: str, use: int, faces: int) -> Roll:
        """The `use`-th roll of the day under this label."""
        name = key_name(day, audience, day in self._spare_days)
        numbered = label if use == 1 else f"{label} #{use}"
        if self._given and (values := self._waiting(numbered) or self._waiting(label)):
            value = values.pop(0)
            if not 1 <= value <= faces:
                raise refuse(
                    f"The roll “{numbered}” is on a die of {faces} faces, so it cannot be {value}",
                    "K11.4",
                    fix=f"Give a number from 1 to {faces}",
                )
            return Roll(numbered, faces, value, name, by_hand=True)
        if self._otherwise is not None:
            return Roll(numbered, faces, min(self._otherwise, faces), name, by_hand=True)
        if name not in self._keys:
            self._keys[name] = derive_key(self._secret, name)
        return Roll(numbered, faces, face(self._keys[name], numbered, faces), name)

    def unused(self) -> list[str]:
        """Labels that were given a roll which nothing asked for."""
        return [label for label, values in self._given.items() if values]

    def _waiting(self, label: str) -> list[int] | None:
        return self._given.get(_plain(label))


def _plain(label: str) -> str:
    return " ".join(label.casefold().split())
