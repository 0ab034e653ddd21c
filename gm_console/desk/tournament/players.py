"""Who is to be paired, and points given by hand."""

from collections.abc import Sequence

from sqlalchemy import select

from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.people import Details, details_of, store_person, tidy
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.ladder.standings import ADJUSTMENT
from gm_console.desk.tournament.names import known_person
from gm_console.desk.tournament.open_tournament import (
    OpenTournament,
    organising,
)
from gm_console.store.home import Home
from gm_console.store.tournament_schema import Entrant
from reports.paper.unprintable import print_warnings

_MOST_ADJUSTED, _LONGEST_REASON = 10_000, 500


def enter(home: Home, actor: Actor, tournament: str, people: Sequence[Details]) -> list[str]:
    with organising(home, actor, tournament) as hall:
        return [_enter(hall, details) for details in people]


def enter_roster(home: Home, actor: Actor, tournament: str, form: UploadedFile) -> list[str]:
    """One fault refuses it all."""
    from forms.roster import read_roster

    roster, told, faults = read_roster(form.content, form.name), [], list[Fault]()
    with organising(home, actor, tournament) as hall:
        for line in roster.lines:
            try:
                told.append(_enter(hall, details_of(line)))
            except Refusal as refusal:
                faults += refusal.faults
        raise_any(faults)
        return told + roster.warnings


def _enter(hall: OpenTournament, details: Details) -> str:
    person = store_person(hall.session, None, details)
    if hall.aliases.id(person.id) in hall.field():
        return f"{person.name} has entered already; the details are up to date."
    row = hall.session.scalar(select(Entrant).filter_by(person_id=person.id, **hall.own))
    row = row or Entrant(person_id=person.id, **hall.own)
    row.withdrawn = False
    hall.session.add(row)
    hall.people[person.id] = person
    warnings = print_warnings([person.name, person.handle])
    return " ".join([f"{person.name} enters {hall.tournament.name}.", *warnings])


def withdraw(home: Home, actor: Actor, tournament: str, player: str) -> list[str]:
    with organising(home, actor, tournament) as hall:
        person = known_person(hall.aliases, player)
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
        person = known_person(hall.aliases, player)
        hall.credit(person.id, points, ADJUSTMENT, why)
        return [f"{person.name}: {points:+} for “{why}”."]
