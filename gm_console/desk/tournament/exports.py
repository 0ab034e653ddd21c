"""The ladder and its numbered exports (K10.1, K12.4).

A ladder covers the tournament that is named ("" for the only one), or else the actor's game, or
else the whole home.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime

from msgspec import Struct
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, Refusal, refuse
from campaign.standings import Ladder
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.core.actors import ANYONE, ORGANISER, Actor, Forbidden
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.open_game import CAMPAIGN, find_game
from gm_console.desk.ladder.standings import PAYING, LadderLine, Scope, lines_of, standings
from gm_console.desk.tournament.open_tournament import OpenTournament
from gm_console.desk.tournament.round_results import round_sheets
from gm_console.store.home import Home
from gm_console.store.schema import Export, Game
from gm_console.store.snapshots import decode, encode
from gm_console.store.tournament_schema import ExportCopy, Tournament
from reports.ladder.rounds import RoundSheet, TournamentLadder


class ExportNote(Struct, frozen=True):
    """`pays` counts the lines of the ladder in question that it was the first to hold."""

    id: int
    since: int | None
    at: datetime
    title: str
    unpaid: bool
    by: str
    pays: int
    withdrawn: bool
    may_withdraw: bool

    @property
    def lines(self) -> str:
        since = f"new since {self.since}" if self.since else "all lines"
        return "unpaid lines" if self.unpaid else since


def ladder(
    home: Home,
    actor: Actor,
    since: int | None = None,
    tournament: str | None = None,
    *,
    unpaid: bool = False,
    look: bool = False,
) -> Ladder:
    """Only the GM sees open days, and never on a tournament's ladder. A `look` is what an export
    would hold."""
    actor.need(*ANYONE)
    with home.reading() as session:
        _check_export(session, since)
        scope, rounds = _scope(home, session, actor, tournament)
        whole = actor.role == GM and tournament is None and not look
        lines = _chosen(lines_of(session, scope, whole), since, unpaid)
        players = standings(session, scope, lines, whole, unpaid or since is not None)
        return TournamentLadder(scope.title, players, None, since, unpaid, rounds=rounds)


def export_ladder(
    home: Home,
    actor: Actor,
    since: int | None = None,
    tournament: str | None = None,
    *,
    unpaid: bool = False,
    if_any: bool = False,
    hand_out: Callable[[Ladder], None] | None = None,
) -> Ladder:
    """The organiser's ladder under a new number, which pays those of its lines that were unpaid.

    If `hand_out` fails, nothing is paid and the number stays free. `if_any` refuses an empty one.
    """
    actor.need(GM, ORGANISER)
    with home.writing() as session:
        scope, rounds = _scope(home, session, actor, tournament)
        _check_export(session, since)
        lines = _chosen(lines_of(session, scope, whole=False), since, unpaid)
        if if_any and not lines:
            fix = "Any earlier export can be fetched again from the list"
            raise refuse("No line is unpaid, so no export was made", fix=fix)
        # PostgreSQL's own counter would skip the number of one that failed.
        number, by = _last_export(session) + 1, _maker(actor)
        session.add(Export(id=number, since=since, unpaid=unpaid, by=by, at=home.now()))
        session.flush()
        for line in lines:
            line.row.export_id = line.export = line.export or number
        players = standings(session, scope, lines, False, unpaid or since is not None)
        made = TournamentLadder(scope.title, players, number, since, unpaid, by, rounds)
        copy = ExportCopy(export_id=number, title=made.title, content=encode(made))
        copy.tournament_id = None if tournament is None else scope.tournaments[0].id
        session.add(copy)
        if hand_out:
            hand_out(made)
        return made


def withdraw_export(home: Home, actor: Actor, number: int) -> list[str]:
    """For an export that never reached the organiser: the lines that it paid are unpaid again."""
    actor.need(GM, ORGANISER)
    with home.writing() as session:
        export = _standing_export(session, number)
        if not _may_withdraw(actor, export):
            raise Forbidden(Fault("That export is not your own", fix="Ask the organiser"))
        later = select(ExportCopy).where(ExportCopy.export_id.in_(PAYING.where(Export.id > number)))
        for copy in session.scalars(later.order_by(ExportCopy.export_id.desc())):
            if any(e.export == number for e in decode(copy.content, TournamentLadder).paid_before):
                text = f"Export {copy.export_id} repeats lines of export {number}"
                raise refuse(text, fix="If that one was not paid either, withdraw it first")
        effect = "Its lines come again in the next export. If they were paid, that pays them twice."
        confirm(actor, f"Withdraw export {number}", [effect])
        export.withdrawn_at = home.now()
        return [f"Export {number} is withdrawn. Its new lines are unpaid, and come in the next."]


def past_export(home: Home, actor: Actor, number: int) -> Ladder:
    """An export exactly as it was made, so that a lost file need not be exported anew."""
    actor.need(GM, ORGANISER)
    with home.reading() as session:
        export = _standing_export(session, number)
        if content := session.scalar(select(ExportCopy.content).filter_by(export_id=number)):
            return decode(content, TournamentLadder)
        # A game that came from another home brings its lines' numbers, but no copies.
        scope, _ = _scope(home, session, actor, None)
        after = number - 1 if export.unpaid else export.since or 0
        held = [x for x in lines_of(session, scope, False) if after < (x.export or 0) <= number]
        players = standings(session, scope, held, False, export.unpaid or export.since is not None)
        return Ladder(scope.title, players, number, export.since, export.unpaid, export.by)


def exports(home: Home, actor: Actor, tournament: str | None = None) -> list[ExportNote]:
    """Those made of this ladder, and any other that paid lines of it. The newest first."""
    actor.need(GM, ORGANISER)
    with home.reading() as session:
        scope, _ = _scope(home, session, actor, tournament)
        pays = Counter(line.export for line in lines_of(session, scope, whole=True))
        is_home = tournament is None and not actor.game
        query = select(Export, func.coalesce(ExportCopy.title, "")).outerjoin(ExportCopy)
        return [
            ExportNote(
                *(row.id, row.since, row.at, title, row.unpaid, row.by, pays[row.id]),
                withdrawn=row.withdrawn_at is not None,
                may_withdraw=_may_withdraw(actor, row),
            )
            for row, title in session.execute(query.order_by(Export.id.desc()))
            if is_home or pays[row.id] or title == scope.title
        ]


def points_by_person(hall: OpenTournament) -> Counter[int]:
    """By kept id, as two players may share a name."""
    points = Counter[int]()
    for line in lines_of(hall.session, _tournament_scope(hall), whole=False):
        points[hall.aliases.id(line.person.id)] += line.row.points
    return points


def tournament_ladder(hall: OpenTournament) -> Ladder:
    """As anyone may see it."""
    scope = _tournament_scope(hall)
    lines = lines_of(hall.session, scope, whole=False)
    return Ladder(scope.title, standings(hall.session, scope, lines, whole=False))


def _scope(
    home: Home, session: Session, actor: Actor, tournament: str | None
) -> tuple[Scope, tuple[RoundSheet, ...]]:
    if tournament is not None:
        hall = OpenTournament(home, session, actor, tournament)
        return _tournament_scope(hall), round_sheets(hall)
    if actor.game:
        game = find_game(session, actor.game, kind="")
        return Scope(game.name, [game], _campaigns(home, session, actor, [game])), ()
    return home_scope(home, session, actor), ()


def home_scope(home: Home, session: Session, actor: Actor) -> Scope:
    games = session.scalars(select(Game).filter_by(parent_id=None).order_by(Game.id)).all()
    campaigns = _campaigns(home, session, actor, games)
    tournaments = session.scalars(select(Tournament)).all()
    title = "All campaigns" if len(campaigns) == len(games) else "All campaigns and hex games"
    return Scope(games[0].name if len(games) == 1 else title, games, campaigns, tournaments)


def _tournament_scope(hall: OpenTournament) -> Scope:
    games, tournament = hall.games(), hall.tournament
    campaigns = _campaigns(hall.home, hall.session, hall.actor, games)
    return Scope(tournament.name, games, campaigns, [tournament], list(hall.field().values()))


def _campaigns(
    home: Home, session: Session, actor: Actor, games: Sequence[Game]
) -> list[OpenCampaign]:
    return [OpenCampaign(home, session, actor, game) for game in games if game.kind == CAMPAIGN]


def _last_export(session: Session) -> int:
    return session.scalar(select(func.max(Export.id))) or 0


def _check_export(session: Session, number: int | None) -> None:
    if number is not None and not 0 <= number <= _last_export(session):
        raise _no_such_export(session, number)


def _standing_export(session: Session, number: int) -> Export:
    if not (export := session.get(Export, number)):
        raise _no_such_export(session, number)
    if export.withdrawn_at:
        raise refuse(f"Export {number} has been withdrawn", fix="Export the unpaid lines instead")
    return export


def _no_such_export(session: Session, number: int) -> Refusal:
    last = _last_export(session)
    fix = f"The last was number {last}" if last else "Nothing has been exported yet"
    return refuse(f"There is no export number {number}", fix=fix)


def _chosen(lines: list[LadderLine], since: int | None, unpaid: bool) -> list[LadderLine]:
    return [x for x in lines if not x.export or (not unpaid and x.export > (since or 0))]


def _maker(actor: Actor) -> str:
    if actor.role == ORGANISER:
        return "the organiser"
    # Only those who came by a link have a kind.
    return f"the GM of {actor.game}" if actor.kind else "a GM, by command"


def _may_withdraw(actor: Actor, export: Export) -> bool:
    return not actor.kind or export.by == _maker(actor)
