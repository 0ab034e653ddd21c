"""Dice files as they are handed out and handed back: JSON that people can read."""

import msgspec

from campaign.kernel.proof import Proof
from campaign.kernel.refusal import refuse
from forms.limits import check_size
from forms.text.decoding import decode_text


def write_dice_file(proof: Proof) -> bytes:
    return msgspec.json.format(msgspec.json.encode(proof), indent=1) + b"\n"


def read_dice_file(content: bytes, name: str) -> Proof:
    check_size(len(content), name)
    try:
        return msgspec.json.decode(decode_text(content, name), type=Proof)
    except (msgspec.DecodeError, RecursionError) as error:
        fix = "Give the dice.json that came with the reports, unchanged"
        raise refuse(f"This is not a dice file ({error})", place=name, fix=fix) from None
