import hashlib
import hmac

from msgspec.structs import replace

from campaign.kernel.dice import Dice, derive_key, fingerprint, mixed_secret
from campaign.kernel.proof import Proof, check_proof, check_saved

SECRET = bytes(range(32))


def test_a_roll_is_as_the_manual_says():
    key = hmac.new(SECRET, b"day 4 public", hashlib.sha256).digest()
    for use, label in ((1, "conditions C2"), (3, "conditions C2 #3")):
        number = int(hmac.new(key, label.encode(), hashlib.sha256).hexdigest(), 16)
        roll = Dice(SECRET).roll(4, "public", "conditions C2", use, 1000)
        assert (roll.label, roll.value, roll.by_hand) == (label, 1 + number % 1000, False)


def test_rolls_by_hand_are_used_in_turn_and_marked():
    dice = Dice(SECRET, given={"Morale  pz5": [2, 9], "weather": [1]})
    rolls = [dice.roll(4, "axis", "morale Pz5", use, 10) for use in (1, 2, 3)]
    assert [str(roll) for roll in rolls[:2]] == ["2 (by hand)", "9 (by hand)"]
    assert not rolls[2].by_hand
    assert dice.unused() == ["weather"]


def test_phrases_change_the_secret_whatever_their_order():
    both = mixed_secret(SECRET, {"soviet": "b", "axis": "a"})
    assert both == hmac.new(SECRET, b"axis: a\nsoviet: b", hashlib.sha256).digest()
    assert mixed_secret(SECRET, {}) == SECRET


def test_a_proof_catches_a_changed_roll_key_or_hash():
    name, roll = "day 4 public", Dice(SECRET).roll(4, "public", "weather", 1, 10)
    key = derive_key(SECRET, name)
    proof = Proof("", "", fingerprint(SECRET), {name: fingerprint(key)}, {name: key.hex()}, (roll,))
    assert (check_proof(proof).good, check_proof(proof).faults) == (1, [])
    assert check_proof(replace(proof, keys={})).waiting == 1
    other = derive_key(b"kinder", name)
    swapped = replace(proof, hashes={name: fingerprint(other)}, keys={name: other.hex()}, rolls=())
    assert check_proof(replace(proof, rolls=(replace(roll, value=roll.value % 10 + 1),))).faults
    assert check_proof(replace(proof, keys={name: other.hex()}, rolls=())).faults
    assert not check_proof(swapped).faults
    assert check_saved(proof, swapped).faults
    assert check_proof(replace(swapped, first_secret=SECRET.hex())).faults
