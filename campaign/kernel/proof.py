"""A dice file: all that someone needs to check the rolls that they were shown (K11.3)."""

from msgspec import Struct
from msgspec.structs import replace

from campaign.kernel.dice import Roll, derive_key, face, fingerprint, mixed_secret
from campaign.kernel.refusal import Fault

_ASK = "Only an undo or a restored backup explains that: ask the GM."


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
    """`waiting` counts rolls whose key is not out yet; `by_hand` are those the GM entered.

    `doubts` are what no key can settle, and the reader should ask the GM about.
    """

    good: int = 0
    waiting: int = 0
    by_hand: list[Roll] = []
    faults: list[Fault] = []
    doubts: list[str] = []


def check_proof(proof: Proof) -> Checked:
    """Whether a dice file agrees with itself."""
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
    return checked


def check_saved(saved: Proof, now: Proof) -> Checked:
    """Checks the hashes and rolls of a file saved earlier against what has been published since."""
    if faults := _changed_hashes(saved, now):
        return Checked(faults=faults)
    keys = {name: key for name, key in now.keys.items() if name in saved.hashes} | saved.keys
    checked = check_proof(replace(saved, keys=keys))
    if not saved.hashes:
        checked.doubts.append(
            "This file was saved before the first day opened. It vouches for the first secret "
            "alone, and for no roll: save another once the first day is open."
        )
    shown, latest = set(now.rolls), {(roll.key, roll.label): roll for roll in now.rolls}
    for roll in (roll for roll in saved.rolls if roll not in shown):
        was = f"The roll “{roll.label}” of {roll.key} was {roll} on a d{roll.faces}"
        if (later := latest.get((roll.key, roll.label))) is None:
            checked.doubts.append(f"{was}, and is missing from the later file. {_ASK}")
        elif roll.by_hand or later.by_hand or roll.faces != later.faces:
            checked.doubts.append(f"{was}, and is {later} on a d{later.faces} now. {_ASK}")
        elif roll.key not in keys:
            # One key and label give one roll, so this is wrong even before the key is out.
            checked.faults.append(Fault(f"{was}, and is {later} now", "K11.2"))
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


def _changed_hashes(saved: Proof, now: Proof) -> list[Fault]:
    if saved.first_secret_hash != now.first_secret_hash:
        text = "The hash of the first secret is not the one saved earlier"
        return [Fault(text, "K11.1", fix=f"Make sure that both files are of “{now.game}”")]
    if saved.hashes and not now.hashes:
        text = "The later file has no hashes, and the one saved earlier has"
        return [Fault(text, "K11.1", fix="Make sure that the two are not the wrong way round")]
    return [
        Fault(f"The hash of “{name}” is not the one saved earlier", "K11.1")
        for name, published in saved.hashes.items()
        if now.hashes.get(name) != published
    ]


def _bytes(hexadecimal: str) -> bytes:
    """Text that is not hex is no key, and so fails its hash."""
    try:
        return bytes.fromhex(hexadecimal)
    except ValueError:
        return b""
