"""Ladder exports through a restore. What was exported has been paid, and no restore unpays it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, func, insert, select, true, update
from sqlalchemy.orm import Session

from gm_console.desk.core.people import Details, store_person
from gm_console.desk.ladder.standings import PAYING
from gm_console.store.copy_game import count_on
from gm_console.store.schema import Export, Game, LedgerLine, Person
from gm_console.store.tournament_schema import Credit, ExportCopy, Tournament

# Stands for an export of which only the number is known.
_LOST = "Lost with the database"
_LINE = ("points", "kind", "day", "reason", "sector", "dsu", "at")
_EXPORT = ("id", "since", "unpaid", "by", "at", "withdrawn_at")
_CREDIT = ("points", "kind", "reason", "at")


class Paid(Struct, frozen=True):
    """`lines` and `credits` give the numbers of the exports that held them, by what they said."""

    exports: list[dict[str, Any]] = []
    copies: list[tuple[int, str | None, str, bytes]] = []
    lines: dict[tuple[Any, ...], list[int]] = {}
    credits: dict[tuple[Any, ...], list[int]] = {}


def paid_so_far(session: Session, slug: str) -> Paid:
    """For one game, or with no `slug` for the whole home."""
    lines = _numbers(_lines(session, Game.slug == slug if slug else true()))
    if slug:
        return Paid(lines=lines)
    exports = [dict(row) for row in session.execute(select(Export.__table__)).mappings()]
    query = select(ExportCopy.export_id, Tournament.slug, ExportCopy.title, ExportCopy.content)
    copies = session.execute(query.outerjoin(Tournament))
    return Paid(
        exports,
        [(row[0], row[1], row[2], row[3]) for row in copies],
        lines,
        _numbers(_credits(session)),
    )


def place_exports(backup: Session, live: Session, foreign: bool) -> dict[int, int | None]:
    """The number that each of one game's exports has here. Another home's count as part of this
    home's last, so that the next export does not pay them again."""
    last, paying, numbers = _last(live), max(live.scalars(PAYING), default=0), {}
    for export in backup.scalars(select(Export).order_by(Export.id)):
        here = live.get(Export, export.id)
        same = here.at == export.at or here.by == _LOST if here else not (foreign and last)
        if same and not (here and here.by != _LOST):
            live.merge(Export(**{name: getattr(export, name) for name in _EXPORT}))
        elif not (same or paying or export.withdrawn_at):
            paying = _last(live) + 1
            live.add(Export(id=paying, by=export.by, at=export.at))
        numbers[export.id] = export.id if same else None if export.withdrawn_at else paying
    live.flush()
    return numbers


def keep_numbers(session: Session, paid: Paid, last_export: int, now: datetime) -> None:
    have = set(session.scalars(select(Export.id)))
    later = {export["id"]: export for export in paid.exports if export["id"] not in have}
    if last_export > max(_last(session), *later, 0):
        later[last_export] = {"id": last_export, "by": _LOST, "at": now}
    for export in later.values():
        session.execute(insert(Export), export)
    for export in (each for each in paid.exports if each["withdrawn_at"]):
        same = update(Export).filter_by(id=export["id"], at=export["at"])
        session.execute(same.values(withdrawn_at=export["withdrawn_at"]))
    for number, slug, title, content in paid.copies:
        if number in later:
            of = session.scalar(select(Tournament.id).filter_by(slug=slug))
            session.add(
                ExportCopy(export_id=number, tournament_id=of, title=title, content=content)
            )
    count_on(session.connection())


def keep_paid(session: Session, paid: Paid, games: list[Game]) -> tuple[set[int], int]:
    """Marks lines as exported that were, and puts back those that the backup lacks. Gives the
    games whose ledgers must be settled again, and the number of lines that have no place left."""
    lines, credits = ({k: list(v) for k, v in each.items()} for each in (paid.lines, paid.credits))
    ids = {(game.slug, game.created_at): game.id for game in games}
    _tick_off(lines, _lines(session, LedgerLine.game_id.in_(ids.values())))
    _tick_off(credits, _credits(session))
    unsettled, homeless = set(), sum(map(len, credits.values()))
    for (slug, created_at, name, *said), numbers in lines.items():
        if (game_id := ids.get((slug, created_at))) is None:
            homeless += len(numbers)
            continue
        for number in numbers:
            person = store_person(session, game_id, Details(name))
            row = dict(zip(_LINE, said, strict=True))
            session.add(LedgerLine(game_id=game_id, person_id=person.id, export_id=number, **row))
            unsettled.add(game_id)
    return unsettled, homeless


_Rows = Iterator[tuple[tuple[Any, ...], LedgerLine | Credit]]


def _tick_off(exported: dict[tuple[Any, ...], list[int]], rows: _Rows) -> None:
    for key, row in rows:
        if numbers := exported.get(key):
            row.export_id = numbers.pop(0)


def _numbers(rows: _Rows) -> dict[tuple[Any, ...], list[int]]:
    numbers = defaultdict(list)
    for key, row in rows:
        if row.export_id:
            numbers[key].append(row.export_id)
    return dict(numbers)


def _lines(session: Session, which: ColumnElement[bool]) -> _Rows:
    query = select(LedgerLine, Game.slug, Game.created_at, Person.name).select_from(LedgerLine)
    query = query.join(Game).join(Person).where(which).order_by(LedgerLine.id)
    for line, *whose in session.execute(query).all():
        yield (*whose, *(getattr(line, name) for name in _LINE)), line


def _credits(session: Session) -> _Rows:
    query = select(Credit, Tournament.slug, Person.name).select_from(Credit)
    query = query.join(Tournament).join(Person).order_by(Credit.id)
    for credit, *whose in session.execute(query).all():
        yield (*whose, *(getattr(credit, name) for name in _CREDIT)), credit


def _last(session: Session) -> int:
    return session.scalar(select(func.max(Export.id))) or 0
