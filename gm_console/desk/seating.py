"""Seating, replacing and dismissing players (K12.5)."""

from collections.abc import Sequence

from msgspec.structs import replace
from sqlalchemy import delete, select

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import fold, pick
from campaign.phases import BATTLE_PHASES, OVER
from campaign.seats import check_seat, side_of_seat
from campaign.units import ELIMINATED
from forms.roster import RosterLine
from gm_console.desk.actors import OAC, RESERVE, Actor
from gm_console.desk.ledger import settle_ledger
from gm_console.desk.links import SEAT, token_for
from gm_console.desk.notices import mail_seats, tell_seats
from gm_console.desk.people import Details, find_person, save_person
from gm_console.desk.sitting import Sitting, writing
from gm_console.desk.table import CAMPAIGN, LaidTable, Table
from gm_console.desk.tournament.aliases import check_one_side
from gm_console.store.home import Home
from gm_console.store.schema import Link, Offer, Person, Reserve, Seat


def seat(
    home: Home, actor: Actor, seat: str, details: Details, day: int | None = None
) -> list[str]:
    """Seats or replaces a player; with `day`, as from that earlier day. Says what changed."""
    with writing(home, actor, GM) as sitting:
        person = save_person(sitting.session, details)
        return take_seat(sitting, find_seat(sitting, seat), person, day)


def unseat(home: Home, actor: Actor, seat_or_player: str, day: int | None = None) -> list[str]:
    """Empties a seat, or all of a player's. With `day`, that is the first day not played."""
    with writing(home, actor, GM) as sitting:
        holders, wanted = sitting.holders, fold(seat_or_player)
        rows = [row for row in holders.values() if wanted == fold(row.seat)]
        rows = rows or [row for row in holders.values() if wanted == fold(row.person.name)]
        if not rows:
            seat = find_seat(sitting, seat_or_player)
            raise refuse(f"Nobody holds the seat of {seat_title(sitting, seat)}")
        told = [vacate(sitting, row, _from_day(sitting, day)) for row in rows]
        settle_ledger(sitting, sitting.base.day)
        return told


def load_roster(home: Home, actor: Actor, lines: Sequence[RosterLine]) -> list[str]:
    with writing(home, actor, GM) as sitting:
        return seat_roster(sitting, lines)


def drop_reserve(home: Home, actor: Actor, name: str) -> list[str]:
    """Takes a reserve off the list, with their offers and their link."""
    with writing(home, actor, GM) as sitting:
        if not (person := find_person(sitting.session, name)):
            raise refuse(f"{name} is not a reserve")
        theirs = {"game_id": sitting.game.id, "person_id": person.id}
        for rows in (Reserve, Offer, Link):
            sitting.session.execute(delete(rows).filter_by(**theirs))
        return [f"{person.name} is no longer a reserve."]


def dismiss(home: Home, actor: Actor, dsu: str, dismissed: bool = True) -> str:
    """Dismisses a commander with effect from the close of the day, or takes that back."""
    with writing(home, actor, GM, OAC) as sitting:
        dsu = pick(dsu, sitting.view().dsus, "DSU")
        actor.need_side(sitting.base.dsus[dsu].side)
        if not (row := sitting.holders.get(dsu)):
            raise refuse(f"{dsu} has no commander", "K12.5")
        row.dismissed = dismissed
        if dismissed:
            text = f"You are relieved of your command when day {sitting.base.day} closes (K12.5)."
            tell_seats(sitting, [row], "a change of command", text)
            return f"{row.person.name} leaves {dsu} when day {sitting.base.day} closes (K12.5)."
        return f"{row.person.name} stays in command of {dsu}."


def carry_out_dismissals(sitting: Sitting, closed_day: int) -> list[str]:
    leaving = [row for row in sitting.holders.values() if row.dismissed]
    return [vacate(sitting, row, closed_day + 1) for row in leaving]


def restore_dismissed(sitting: Sitting) -> list[str]:
    """After an undo: a dismissal takes effect at a close, and that close may be undone."""
    told = []
    for row in {row.seat: row for row in sitting.seat_rows}.values():
        elsewhere = any(
            r.person_id == row.person_id and r.side != row.side for r in sitting.holders.values()
        )
        if (
            row.dismissed
            and row.left_day == sitting.base.day + 1
            and not (elsewhere or sitting.is_over)
        ):
            row.left_day = row.left_at = None
            told.append(f"{row.person.name} commands {row.seat} again, until the day closes.")
    return told


def find_seat(sitting: Sitting, typed: str) -> str:
    return pick(typed, (*sitting.base.dsus, *sitting.setting.sides), "DSU or side")


def seat_title(table: LaidTable, seat: str) -> str:
    side = table.sides.get(seat)
    return f"the {side} {'OAC' if table.kind == CAMPAIGN else 'player'}" if side else seat


def take_seat(sitting: Sitting, seat: str, person: Person, day: int | None = None) -> list[str]:
    state, title = sitting.base, seat_title(sitting, seat)
    holder = sitting.holders.get(seat)
    if holder and holder.person_id == person.id and day is None:
        return [f"{person.name} already holds the seat of {title}; the details are up to date."]
    if day is None and state.phase == OVER:
        raise refuse("The campaign is over", fix="To correct who played, name the first day")
    if day is None and seat in state.dsus and state.dsus[seat].sector == ELIMINATED:
        raise refuse(f"{seat} has been eliminated", "K1.4", fix="Name another DSU")
    for players in (sitting.seats, sitting.playing):
        check_seat(sitting.setting, state, players, seat, person.name)
    first_day, side = _from_day(sitting, day), side_of_seat(state, seat)
    told = [vacate(sitting, holder, first_day)] if holder else []
    for row in sitting.seat_rows:
        if row.seat == seat and row.left_day is not None:
            row.left_day = min(row.left_day, first_day)
    if any(row.person_id == person.id and row.side != side for row in sitting.seat_rows):
        told.append(f"Note: {person.name} has played on the other side, and knows its secrets.")
    late = state.phase in BATTLE_PHASES and first_day == state.day
    occupy(sitting, seat, side, person, first_day, title).joined_late = late
    if state.phase == OVER:
        settle_ledger(sitting, state.day)
    return [*told, f"{person.name} takes the seat of {title}."]


def occupy(table: Table, seat: str, side: str, person: Person, first_day: int, title: str) -> Seat:
    """Puts a person in an empty seat, with a link of their own."""
    check_one_side(table, person.name, side)
    session, game_id = table.session, table.game.id
    row = Seat(
        game_id=game_id,
        seat=seat,
        side=side,
        person=person,
        first_day=first_day,
        seated_at=table.now,
    )
    session.add(row)
    session.execute(delete(Reserve).filter_by(game_id=game_id, person_id=person.id))
    token_for(session, SEAT, game_id, seat_id=row.id)
    table.seats_changed()
    mail_seats(table, [row], "you have a seat", f"You now hold the seat of {title}.")
    return row


def add_reserve(sitting: Sitting, person: Person, side: str) -> None:
    query = select(Reserve).filter_by(game_id=sitting.game.id, person_id=person.id)
    reserve = sitting.session.scalar(query) or Reserve(
        game_id=sitting.game.id, person=person, at=sitting.now
    )
    reserve.side = side
    sitting.session.add(reserve)
    token_for(sitting.session, RESERVE, sitting.game.id, person_id=person.id)


def seat_roster(sitting: Sitting, lines: Sequence[RosterLine]) -> list[str]:
    """Seats everyone who has a seat and makes the rest reserves; one fault refuses it all."""
    told: list[str] = []
    faults: list[Fault] = []
    given: dict[str, str] = {}
    for line in lines:
        try:
            told += _enrol(sitting, line, given)
        except Refusal as refusal:
            faults += (replace(fault, place=line.place) for fault in refusal.faults)
    raise_any(faults)
    return told


def _enrol(sitting: Sitting, line: RosterLine, given: dict[str, str]) -> list[str]:
    seat, side = _wanted_seat(sitting, line)
    details = Details(line.player, line.handle, line.email, line.time_zone)
    person = save_person(sitting.session, details)
    if seat and given.setdefault(seat, person.name) != person.name:
        text = (
            f"The seat of {seat_title(sitting, seat)} is given to {given[seat]} and {person.name}"
        )
        raise refuse(text, fix="Keep one, and leave the other's seat empty to make a reserve")
    dsu = sitting.base.dsus.get(seat)
    if seat and not (dsu and dsu.dormant):
        return take_seat(sitting, seat, person)
    if person.name in sitting.seats.values():
        return []
    add_reserve(sitting, person, side)
    why = f", as {seat} is dormant (K1.6)" if seat else ""
    return [f"{person.name} is a reserve{why}."]


def _wanted_seat(sitting: Sitting, line: RosterLine) -> tuple[str, str]:
    """The seat, empty for a reserve, and the side."""
    sides = sitting.setting.sides
    by_name = {fold(side.name): side.id for side in sides.values()}
    words = fold(f"{line.seat} {line.role}").split()
    side = ""
    if fold(line.side) not in ("", "any", "either", "both"):
        side = by_name.get(fold(line.side)) or pick(line.side, sides, "side")
    typed = " ".join(word for word in line.seat.split() if fold(word) not in (OAC, "reserve"))
    if not typed:
        if OAC in words and not side:
            raise refuse(f"{line.player} is an OAC of no side", fix="Fill in the Side column")
        return side if OAC in words else "", side
    by_name |= {fold(dsu.name): dsu.id for dsu in sitting.base.dsus.values()}
    by_name |= {fold(seat): seat for seat in (*sitting.base.dsus, *sides)}
    seat = by_name.get(fold(typed)) or find_seat(sitting, typed)
    seat_side = side_of_seat(sitting.base, seat)
    if side not in ("", seat_side):
        raise refuse(f"{seat} is not on the {sides[side].name} side", fix="Correct one of the two")
    return "" if "reserve" in words else seat, seat_side


def _from_day(sitting: Sitting, day: int | None) -> int:
    """The first day whose close a change of seat affects."""
    state = sitting.base
    today = state.ending.closed_day + 1 if state.ending else state.day
    if day is not None and not sitting.setting.first_day <= day <= today:
        fix = f"Name a day from {sitting.setting.first_day} to {today}"
        raise refuse(f"A seat cannot change hands on day {day}", "K12.5", fix=fix)
    return today if day is None else day


def vacate(sitting: LaidTable, row: Seat, left_day: int) -> str:
    row.left_day, row.left_at = left_day, sitting.now
    sitting.session.flush()
    if sitting.moment[1] in BATTLE_PHASES:
        # A hex battle that has lost its player is the computer's to finish.
        sitting.owe_chores()
    return f"{row.person.name} leaves the seat of {seat_title(sitting, row.seat)}."
