"""How large a form may be. Each limit is checked before the work that it guards."""

from collections.abc import Iterable

from campaign.kernel.refusal import Refusal, refuse

MEGABYTE = 1024 * 1024
MOST_BYTES = 5 * MEGABYTE
MOST_UNZIPPED_BYTES = 50 * MEGABYTE
MOST_CELLS = 200_000
MOST_SHEETS = 200
MOST_MAIL_PARTS = 200
DEEPEST_MAIL = 3
MOST_CHARACTERS = 400_000
MOST_NOTES = 20_000  # characters of one DSU's notes and unread words

SEND_LESS = "Copy what is needed into a new file, without pictures, and send that"


def check_size(size: int, name: str) -> None:
    if size > MOST_BYTES:
        text = f"The file is larger than the limit of {MOST_BYTES // MEGABYTE} MB"
        raise refuse(text, place=name, fix=SEND_LESS)


class TextAllowance:
    """Counts the text that is read word by word, over all the parts of one form."""

    def __init__(self) -> None:
        self._left = MOST_CHARACTERS

    def spend(self, texts: Iterable[str], name: str) -> None:
        # Quoted mail has become empty lines by now, and those cost next to nothing.
        self._left -= sum(len(text) - text.count("\n") for text in texts)
        if self._left < 0:
            text = f"The form has more than the limit of {MOST_CHARACTERS:,} characters of text"
            raise refuse(text, place=name, fix="Send the orders alone")


def too_many_cells(name: str) -> Refusal:
    text = f"The file has more than the limit of {MOST_CELLS:,} cells"
    return refuse(text, place=name, fix=SEND_LESS)
