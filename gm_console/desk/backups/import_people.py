"""The people of a game that comes into a home. As ever, one name is one person."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from gm_console.store.schema import Person
from gm_console.store.tournament_schema import Alias


def place_people(backup: Session, live: Session) -> tuple[dict[int, int], list[str]]:
    """Each person's id here, and what the GM should check. What the home knows of someone wins."""
    known = {person.key: person for person in live.scalars(select(Person))}
    handles = {person.handle.casefold() for person in known.values()}
    ids, new, notes = {}, set(), []
    for come in backup.scalars(select(Person).order_by(Person.id)):
        person = known.get(come.key) or Person(key=come.key, name=come.name, handle="", email="")
        if come.email and person.email and come.email.casefold() != person.email.casefold():
            notes.append(
                f"{person.name} keeps the address known here, {person.email}; the file has "
                f"{come.email}. If they are two people, seat the newcomer under another name."
            )
        if come.handle and not person.handle and come.handle.casefold() in handles:
            notes.append(f"{person.name} has no ladder handle, as {come.handle} is another's here.")
        else:
            person.handle = person.handle or come.handle
        person.email = person.email or come.email
        person.time_zone = person.time_zone or come.time_zone
        live.add(person)
        live.flush()
        ids[come.id] = person.id
        if come.key not in known:
            new.add(come.id)
    # Merging someone who is known here would change the points of other games.
    for alias in backup.scalars(select(Alias).where(Alias.person_id.in_(new))):
        into = ids[alias.into_id]
        into = live.scalar(select(Alias.into_id).filter_by(person_id=into)) or into
        live.add(Alias(person_id=ids[alias.person_id], into_id=into, at=alias.at))
    live.flush()
    return ids, notes
