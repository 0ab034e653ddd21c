"""What the organiser's forms depend on. See `views.seen`."""

from collections.abc import Iterator

from msgspec.structs import asdict
from sqlalchemy import select

from gm_console.desk.core.actors import Actor
from gm_console.desk.tournament.exports import exports as exports_made
from gm_console.desk.tournament.open_tournament import ORGANISING, OpenTournament
from gm_console.desk.views.seen import Seen, settings_seen
from gm_console.store.home import Home
from gm_console.store.schema import Game
from gm_console.store.tournament_schema import Credit, HexResult, Member, Tournament


def exports(home: Home, actor: Actor) -> Iterator[Seen]:
    for note in exports_made(home, actor)[:1]:
        yield Seen(f"Export number {note.id} has been made.")


def rounds(home: Home, actor: Actor) -> Iterator[Seen]:
    for each in _tournaments(home, actor):
        for last in each.rounds()[-1:]:
            pairs = [(row.axis_id, row.allied_id) for row in each.pairings(last)]
            how = "has begun" if last.started_at else "has been paired anew, or its pairs changed"
            text = f"Round {last.number} ({last.title}) {how}."
            yield Seen(text, each.tournament.slug, (pairs, last.rule_options))


def verdicts(home: Home, actor: Actor) -> Iterator[Seen]:
    for each in _tournaments(home, actor):
        query = select(Game.slug, HexResult.level).join(HexResult).join(Member)
        for slug, level in each.session.execute(query.filter_by(**each.own)):
            yield Seen(f"{slug} is over: {level}.", each.tournament.slug)


def credits(home: Home, actor: Actor) -> Iterator[Seen]:
    for each in _tournaments(home, actor):
        for row in each.session.scalars(select(Credit).filter_by(**each.own)):
            text = f"{each.name_of(row.person_id)} was given {row.points:+}: {row.reason}"
            yield Seen(text, each.tournament.slug, row.id)


def rules(home: Home, actor: Actor) -> Iterator[Seen]:
    for each in _tournaments(home, actor):
        slug = each.tournament.slug
        yield Seen("The scoring has changed.", slug, each.tournament.scoring)
        yield from settings_seen(asdict(each.options), slug)


def _tournaments(home: Home, actor: Actor) -> Iterator[OpenTournament]:
    actor.need(*ORGANISING)
    with home.reading() as session:
        for slug in session.scalars(select(Tournament.slug)).all():
            yield OpenTournament(home, session, actor, slug)
