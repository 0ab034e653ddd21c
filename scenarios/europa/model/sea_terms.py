"""What a scenario lays down about the sea and about places off the map."""

from scenarios.europa.model.basics import Record, Side


class Box(Record, frozen=True):
    """A holding box: a place off the map where a side's units wait."""

    name: str
    side: Side


class SeaTerms(Record, frozen=True):
    boxes: tuple[Box, ...] = ()
