"""The people of a home. One name is one person, whatever its letter case.

The organiser can also merge two names: see `tournament.aliases`.
"""

import re
import unicodedata
from functools import cache
from zoneinfo import available_timezones

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from campaign.kernel.refusal import Fault, raise_any
from campaign.kernel.words import shortened, suggestion
from gm_console.desk.core.actors import RESERVE, SEATED, Actor
from gm_console.desk.core.aliases import Aliases
from gm_console.store.home import Home
from gm_console.store.schema import Person

_LONGEST_NAME = 80
_MAIL = re.compile(r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~.-]{1,64}@[\w-]+(\.[\w-]+)*")


class Details(Struct, frozen=True):
    """A person as typed. An empty detail leaves the stored one as it is."""

    name: str
    handle: str = ""
    email: str = ""
    time_zone: str = ""


def find_person(session: Session, name: str) -> Person | None:
    return session.scalar(select(Person).filter_by(key=tidy(name).casefold()))


def save_person(session: Session, details: Details) -> Person:
    name, handle = tidy(details.name), tidy(details.handle)
    email, time_zone = details.email.strip(), details.time_zone.strip()
    faults = [*mail_faults(email), *time_zone_faults(time_zone)]
    if not name:
        faults.append(Fault("The player's name is missing", fix="Give a name"))
    if max(len(name), len(handle)) > _LONGEST_NAME:
        faults.append(Fault(f"A name or handle may have at most {_LONGEST_NAME} characters"))
    person = find_person(session, name) or Person(key=name.casefold(), name=name)
    if handle and handle != person.handle:
        others = session.scalars(
            select(Person).where(Person.handle != "", Person.key != person.key)
        )
        holders = {other for other in others if other.handle.casefold() == handle.casefold()}
        if holders and holders - set(Aliases(session).spellings(person)):
            fix = "Give another handle, or the name under which that player is known here"
            faults.append(Fault(f"The ladder handle {handle} is another player's", fix=fix))
    raise_any(faults)
    person.handle = handle or person.handle or ""
    person.email = email or person.email or ""
    person.time_zone = time_zone or person.time_zone or ""
    session.add(person)
    session.flush()
    return person


def own_details(home: Home, actor: Actor) -> Details:
    actor.need(*SEATED, RESERVE)
    with home.reading() as session:
        person = session.get_one(Person, actor.person)
        return Details(person.name, person.handle, person.email, person.time_zone)


def change_own_details(home: Home, actor: Actor, email: str, time_zone: str) -> list[str]:
    actor.need(*SEATED, RESERVE)
    with home.writing() as session:
        save_person(session, Details(actor.name, email=email, time_zone=time_zone))
        return ["Your details are saved."]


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
