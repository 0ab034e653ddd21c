"""Which people the ladder counts as one.

Each game has people of its own. Those of one name are joined unless their handles differ, and the
organiser can overrule that either way. A join shares ladder points and nothing else: seats, links
and addresses stay with each game, so a wrong one shows nobody a secret.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from sqlalchemy import select, true
from sqlalchemy.orm import Session, aliased

from campaign.kernel.refusal import refuse
from gm_console.desk.core.open_game import OpenGame
from gm_console.store.schema import Game, Person
from gm_console.store.tournament_schema import Alias

_OLD, _NEW = aliased(Person), aliased(Person)
_MERGED_SPELLINGS = (
    select(_OLD.key, _NEW.key)
    .select_from(Alias)
    .join(_OLD, _OLD.id == Alias.person_id)
    .join(_NEW, _NEW.id == Alias.into_id)
    .where(_OLD.key != _NEW.key)
    .order_by(Alias.id)
)
_ENTRANT = "entrant"
T = TypeVar("T")


class Aliases:
    """Of the whole home, or with `game_id` as much as that game's own ladder needs."""

    def __init__(self, session: Session, game_id: int | None = None) -> None:
        self._session = session
        merged = {key for pair in session.execute(_MERGED_SPELLINGS) for key in pair}
        needed = (Person.game_id == game_id) | Person.key.in_(merged) if game_id else true()
        found = session.scalars(select(Person).where(needed).order_by(Person.id))
        self.people = {person.id: person for person in found}
        ruled = select(Alias.person_id, Alias.into_id).order_by(Alias.id)
        self.rulings = {
            self.people[one]: self.people[other]
            for one, other in session.execute(ruled)
            if one in self.people and other in self.people
        }
        self._into: dict[Person, Person] = {}
        for person, into in self.rulings.items():
            _join(self._into, person, into)
        self._join_namesakes()

    def person(self, person: Person) -> Person:
        """The one whose line this person's points go to."""
        return _kept(self._into, person)

    def id(self, person_id: int) -> int:
        return self.person(self.people[person_id]).id if person_id in self.people else person_id

    def joined(self, person: Person) -> list[Person]:
        """All who count as this person, the oldest first."""
        return self._groups.get(self.person(person), [person])

    def label(self, person: Person) -> str:
        """A name that no other line has: the second Sam Sample is “Sam Sample (his game's id)”."""
        kept = self.person(person)
        first = self._first_of_name.get(kept.key, kept)
        return kept.name if first is kept else self.exact_name(kept)

    def exact_name(self, person: Person) -> str:
        return f"{person.name} ({self._slugs.get(person.game_id, _ENTRANT)})"

    def _join_namesakes(self) -> None:
        earlier: dict[str, list[Person]] = defaultdict(list)
        for person in self.people.values():
            if person not in self.rulings and (other := self._match(person, earlier[person.key])):
                _join(self._into, person, other)
            earlier[person.key].append(person)

    def _match(self, person: Person, namesakes: Sequence[Person]) -> Person | None:
        if same := next((other for other in namesakes if same_handle(person, other)), None):
            return same
        taken = {self.person(other) for other in namesakes if other.handle and person.handle}
        open_to = [other for other in namesakes if not taken or self.person(other) not in taken]
        by_address = (other for other in open_to if same_address(person, other))
        return next(by_address, open_to[0] if open_to else None)

    @cached_property
    def _groups(self) -> dict[Person, list[Person]]:
        groups = defaultdict(list)
        for person in self.people.values():
            groups[self.person(person)].append(person)
        return dict(groups)

    @cached_property
    def _first_of_name(self) -> dict[str, Person]:
        """Whoever the organiser has entered keeps the plain name, or else the oldest."""
        ranked = sorted(self._groups, key=lambda kept: all(p.game_id for p in self._groups[kept]))
        return {kept.key: kept for kept in reversed(ranked)}

    @cached_property
    def _slugs(self) -> dict[int | None, str]:
        return {row.id: row.slug for row in self._session.execute(select(Game.id, Game.slug))}


def same_handle(one: Person, other: Person) -> bool:
    return bool(one.handle) and one.handle.casefold() == other.handle.casefold()


def same_address(one: Person, other: Person) -> bool:
    return bool(one.email) and one.email.casefold() == other.email.casefold()


def kept_names(game: OpenGame) -> Callable[[str], str]:
    """Turns each of a game's names into the one of them that stands for all its spellings."""
    into: dict[str, str] = {}
    for spelling, kept in game.session.execute(_MERGED_SPELLINGS):
        _join(into, spelling, kept)
    names: dict[str, str] = {}
    if into:
        query = select(Person.key, Person.name).filter_by(game_id=game.row.id).order_by(Person.id)
        for key, name in sorted(game.session.execute(query), key=lambda row: row.key in into):
            names.setdefault(_kept(into, key), name)
    return lambda name: names.get(_kept(into, name.casefold()), name)


def check_one_side(
    game: OpenGame, name: str, side: str, stand_ins: Mapping[str, str] | None = None
) -> None:
    """Refuses someone who plays the other side under another spelling.

    `stand_ins` gives the side of each player who has no seat.
    """
    kept = kept_names(game)
    playing = [(row.person.name, row.side) for row in game.holders.values()]
    for other, other_side in (*playing, *(stand_ins or {}).items()):
        if other != name and other_side != side and kept(other) == kept(name):
            text = f"{name} is the same person as {other}, and cannot play on both sides"
            raise refuse(text, "K10", fix="If they are two people, the organiser can part them")


def _kept(into: dict[T, T], one: T) -> T:
    while one in into:
        one = into[one]
    return one


def _join(into: dict[T, T], one: T, other: T) -> None:
    if (one := _kept(into, one)) != (other := _kept(into, other)):
        into[one] = other
