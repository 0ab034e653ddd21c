"""Adding up the ledger into a ladder that holds no side's secrets (K10.1)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from campaign.ladder import days_played, last_closed_day
from campaign.phases import OVER
from campaign.standings import Entry, Standing
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.ledger import kept_tenures
from gm_console.desk.core.aliases import Aliases, kept_names
from gm_console.store.schema import Export, Game, LedgerLine, Person
from gm_console.store.tournament_schema import Credit, Tournament

ADJUSTMENT = "adjustment"
PAYING = select(Export.id).filter_by(withdrawn_at=None)


@dataclass
class Scope:
    """What a ladder covers. `campaigns` are those of `games` that are campaigns, opened."""

    title: str
    games: Sequence[Game]
    campaigns: Sequence[OpenCampaign]
    tournaments: Sequence[Tournament] = ()
    entrants: Sequence[Person] = ()


@dataclass
class LadderLine:
    """`export` is the one that paid it, which a withdrawn one has not."""

    row: LedgerLine | Credit
    person: Person
    export: int | None
    source: str
    day: int = 0
    where: tuple[str, str] = ("", "")

    @property
    def entry(self) -> Entry:
        row = self.row
        taken_back = row.points < 0 and row.kind != ADJUSTMENT
        reason = f"Taken back: {row.reason}" if taken_back else row.reason
        return Entry(row.points, self.source, self.day, reason, self.export, *self.where)


@dataclass
class _Tally:
    entries: list[Entry] = field(default_factory=list)
    people: dict[Person, None] = field(default_factory=dict)
    days: int = 0
    least: int = 0
    most: int = 0


def lines_of(session: Session, scope: Scope, whole: bool) -> list[LadderLine]:
    """Unless `whole`, a running campaign gives only its closed days, with no sector or DSU."""
    names = {game.id: game.name for game in scope.games}
    running = {
        current.row.id: last_closed_day(current.base)
        for current in scope.campaigns
        if not whole and current.base.phase != OVER
    }
    paying: dict[int | None, int] = {number: number for number in session.scalars(PAYING)}
    lines = []
    ledger = select(LedgerLine, Person).join(Person).where(LedgerLine.game_id.in_(names))
    for row, person in session.execute(ledger.order_by(LedgerLine.game_id, LedgerLine.id)):
        line = LadderLine(row, person, paying.get(row.export_id), names[row.game_id], row.day)
        if row.game_id not in running:
            line.where = row.sector, row.dsu
        # What has been exported has been paid, so it stays in view when an undo reopens its day.
        elif row.day > running[row.game_id] and not line.export:
            continue
        lines.append(line)
    if names := {tournament.id: tournament.name for tournament in scope.tournaments}:
        credits = select(Credit, Person).join(Person).where(Credit.tournament_id.in_(names))
        rows = session.execute(credits.order_by(Credit.id))
        lines += (
            LadderLine(row, person, paying.get(row.export_id), names[row.tournament_id])
            for row, person in rows
        )
    return lines


def standings(
    session: Session,
    scope: Scope,
    lines: Iterable[LadderLine],
    whole: bool,
    only_lines: bool = False,
) -> tuple[Standing, ...]:
    """Highest first. Only a `whole` ladder shows who holds a seat and has yet to score."""
    alone = len(scope.games) == 1 and not scope.tournaments
    aliases = Aliases(session, scope.games[0].id if alone else None)
    tallies: dict[Person, _Tally] = {}

    def tally(person: Person) -> _Tally:
        found = tallies.setdefault(aliases.person(person), _Tally())
        found.people[person] = None
        return found

    for line in lines:
        tally(line.person).entries.append(line.entry)
    for game in scope.campaigns:
        kept = kept_names(game)
        seated = {kept(row.person.name): tally(row.person) for row in game.seat_rows}
        if game.base.phase == OVER:
            continue
        table = game.setting.rules.ladder
        rates = (table.winning_day, table.losing_day, table.drawn_day)
        for (player, _), days in days_played(game.base, kept_tenures(game, kept)).items():
            seated[player].days += days
            seated[player].least += days * min(rates)
            seated[player].most += days * max(rates)
    shown = {
        person: each
        for person, each in tallies.items()
        if (each.entries if only_lines else whole or sum(e.points for e in each.entries) != 0)
    }
    for person in () if only_lines else scope.entrants:
        each = tally(person)
        shown.setdefault(aliases.person(person), _Tally(each.entries, each.people))
    rows = (_standing(aliases, person, each, alone) for person, each in shown.items())
    return tuple(sorted(rows, key=lambda row: (-row.points, row.player.casefold())))


def _standing(aliases: Aliases, kept: Person, tally: _Tally, alone: bool) -> Standing:
    """Name and handle come from those who earned the line, or from whom the organiser named.
    A namesake who has only signed up somewhere lends it neither."""
    merged = all(person.key != kept.key for person in tally.people)
    named = (p for p in aliases.joined(kept) if p.game_id is None or (merged and p is kept))
    people = sorted((*tally.people, *named), key=lambda person: (person.key != kept.key, person.id))
    name, label = people[0].name, aliases.label(kept)
    unlike = name if alone or label == kept.name else label
    handle = next((person.handle for person in people if person.handle), unlike)
    points, to_come = sum(entry.points for entry in tally.entries), (tally.least, tally.most)
    return Standing(name, handle, points, tuple(tally.entries), tally.days, to_come)
