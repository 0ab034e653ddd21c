"""The people of a game that comes into a home. They are that game's, and change no other's."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from gm_console.store.schema import Person
from gm_console.store.tournament_schema import Alias


def place_people(backup: Session, live: Session, game_id: int) -> dict[int, int]:
    """Gives each one's id here. Whoever the game knows already keeps their row, which the
    organiser's tables may name, and the address that they gave last."""
    known = {row.key: row for row in live.scalars(select(Person).filter_by(game_id=game_id))}
    ids, new = {}, set()
    for come in backup.scalars(select(Person).where(Person.game_id > 0).order_by(Person.id)):
        if not (person := known.get(come.key)):
            person = known[come.key] = Person(game_id=game_id, key=come.key, name=come.name)
            person.handle, person.email, person.time_zone = come.handle, come.email, come.time_zone
            live.add(person)
            live.flush()
            new.add(come.id)
        # The game's steps name its players, in the spelling that they had then.
        person.name = come.name
        ids[come.id] = person.id
    merges = select(Alias).where(Alias.person_id.in_(new), Alias.into_id.in_(ids))
    for alias in backup.scalars(merges):
        live.add(Alias(person_id=ids[alias.person_id], into_id=ids[alias.into_id], at=alias.at))
    live.flush()
    return ids
