"""The people of a game. Within it, one name is one person, whatever its letter case.

No game reads or changes another's people. Only the ladder joins them: see `aliases`.
"""

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING
from zoneinfo import available_timezones

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import select
from sqlalchemy.orm import Session

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, raise_any
from campaign.kernel.words import shortened, suggestion
from gm_console.desk.core.actors import RESERVE, SEATED, Actor
from gm_console.desk.core.aliases import Aliases
from gm_console.desk.core.links import has_reserve_link, renew
from gm_console.desk.core.open_game import OpenGame, open_game
from gm_console.desk.core.outbox import tell_gm
from gm_console.store.home import Home
from gm_console.store.schema import Person

if TYPE_CHECKING:
    from forms.roster import RosterLine

NONE = "none"
_LONGEST_NAME = 80
_MAIL = re.compile(r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~.-]{1,64}@[\w-]+(\.[\w-]+)*")


class Details(Struct, frozen=True):
    """A person as typed. An empty detail stays as it is, and “none” removes an address or zone.

    `places` says, by a field's name, where in a file it was typed.
    """

    name: str
    handle: str = ""
    email: str = ""
    time_zone: str = ""
    places: dict[str, str] = {}


def details_of(line: "RosterLine") -> Details:
    places = {"name": line.place} | dict(line.places)
    return Details(line.player, line.handle, line.email, line.time_zone, places)


def find_person(game: OpenGame, name: str) -> Person | None:
    return _find(game.session, game.root.id, name)


def save_person(game: OpenGame, details: Details) -> Person:
    session, known = game.session, find_person(game, details.name)
    old_address = known.email.casefold() if known else ""
    person = store_person(session, game.root.id, details)
    moved = known and person.email.casefold() not in ("", old_address)
    if moved and game.actor.role == GM and has_reserve_link(session, person):
        # Anyone can sign up under a name, and the GM means the one at this address.
        renew(session, game.now, RESERVE, game.root.id, person_id=person.id)
        text = f"You gave {person.name} another address, so the link that they had as a reserve "
        tell_gm(game, "a reserve has a new link", f"{text}is dead. Their new one is under Seats.")
    return person


def store_person(session: Session, game_id: int | None, details: Details) -> Person:
    """With no game, among the organiser's entrants."""
    name, handle = tidy(details.name), tidy(details.handle)
    person = _find(session, game_id, name) or Person(
        game_id=game_id, key=name.casefold(), name=name, handle="", email="", time_zone=""
    )
    email = _amended(person.email, details.email)
    time_zone = _amended(person.time_zone, details.time_zone)
    faults = {
        "email": mail_faults(email),
        "time_zone": time_zone_faults(time_zone * (time_zone != person.time_zone)),
        "name": [] if name else [Fault("The player's name is missing", fix="Give a name")],
        "handle": [],
    }
    if max(len(name), len(handle)) > _LONGEST_NAME:
        text = f"A name or handle may have at most {_LONGEST_NAME} characters"
        faults["name" if len(name) > _LONGEST_NAME else "handle"].append(Fault(text))
    if handle and handle != person.handle and _handle_is_taken(session, person, handle):
        fix = "Give another handle, or the name under which that player is known here"
        faults["handle"].append(Fault(f"The ladder handle {handle} is another player's", fix=fix))
    places = details.places
    raise_any([replace(f, place=places.get(key, "")) for key in faults for f in faults[key]])
    person.handle, person.email, person.time_zone = handle or person.handle, email, time_zone
    session.add(person)
    session.flush()
    return person


def _find(session: Session, game_id: int | None, name: str) -> Person | None:
    return session.scalar(select(Person).filter_by(game_id=game_id, key=tidy(name).casefold()))


def _amended(stored: str, typed: str) -> str:
    return "" if typed.strip().casefold() == NONE else typed.strip() or stored


def _handle_is_taken(session: Session, person: Person, handle: str) -> bool:
    others = select(Person).filter_by(game_id=person.game_id).where(Person.key != person.key)
    holders = {
        other
        for other in session.scalars(others.where(Person.handle != ""))
        if other.handle.casefold() == handle.casefold()
    }
    return bool(holders and holders - set(Aliases(session, person.game_id).joined(person)))


def own_details(home: Home, actor: Actor) -> Details:
    actor.need(*SEATED, RESERVE)
    with home.reading() as session:
        person = session.get_one(Person, actor.person)
        return Details(person.name, person.handle, person.email, person.time_zone)


def change_own_details(home: Home, actor: Actor, email: str, time_zone: str) -> list[str]:
    with open_game(home, actor, *SEATED, RESERVE, write=True) as game:
        person = save_person(game, Details(actor.name, email=email, time_zone=time_zone))
        mail = f"Its mail goes to {person.email}" if person.email else "It has no address for you"
        return [f"Your details are saved for this game. {mail}."]


def mail_faults(address: str) -> list[Fault]:
    if not address or (len(address) <= 254 and _MAIL.fullmatch(address)):
        return []
    text = f"“{shortened(address)}” is not a mail address"
    return [Fault(text, fix="Give one address, such as name@example.org")]


def time_zone_faults(name: str) -> list[Fault]:
    if not name or name in time_zones():
        return []
    cities = {zone.rpartition("/")[2].casefold(): zone for zone in time_zones()}
    city = cities.get(name.rpartition("/")[2].replace(" ", "_").casefold())
    fix = f"Did you mean {city}?" if city else suggestion(name, time_zones())
    text = f"“{shortened(name)}” is not a time zone"
    return [Fault(text, fix=fix or "Give one such as Europe/Budapest")]


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def tidy(name: str) -> str:
    """One line of printable text, in one Unicode spelling."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    return "".join(letter for letter in spaced if letter.isprintable())
