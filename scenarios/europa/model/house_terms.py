"""What a scenario declares for the house rules that need it."""

from scenarios.europa.model.basics import Record


class HouseTerms(Record, frozen=True):
    pass
