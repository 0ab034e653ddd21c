"""How large a form may be. Each limit is checked before the work that it guards."""

from campaign.kernel.refusal import Refusal, refuse

MEGABYTE = 1024 * 1024
MOST_BYTES = 5 * MEGABYTE
MOST_UNZIPPED_BYTES = 50 * MEGABYTE
MOST_CELLS = 200_000
MOST_SHEETS = 200
MOST_MAIL_PARTS = 200

SEND_LESS = "Copy what is needed into a new file, without pictures, and send that"


def check_size(size: int, name: str) -> None:
    if size > MOST_BYTES:
        text = f"The file is larger than the limit of {MOST_BYTES // MEGABYTE} MB"
        raise refuse(text, place=name, fix=SEND_LESS)


def too_many_cells(name: str) -> Refusal:
    text = f"The file has more than the limit of {MOST_CELLS:,} cells"
    return refuse(text, place=name, fix=SEND_LESS)
