"""The ladder as files for the organiser."""

from collections.abc import Callable

from campaign.kernel.words import pick
from campaign.standings import Ladder
from reports.ladder.text_files import LadderData, ladder_csv, ladder_data, ladder_json

__all__ = ["ENDINGS", "LadderData", "ladder_data", "ladder_file"]


def ladder_file(ladder: Ladder, ending: str) -> bytes:
    """`ending` is one of `ENDINGS`; any other is refused."""
    return _WRITERS[pick(ending.removeprefix("."), ENDINGS, "ladder format")](ladder)


# These two import their libraries only when they are called: both are slow to load.
def _workbook(ladder: Ladder) -> bytes:
    from reports.ladder.workbook import ladder_workbook

    return ladder_workbook(ladder)


def _pdf(ladder: Ladder) -> bytes:
    from reports.ladder.printed import ladder_pdf

    return ladder_pdf(ladder)


_WRITERS: dict[str, Callable[[Ladder], bytes]] = {
    "csv": ladder_csv,
    "xlsx": _workbook,
    "pdf": _pdf,
    "json": ladder_json,
}
ENDINGS = tuple(_WRITERS)
