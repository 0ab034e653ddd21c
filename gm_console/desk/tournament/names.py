"""The organiser's rulings on who is the same person as whom, and the joins that are in doubt."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing, shortened, suggestion
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.ledger import settle_ledger
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.aliases import Aliases, same_address, same_handle
from gm_console.desk.core.open_game import CAMPAIGN
from gm_console.desk.core.people import tidy
from gm_console.desk.ladder.standings import lines_of
from gm_console.desk.tournament.exports import home_scope
from gm_console.desk.tournament.open_tournament import ORGANISING
from gm_console.store.home import Home
from gm_console.store.schema import Game, Person
from gm_console.store.tournament_schema import Alias, Pairing


class NamePair(NamedTuple):
    """Two exact names, and whether they share a line. `doubt` is empty once that is settled."""

    one: str
    other: str
    joined: bool
    doubt: str


def name_pairs(home: Home, actor: Actor) -> list[NamePair]:
    """Among entrants and those with points. Who else holds a seat is a side's secret (K10.1)."""
    actor.need(*ORGANISING)
    with home.reading() as session:
        aliases = Aliases(session)
        paid = {line.person for line in lines_of(session, home_scope(home, session, actor), False)}
        # A round's players are the organiser's own entrants.
        rounds = set(session.scalars(select(Pairing.game_id).where(Pairing.game_id > 0)))
        people = [
            person
            for person in aliases.people.values()
            if person.game_id is None
            or (person in paid and not (person.game_id in rounds and person in aliases.rulings))
        ]
        return [
            NamePair(
                aliases.exact_name(one),
                aliases.exact_name(other),
                aliases.person(one) is aliases.person(other),
                "" if one in aliases.rulings else _doubt(aliases, one, other),
            )
            for one, other in _pairs(aliases, people)
        ]


def merge(home: Home, actor: Actor, spelling: str, into: str) -> list[str]:
    """On every ladder of the home. For namesakes who share a line already, it ends the doubt."""
    actor.need(*ORGANISING)
    with home.writing() as session:
        aliases = Aliases(session)
        one, other = known_person(aliases, spelling), known_person(aliases, into)
        old, kept = aliases.person(one), aliases.person(other)
        if old is not kept:
            _rule(home, session, old, kept)
            _settle_campaigns(home, session, actor, (*aliases.joined(old), *aliases.joined(kept)))
            return [f"The ladder now counts {aliases.label(old)} as {aliases.label(kept)}."]
        older, newer = sorted((one, other), key=lambda person: person.id)
        if one is other or one.key != other.key or newer in aliases.rulings:
            raise refuse(f"{tidy(spelling)} and {tidy(into)} are one person already")
        _rule(home, session, newer, older)
        return [f"{aliases.exact_name(one)} and {aliases.exact_name(other)} are one person."]


def part(home: Home, actor: Actor, spelling: str) -> list[str]:
    """Undoes the merge of a spelling, or rules that one game's player is nobody else."""
    actor.need(*ORGANISING)
    with home.writing() as session:
        aliases = Aliases(session)
        person = known_person(aliases, spelling)
        everyone, exact = aliases.joined(person), aliases.exact_name(person)
        namesakes = [each for each in everyone if each.key == person.key]
        if merged := [p.id for p in namesakes if aliases.rulings.get(p, p).key != p.key]:
            session.execute(delete(Alias).where(Alias.person_id.in_(merged)))
            _settle_campaigns(home, session, actor, everyone)
            return [f"{person.name} has a line of their own again."]
        later = [aliases.exact_name(each) for each in namesakes[1:]]
        is_first = person is aliases.person(person) and later
        if is_first or tidy(spelling).casefold() != exact.casefold():
            fix = f"To part a namesake from this one, name {listing(later)}" if later else ""
            raise refuse(f"{person.name} has not been merged into another name", fix=fix)
        _rule(home, session, person, person)
        told = [f"{exact} has a line of their own."]
        if len(everyone) > 1:
            told.append("Any points of theirs that you have paid already must be moved by hand.")
        return told


def known_person(aliases: Aliases, typed: str) -> Person:
    """By exact name, by name, or else by ladder handle. An entrant comes before a namesake."""
    wanted = tidy(typed).casefold()
    everyone = sorted(aliases.people.values(), key=lambda person: person.game_id is not None)
    for name_of in (aliases.exact_name, lambda p: p.name, lambda p: p.handle):
        for person in everyone:
            if wanted and name_of(person).casefold() == wanted:
                return person
    fix = suggestion(typed, {person.name for person in everyone}, most=0)
    raise refuse(f"Nobody is known here as “{shortened(typed)}”", fix=fix)


def _pairs(aliases: Aliases, people: Sequence[Person]) -> Iterator[tuple[Person, Person]]:
    """Each person with the earlier one that is most like them."""
    earlier: dict[tuple[str, str], list[Person]] = defaultdict(list)
    for one in people:
        marks = [("name", one.key), ("handle", one.handle), ("address", one.email)]
        name, *details = (earlier[kind, value.casefold()] if value else [] for kind, value in marks)
        kept = aliases.person(one)
        own = [other for other in name if aliases.person(other) is kept]
        if name:
            yield one, min(own or name, key=lambda other: bool(_doubt(aliases, one, other)))
        elif kept is one:
            alike = (p for each in details for p in each if aliases.person(p) is not one)
            if other := next(alike, None):
                yield one, other
        for each in (name, *details):
            each.append(one)


def _doubt(aliases: Aliases, one: Person, other: Person) -> str:
    if one.key != other.key:
        shared = "handle" if same_handle(one, other) else "mail address"
        return f"The names differ, but they have the same {shared}."
    if aliases.person(one) is not aliases.person(other):
        handles = f"{one.handle or 'none'} and {other.handle or 'none'}"
        return f"They have one name, but their handles are {handles}."
    if same_handle(one, other):
        return ""
    if one.email and other.email and not same_address(one, other):
        return "They have one name, but different mail addresses."
    if handle := one.handle or other.handle:
        return f"Only one gave a handle, {handle}, and the points of both go to it."
    return "" if same_address(one, other) else "Nothing but the name joins them."


def _rule(home: Home, session: Session, person: Person, into: Person) -> None:
    session.execute(delete(Alias).filter_by(person_id=person.id))
    session.add(Alias(person_id=person.id, into_id=into.id, at=home.now()))


def _settle_campaigns(home: Home, session: Session, actor: Actor, people: Sequence[Person]) -> None:
    """A battle or a day pays one person once, under however many names they played it."""
    theirs = select(Person.game_id).where(Person.key.in_({person.key for person in people}))
    query = select(Game).filter_by(kind=CAMPAIGN).where(Game.id.in_(theirs))
    for game in session.scalars(query).all():
        settle_ledger(OpenCampaign(home, session, actor, game))
