"""The rounds as they stand, and what each player has behind them."""

from collections import defaultdict
from dataclasses import dataclass, field

from sqlalchemy import select

from gm_console.desk.ladder.scoring import BYE, DECIDED
from gm_console.desk.tournament.open_tournament import OpenTournament
from gm_console.store.schema import Game, StoredStep
from gm_console.store.tournament_schema import HexResult, Member, Pairing, Round
from reports.ladder.rounds import RoundMatch, RoundSheet

DECISION = "decision"


@dataclass
class Past:
    """By kept ids. `sides` has 1 for each game as Axis and -1 for each as Allied, oldest first."""

    met: set[int] = field(default_factory=set)
    sides: list[int] = field(default_factory=list)
    byes: int = 0


def pasts(hall: OpenTournament) -> dict[int, Past]:
    """From the finished hex games that were added by hand, and from every round that started."""
    found: dict[int, Past] = defaultdict(Past)
    paired = [row for each in hall.rounds() if each.started_at for row in hall.pairings(each)]
    in_rounds = {row.game_id for row in paired}
    added = [row for game_id, row in results(hall).items() if game_id not in in_rounds]
    tables: list[HexResult | Pairing] = [*(r for r in added if r.axis_id and r.allied_id), *paired]
    for row in tables:
        axis, allied = hall.aliases.id(row.axis_id or 0), hall.aliases.id(row.allied_id or 0)
        if not allied:
            found[axis].byes += 1
            continue
        for player, opponent, side in ((axis, allied, 1), (allied, axis, -1)):
            found[player].met.add(opponent)
            found[player].sides.append(side)
    return found


def results(hall: OpenTournament) -> dict[int, HexResult]:
    query = select(HexResult).join(Member, Member.game_id == HexResult.game_id)
    rows = hall.session.scalars(query.filter_by(**hall.own).order_by(HexResult.game_id))
    return {row.game_id: row for row in rows}


def round_sheets(hall: OpenTournament, drafts: bool = False) -> tuple[RoundSheet, ...]:
    """A finished game names those who finished it, and any other those who were paired."""
    scoring, finished, reasons = hall.scoring, results(hall), _reasons(hall)
    slugs = {game.id: game.slug for game in hall.games()}
    past = pasts(hall) if drafts else {}

    def match(row: Pairing, started: bool) -> RoundMatch:
        axis, allied = hall.name_of(row.axis_id), hall.name_of(row.allied_id)
        if row.allied_id is None:
            return RoundMatch(row.number, axis, axis_points=scoring.points[BYE])
        if not started:
            met = past[hall.aliases.id(row.axis_id)].met
            return RoundMatch(
                row.number, axis, allied, repeat=hall.aliases.id(row.allied_id) in met
            )
        game_id = row.game_id or 0
        if not (result := finished.get(game_id)):
            return RoundMatch(row.number, axis, allied, slugs[game_id])
        awards = scoring.awards(result.title, result.level, result.usual)
        return RoundMatch(
            row.number,
            hall.name_of(result.axis_id) or axis,
            hall.name_of(result.allied_id) or allied,
            slugs[game_id],
            result.level,
            reasons.get(game_id, "") if result.level in DECIDED else "",
            awards["axis"][1] if "axis" in awards and result.axis_id else 0,
            awards["allied"][1] if "allied" in awards and result.allied_id else 0,
        )

    return tuple(
        RoundSheet(
            each.number,
            each.title,
            tuple(each.rule_options.splitlines()),
            bool(each.started_at),
            tuple(match(row, bool(each.started_at)) for row in hall.pairings(each)),
        )
        for each in hall.rounds()
        if each.started_at or drafts
    )


def _reasons(hall: OpenTournament) -> dict[int, str]:
    """Why each game was last decided."""
    query = select(StoredStep.game_id, StoredStep.why).filter_by(kind=DECISION)
    query = query.join(Game).join(Member).filter_by(**hall.own).order_by(StoredStep.number)
    return {row.game_id: row.why for row in hall.session.execute(query)}


def pay_bye(hall: OpenTournament, round_: Round, row: Pairing, points: int) -> None:
    hall.credit(row.axis_id, points, BYE, f"Bye in round {round_.number}")
