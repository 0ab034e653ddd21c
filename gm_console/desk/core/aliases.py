"""Who is who, once names have been merged.

A merge joins lines of the ladder and nothing else. Each spelling keeps its own seats, links and
mail address, so a wrong merge shows nobody a secret, and can be undone without a trace.
"""

from collections.abc import Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session, aliased

from campaign.kernel.refusal import refuse
from gm_console.desk.core.open_game import OpenGame
from gm_console.store.schema import Person
from gm_console.store.tournament_schema import Alias


class Aliases:
    def __init__(self, session: Session) -> None:
        old, new = aliased(Person), aliased(Person)
        query = select(old, new).select_from(Alias).join(old, old.id == Alias.person_id)
        pairs = session.execute(query.join(new, new.id == Alias.into_id).order_by(Alias.id)).all()
        into: dict[Person, Person] = {spelling: kept for spelling, kept in pairs}  # noqa: C416
        self.kept: dict[Person, Person] = {}
        for spelling, kept in into.items():
            while kept in into:
                kept = into[kept]
            self.kept[spelling] = kept
        self._ids = {spelling.id: kept.id for spelling, kept in self.kept.items()}
        self._names = {spelling.name: kept.name for spelling, kept in self.kept.items()}

    def person(self, person: Person) -> Person:
        return self.kept.get(person, person)

    def id(self, person_id: int) -> int:
        return self._ids.get(person_id, person_id)

    def name(self, name: str) -> str:
        return self._names.get(name, name)

    def spellings(self, person: Person) -> list[Person]:
        """All of one person's, the kept one first."""
        kept = self.person(person)
        return [kept, *(spelling for spelling, into in self.kept.items() if into is kept)]

    def handle(self, person: Person) -> str:
        return next((each.handle for each in self.spellings(person) if each.handle), "")


def check_one_side(
    game: OpenGame, name: str, side: str, stand_ins: Mapping[str, str] | None = None
) -> None:
    """Refuses someone who plays the other side under another spelling.

    `stand_ins` gives the side of each player who has no seat.
    """
    aliases = Aliases(game.session)
    playing = [(row.person.name, row.side) for row in game.holders.values()]
    for other, other_side in (*playing, *(stand_ins or {}).items()):
        if other != name and other_side != side and aliases.name(other) == aliases.name(name):
            text = f"{name} is the same person as {other}, and cannot play on both sides"
            raise refuse(text, "K10", fix="If they are two people, the organiser can part them")
