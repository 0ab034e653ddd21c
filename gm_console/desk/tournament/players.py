"""Who is to be paired, who is the same person as whom, and points given by hand."""

import dataclasses
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.ledger import settle_ledger
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.aliases import Aliases
from gm_console.desk.core.open_game import CAMPAIGN
from gm_console.desk.core.people import Details, save_person, tidy
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.ladder.standings import ADJUSTMENT
from gm_console.desk.tournament.open_tournament import (
    ORGANISING,
    OpenTournament,
    known_person,
    organising,
)
from gm_console.store.home import Home
from gm_console.store.schema import Game, LedgerLine, Person, Seat
from gm_console.store.tournament_schema import Alias, Entrant

_MOST_ADJUSTED, _LONGEST_REASON = 10_000, 500


def enter(home: Home, actor: Actor, tournament: str, people: Sequence[Details]) -> list[str]:
    with organising(home, actor, tournament) as hall:
        return [_enter(hall, details) for details in people]


def enter_roster(home: Home, actor: Actor, tournament: str, form: UploadedFile) -> list[str]:
    """One fault refuses it all."""
    from forms.roster import read_roster

    lines, told, faults = read_roster(form.content, form.name), [], list[Fault]()
    with organising(home, actor, tournament) as hall:
        for line in lines:
            try:
                told.append(
                    _enter(hall, Details(line.player, line.handle, line.email, line.time_zone))
                )
            except Refusal as refusal:
                faults += (dataclasses.replace(fault, place=line.place) for fault in refusal.faults)
        raise_any(faults)
        return told


def _enter(hall: OpenTournament, details: Details) -> str:
    person = save_person(hall.session, details)
    if hall.aliases.id(person.id) in hall.field():
        return f"{person.name} has entered already; the details are up to date."
    row = hall.session.scalar(select(Entrant).filter_by(person_id=person.id, **hall.own))
    row = row or Entrant(person_id=person.id, **hall.own)
    row.withdrawn = False
    hall.session.add(row)
    hall.people[person.id] = person
    return f"{person.name} enters {hall.tournament.name}."


def withdraw(home: Home, actor: Actor, tournament: str, player: str) -> list[str]:
    with organising(home, actor, tournament) as hall:
        person = known_person(hall.session, player)
        kept = hall.aliases.id(person.id)
        if kept not in hall.field():
            raise refuse(f"{person.name} is not among the players of {hall.tournament.name}")
        for row in hall.entrants():
            row.withdrawn = row.withdrawn or hall.aliases.id(row.person_id) == kept
        return [f"{person.name} keeps all points and games, and is paired no more."]


def adjust(
    home: Home, actor: Actor, tournament: str, player: str, points: int, why: str
) -> list[str]:
    why = tidy(why)
    if not 0 < len(why) <= _LONGEST_REASON:
        fix = f"Give one of up to {_LONGEST_REASON} characters; everyone can read it"
        raise refuse("An adjustment needs its reason", fix=fix)
    if not 0 < abs(points) <= _MOST_ADJUSTED:
        raise refuse(f"An adjustment adds or takes away from 1 to {_MOST_ADJUSTED:,} points")
    with organising(home, actor, tournament) as hall:
        person = known_person(hall.session, player)
        hall.credit(person.id, points, ADJUSTMENT, why)
        return [f"{person.name}: {points:+} for “{why}”."]


def merge(home: Home, actor: Actor, spelling: str, into: str) -> list[str]:
    """On every ladder of the home."""
    actor.need(*ORGANISING)
    with home.writing() as session:
        aliases = Aliases(session)
        old, kept = (aliases.person(known_person(session, name)) for name in (spelling, into))
        if old is kept:
            raise refuse(f"{tidy(spelling)} and {tidy(into)} are one person already")
        session.add(Alias(person_id=old.id, into_id=kept.id, at=home.now()))
        _settle_campaigns(home, session, actor, Aliases(session).spellings(kept))
        return [f"The ladder now counts {old.name} as {kept.name}."]


def part(home: Home, actor: Actor, spelling: str) -> list[str]:
    actor.need(*ORGANISING)
    with home.writing() as session:
        person = known_person(session, spelling)
        everyone = Aliases(session).spellings(person)
        if not (alias := session.scalar(select(Alias).filter_by(person_id=person.id))):
            raise refuse(f"{person.name} has not been merged into another name")
        session.delete(alias)
        _settle_campaigns(home, session, actor, everyone)
        return [f"{person.name} has a line of their own again."]


def _settle_campaigns(home: Home, session: Session, actor: Actor, people: Sequence[Person]) -> None:
    """A battle or a day pays one person once, under however many names they played it."""
    ids = [person.id for person in people]
    seated = select(Seat.game_id).where(Seat.person_id.in_(ids))
    paid = select(LedgerLine.game_id).where(LedgerLine.person_id.in_(ids))
    query = select(Game).filter_by(kind=CAMPAIGN).where(Game.id.in_(seated.union(paid)))
    for game in session.scalars(query).all():
        settle_ledger(OpenCampaign(home, session, actor, game))
