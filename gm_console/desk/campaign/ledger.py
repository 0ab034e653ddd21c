"""Keeping the ledger of ladder points equal to what is due, by adding lines alone."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace
from sqlalchemy import select

from campaign.battle import Battle
from campaign.ladder import Award, battle_awards, day_awards
from campaign.seats import Tenure
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.history import History
from gm_console.desk.core.aliases import kept_names
from gm_console.desk.core.people import Details, save_person
from gm_console.store.schema import LedgerLine, Person, StoredStep
from gm_console.store.snapshots import decode

# A player's name, then the kind, day, reason, sector and DSU of an award.
Claim = tuple[str, str, int, str, str, str]


def awards_for(game: OpenCampaign, battles: list[Battle]) -> dict[str, list[Award]]:
    return {f"{b.day} {b.sector}": awards_of(game, b) for b in battles}


def awards_of(game: OpenCampaign, battle: Battle) -> list[Award]:
    """A past battle is paid by the table of its own day, whatever has been revised since."""
    if battle.day == game.base.day or not game.base.edition:
        return battle_awards(game.setting, battle)
    return battle_awards(game.setting_of(History(game).state_on(battle.day)), battle)


Owed = TypeVar("Owed")


def corrections(due: Counter[Owed], paid: Counter[Owed]) -> list[tuple[Owed, int]]:
    """Reverses what was paid and is no longer due, and pays what is due and was not."""
    lines = [(claim, -points) for claim, points in paid.items() if points != due[claim]]
    lines += [(claim, points) for claim, points in due.items() if points != paid[claim]]
    return [(claim, points) for claim, points in lines if points]


def settle_ledger(game: OpenCampaign, from_day: int = 0) -> None:
    lines = corrections(*due_and_paid(game, from_day))
    people = {row.person.name: row.person for row in game.seat_rows}
    for (player, kind, day, reason, sector, dsu), points in lines:
        person = people.get(player) or save_person(game, Details(player))
        game.session.add(
            LedgerLine(
                game_id=game.row.id,
                person_id=person.id,
                points=points,
                kind=kind,
                day=day,
                reason=reason,
                sector=sector,
                dsu=dsu,
                at=game.now,
            )
        )


def battle_awards_so_far(game: OpenCampaign, from_day: int = 0) -> list[list[Award]]:
    """Those of each battle that stands, the open ones too."""
    history = History(game)
    by_battle: dict[str, list[Award]] = {}
    numbers = [mark.number for mark in history.standing if mark.day >= from_day]
    for content, version in history.column(StoredStep.awards, numbers):
        by_battle |= decode(content, dict[str, list[Award]], version)
    return list((by_battle | awards_for(game, game.state.open_battles())).values())


def kept_tenures(game: OpenCampaign, kept: Callable[[str], str]) -> list[Tenure]:
    return [replace(tenure, player=kept(tenure.player)) for tenure in game.tenures]


def due_and_paid(game: OpenCampaign, from_day: int = 0) -> tuple[Counter[Claim], Counter[Claim]]:
    """Merged spellings are one player, whom a battle or a day pays once (K12.2, K12.3)."""
    kept = kept_names(game)
    awards = day_awards(game.setting, game.state, kept_tenures(game, kept))
    for battle in battle_awards_so_far(game, from_day):
        once: dict[str, Award] = {}
        for award in battle:
            once.setdefault(kept(award.player), award)
        awards += once.values()
    due: Counter[Claim] = Counter()
    for a in awards:
        if a.day >= from_day:
            due[kept(a.player), a.kind, a.day, a.reason, a.sector, a.dsu] += a.points
    paid: Counter[Claim] = Counter()
    query = select(Person.name, LedgerLine).join(Person).order_by(LedgerLine.id)
    query = query.where(LedgerLine.game_id == game.row.id, LedgerLine.day >= from_day)
    for name, line in game.session.execute(query):
        paid[kept(name), line.kind, line.day, line.reason, line.sector, line.dsu] += line.points
    return due, paid
