"""Ways in which the store itself fails, as against a person's request being wrong."""

from campaign.kernel.refusal import Fault, Refusal

ROOM = "Check that the disk has room and that the folder can be written to"
BUSY = "Another program is using it; try again in a moment"
BUSY_SECONDS = 30


class Trouble(Refusal):
    """The store cannot be used just now."""


class Damaged(Trouble):
    """What is stored cannot be read, or is not Konrad's."""


class NoHome(Refusal):
    """Nothing has been stored here yet."""


def damaged(place: str, cause: str) -> Damaged:
    text = f"The database cannot be used ({cause}), and is left untouched"
    fix = "`konrad backups` lists the copies that `konrad restore` can put in its place"
    return Damaged(Fault(text, place=place, fix=fix))


def failed(place: str, cause: str, fix: str) -> Trouble:
    text = f"The database cannot be used ({cause}), and nothing was changed"
    return Trouble(Fault(text, place=place, fix=fix))


def newer(place: str, version: str) -> Trouble:
    text = f"This was written by a newer Konrad ({version}), and is left untouched"
    return Trouble(Fault(text, place=place, fix="Upgrade Konrad to open it"))
