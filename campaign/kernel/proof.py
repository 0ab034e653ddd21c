"""A dice file: all that someone needs to check the rolls that they were shown (K11.3)."""

from msgspec import Struct

from campaign.kernel.dice import Roll, derive_key, face, fingerprint, mixed_secret
from campaign.kernel.refusal import Fault


class Proof(Struct, frozen=True, forbid_unknown_fields=True):
    """`hashes` and `keys` go by the keys' names, in hex. The first secret and the phrases are
    given once the game is over."""

    game: str
    audience: str
    first_secret_hash: str
    hashes: dict[str, str]
    keys: dict[str, str]
    rolls: tuple[Roll, ...]
    first_secret: str = ""
    phrases: dict[str, str] = {}


class Checked(Struct):
    """`waiting` counts rolls whose key is not out yet; `by_hand` are those the GM entered."""

    good: int = 0
    waiting: int = 0
    by_hand: list[Roll] = []
    faults: list[Fault] = []


def check_proof(proof: Proof, saved: Proof | None = None) -> Checked:
    """`saved` is a dice file from earlier in the game, whose hashes must not have changed."""
    checked = Checked()
    keys = {name: _bytes(key) for name, key in proof.keys.items()}
    for name, key in keys.items():
        if fingerprint(key) != proof.hashes.get(name):
            checked.faults.append(Fault(f"The key “{name}” does not match its hash", "K11.1"))
    for roll in proof.rolls:
        if roll.by_hand:
            checked.by_hand.append(roll)
        elif roll.key not in proof.hashes or roll.faces < 1:
            checked.faults.append(Fault(f"The roll “{roll.label}” has no published key", "K11.1"))
        elif roll.key not in keys:
            checked.waiting += 1
        elif (due := face(keys[roll.key], roll.label, roll.faces)) != roll.value:
            text = f"The roll “{roll.label}” is {roll.value}, but the key “{roll.key}” gives {due}"
            checked.faults.append(Fault(text, "K11.2"))
        else:
            checked.good += 1
    if proof.first_secret:
        checked.faults += _secret_faults(proof)
    if saved:
        checked.faults += _changed(proof, saved)
    return checked


def _secret_faults(proof: Proof) -> list[Fault]:
    first = _bytes(proof.first_secret)
    if fingerprint(first) != proof.first_secret_hash:
        return [Fault("The first secret does not match the hash published at muster", "K11.1")]
    secret = mixed_secret(first, proof.phrases)
    return [
        Fault(f"The key “{name}” does not follow from the secret and the phrases", "K11.1")
        for name, published in proof.hashes.items()
        if fingerprint(derive_key(secret, name)) != published
    ]


def _changed(proof: Proof, saved: Proof) -> list[Fault]:
    names = [
        name for name, published in saved.hashes.items() if proof.hashes.get(name) != published
    ]
    if proof.first_secret_hash != saved.first_secret_hash:
        names.insert(0, "the first secret")
    return [Fault(f"The hash of “{name}” is not the one saved earlier", "K11.1") for name in names]


def _bytes(hexadecimal: str) -> bytes:
    """Text that is not hex is no key, and so fails its hash."""
    try:
        return bytes.fromhex(hexadecimal)
    except ValueError:
        return b""
