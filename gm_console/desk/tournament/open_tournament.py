"""A tournament, opened inside one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select
from sqlalchemy.orm import Session

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import fold, listing, shortened, suggestion
from gm_console.desk.core.actors import ORGANISER, Actor, Missing
from gm_console.desk.core.aliases import Aliases
from gm_console.desk.core.settings import Settings
from gm_console.desk.ladder.scoring import Scoring
from gm_console.store.home import Home
from gm_console.store.schema import Game, Person
from gm_console.store.snapshots import decode
from gm_console.store.tournament_schema import Credit, Entrant, Member, Pairing, Round, Tournament

# Whoever has the command line is a GM, and may do all that the organiser may.
ORGANISING = (ORGANISER, GM)


class OpenTournament:
    def __init__(self, home: Home, session: Session, actor: Actor, slug: str) -> None:
        self.home = home
        self.session = session
        self.actor = actor
        self.now = home.now()
        self.tournament = find_tournament(session, slug)
        self.aliases = Aliases(session)
        self.own = {"tournament_id": self.tournament.id}

    @property
    def scoring(self) -> Scoring:
        return decode(self.tournament.scoring, Scoring)

    @property
    def options(self) -> Settings:
        return decode(self.tournament.options, Settings)

    @property
    def people(self) -> dict[int, Person]:
        return self.aliases.people

    def name_of(self, person_id: int | None) -> str:
        return "" if person_id is None else self.aliases.label(self.people[person_id])

    def games(self) -> list[Game]:
        query = select(Game).join(Member).filter_by(**self.own)
        return list(self.session.scalars(query.order_by(Game.id)))

    def rounds(self) -> list[Round]:
        return list(
            self.session.scalars(select(Round).filter_by(**self.own).order_by(Round.number))
        )

    def pairings(self, round_: Round) -> list[Pairing]:
        query = select(Pairing).filter_by(round_id=round_.id).order_by(Pairing.number)
        return list(self.session.scalars(query))

    def entrants(self) -> list[Entrant]:
        query = select(Entrant).filter_by(**self.own).order_by(Entrant.id)
        return list(self.session.scalars(query))

    def field(self) -> dict[int, Person]:
        """Who is to be paired, by their kept id: the spelling under which they last entered."""
        entered = (self.people[row.person_id] for row in self.entrants() if not row.withdrawn)
        return {self.aliases.id(person.id): person for person in entered}

    def credit(self, person_id: int, points: int, kind: str, reason: str) -> None:
        line = Credit(person_id=person_id, points=points, kind=kind, reason=reason, **self.own)
        line.by, line.at = self.actor.name, self.now
        self.session.add(line)


@contextmanager
def organising(home: Home, actor: Actor, slug: str, write: bool = True) -> Iterator[OpenTournament]:
    actor.need(*ORGANISING)
    with home.writing() if write else home.reading() as session:
        yield OpenTournament(home, session, actor, slug)


def find_tournament(session: Session, slug: str) -> Tournament:
    """The one with this id, or the only one."""
    known = {row.slug: row for row in session.scalars(select(Tournament).order_by(Tournament.id))}
    if fold(slug) in known:
        return known[fold(slug)]
    if slug:
        text = f"There is no tournament “{shortened(slug)}”"
        raise Missing(Fault(text, fix=suggestion(slug, known)))
    if not known:
        fix = "Make one with `konrad tournament new NAME`"
        raise Missing(Fault("There is no tournament yet", fix=fix))
    *others, last = known
    if others:
        text = f"This home holds several tournaments: {listing(known)}"
        raise refuse(text, fix=f"Say which, with `--tournament {last}`")
    return known[last]
