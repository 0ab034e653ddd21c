"""The ladder and its numbered exports (K10.1, K12.4)."""

from dataclasses import dataclass, field

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.ladder import days_played, last_closed_day
from campaign.phases import OVER
from campaign.standings import Entry, Ladder, Standing
from gm_console.desk.actors import ANYONE, ORGANISER, Actor
from gm_console.desk.sitting import Sitting
from gm_console.desk.table import CAMPAIGN, find_game
from gm_console.store.home import Home
from gm_console.store.schema import Export, Game, LedgerLine, Person


@dataclass
class _Tally:
    person: Person
    entries: list[Entry] = field(default_factory=list)
    days: int = 0
    least: int = 0
    most: int = 0


def ladder(home: Home, actor: Actor, since: int | None = None) -> Ladder:
    """Of the actor's campaign, or of all if none is named. Only the GM sees open days."""
    actor.need(*ANYONE)
    with home.reading() as session:
        return _ladder(_sittings(home, session, actor), actor.role == GM, since, None)


def export_ladder(home: Home, actor: Actor, since: int | None = None) -> Ladder:
    """The organiser's ladder under a new number, which its new lines carry from now on."""
    actor.need(GM, ORGANISER)
    with home.writing() as session:
        sittings = _sittings(home, session, actor)
        _check_export(session, since)
        export = Export(since=since, by=actor.name, at=home.now())
        session.add(export)
        session.flush()
        for sitting in sittings:
            for line, _ in _lines(sitting, whole=False):
                line.export_id = line.export_id or export.id
        return _ladder(sittings, False, since, export.id)


def past_export(home: Home, actor: Actor, number: int) -> Ladder:
    """The lines of an export once more, so that a lost file need not be exported anew."""
    actor.need(GM, ORGANISER)
    with home.reading() as session:
        _check_export(session, number, least=1)
        since = session.get_one(Export, number).since
        return _ladder(_sittings(home, session, actor), False, since, number)


def exports(home: Home, actor: Actor) -> list[Export]:
    actor.need(GM, ORGANISER)
    with home.reading() as session:
        return list(session.scalars(select(Export).order_by(Export.id.desc())))


def points_by_player(sitting: Sitting, audience: str) -> dict[str, int]:
    players = _ladder([sitting], audience == GM, None, None).players
    return dict(sorted((standing.player, standing.points) for standing in players))


def _sittings(home: Home, session: Session, actor: Actor) -> list[Sitting]:
    everything = select(Game).filter_by(kind=CAMPAIGN).order_by(Game.id)
    games = [find_game(session, actor.campaign)] if actor.campaign else session.scalars(everything)
    return [Sitting(home, session, actor, game) for game in games]


def _check_export(session: Session, number: int | None, least: int = 0) -> None:
    last = session.scalar(select(func.max(Export.id))) or 0
    if number is not None and not least <= number <= last:
        fix = f"The last was number {last}" if last else "Nothing has been exported yet"
        raise refuse(f"There is no export number {number}", fix=fix)


def _lines(sitting: Sitting, whole: bool) -> list[tuple[LedgerLine, Person]]:
    query = select(LedgerLine, Person).join(Person).where(LedgerLine.game_id == sitting.game.id)
    if not whole and sitting.base.phase != OVER:
        # What has been exported has been paid, so it stays in view when an undo reopens its day.
        closed = LedgerLine.day <= last_closed_day(sitting.base)
        query = query.where(closed | LedgerLine.export_id.is_not(None))
    return [
        (line, person) for line, person in sitting.session.execute(query.order_by(LedgerLine.id))
    ]


def _ladder(sittings: list[Sitting], whole: bool, since: int | None, export: int | None) -> Ladder:
    tallies: dict[str, _Tally] = {}
    for sitting in sittings:
        if since is not None:
            _check_export(sitting.session, since)
        over, table = sitting.base.phase == OVER, sitting.setting.rules.ladder
        for row in sitting.seat_rows:
            tallies.setdefault(row.person.name, _Tally(row.person))
        for line, person in _lines(sitting, whole):
            number = line.export_id
            if (since and number and number <= since) or (
                export and (number or export + 1) > export
            ):
                continue
            reason = line.reason if line.points > 0 else f"Taken back: {line.reason}"
            where = (line.sector, line.dsu) if whole or over else ()
            entry = Entry(line.points, sitting.game.name, line.day, reason, number, *where)
            tallies.setdefault(person.name, _Tally(person)).entries.append(entry)
        rates = (table.winning_day, table.losing_day, table.drawn_day)
        for (player, _), days in (
            {} if over else days_played(sitting.base, sitting.tenures)
        ).items():
            tally = tallies[player]
            tally.days += days
            tally.least += days * min(rates)
            tally.most += days * max(rates)
    standings = [_standing(tally) for tally in tallies.values()]
    if since is not None:
        standings = [standing for standing in standings if standing.entries]
    elif not whole:
        standings = [standing for standing in standings if standing.points]
    standings.sort(key=lambda standing: (-standing.points, standing.player.casefold()))
    title = sittings[0].game.name if len(sittings) == 1 else "All campaigns"
    return Ladder(title, tuple(standings), export, since)


def _standing(tally: _Tally) -> Standing:
    person, points = tally.person, sum(entry.points for entry in tally.entries)
    to_come = (tally.least, tally.most)
    handle = person.handle or person.name
    return Standing(person.name, handle, points, tuple(tally.entries), tally.days, to_come)
