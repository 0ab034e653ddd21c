"""Keeping the ledger of ladder points equal to what is due, by adding lines alone."""

from collections import Counter

from sqlalchemy import func, select

from campaign.battle import Battle
from campaign.ladder import Award, battle_awards, day_awards
from gm_console.desk.history import History
from gm_console.desk.people import Details, save_person
from gm_console.desk.sitting import Sitting
from gm_console.store.schema import LedgerLine, Person, StoredStep
from gm_console.store.snapshots import decode

# A player's name, then the kind, day, reason, sector and DSU of an award.
Claim = tuple[str, str, int, str, str, str]


def awards_for(sitting: Sitting, battles: list[Battle]) -> dict[str, list[Award]]:
    return {f"{b.day} {b.sector}": battle_awards(sitting.setting, b) for b in battles}


def settle_ledger(sitting: Sitting, from_day: int = 0) -> None:
    """Reverses what was paid and is no longer due, and pays what is due and was not."""
    due, paid = due_and_paid(sitting, from_day)
    lines = [(claim, -points) for claim, points in paid.items() if points != due[claim]]
    lines += [(claim, points) for claim, points in due.items() if points != paid[claim]]
    people = {row.person.name: row.person for row in sitting.seat_rows}
    for (player, kind, day, reason, sector, dsu), points in lines:
        if points:
            person = people.get(player) or save_person(sitting.session, Details(player))
            sitting.session.add(
                LedgerLine(
                    game_id=sitting.game.id,
                    person_id=person.id,
                    points=points,
                    kind=kind,
                    day=day,
                    reason=reason,
                    sector=sector,
                    dsu=dsu,
                    at=sitting.now,
                )
            )


def due_and_paid(sitting: Sitting, from_day: int = 0) -> tuple[Counter[Claim], Counter[Claim]]:
    history, state = History(sitting), sitting.state
    by_battle: dict[str, list[Award]] = {}
    numbers = [mark.number for mark in history.standing if mark.day >= from_day]
    for content, version in history.column(StoredStep.awards, numbers):
        by_battle |= decode(content, dict[str, list[Award]], version)
    by_battle |= awards_for(sitting, state.open_battles())
    due: Counter[Claim] = Counter()
    for awards in (*by_battle.values(), day_awards(sitting.setting, state, sitting.tenures)):
        for a in awards:
            if a.day >= from_day:
                due[a.player, a.kind, a.day, a.reason, a.sector, a.dsu] += a.points
    line = LedgerLine
    claim = (Person.name, line.kind, line.day, line.reason, line.sector, line.dsu)
    query = (
        select(*claim, func.sum(line.points))
        .join(Person)
        .where(line.game_id == sitting.game.id, line.day >= from_day)
        .group_by(*claim)
    )
    paid: Counter[Claim] = Counter({row[:6]: row[6] for row in sitting.session.execute(query)})
    return due, paid
