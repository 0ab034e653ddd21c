"""Seating, replacing and dismissing players (K12.5)."""

from collections.abc import Sequence

from msgspec.structs import replace
from sqlalchemy import delete, select

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import fold, pick
from campaign.phases import BATTLE_PHASES, MUSTER, OVER
from campaign.seats import check_seat, side_of_seat
from campaign.units import ELIMINATED
from forms.roster import Roster, RosterLine
from gm_console.desk.campaign.future_orders import lapse_orders, revive_orders
from gm_console.desk.campaign.game import OpenCampaign, writing
from gm_console.desk.campaign.ledger import settle_ledger
from gm_console.desk.campaign.notifications import tell_no_stand_in
from gm_console.desk.campaign.returns import ask_replacements, has_played
from gm_console.desk.campaign.side_effects import asking_first
from gm_console.desk.core.actors import OAC, RESERVE, Actor
from gm_console.desk.core.aliases import check_one_side
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.links import SEAT, has_reserve_link, token_for
from gm_console.desk.core.log_entries import SEATS, note
from gm_console.desk.core.open_game import CAMPAIGN, LoadedGame, OpenGame
from gm_console.desk.core.outbox import CALL, FORM, mail_seats, tell_seats
from gm_console.desk.core.people import Details, details_of, find_person, save_person
from gm_console.desk.core.submissions import APPROVAL, RESULT, STAND_IN, counting, newest_of_kind
from gm_console.store.home import Home
from gm_console.store.schema import Link, Offer, Person, Reserve, Seat
from reports.paper.unprintable import print_warnings


def seat(
    home: Home, actor: Actor, seat: str, details: Details, day: int | None = None
) -> list[str]:
    """Seats or replaces a player; with `day`, as from that earlier day. Says what changed."""
    with writing(home, actor, GM) as game, asking_first(game, "Seat the player") as told:
        person = save_person(game, details)
        told += take_seat(game, find_seat(game, seat), person, day)
        return told


def unseat(home: Home, actor: Actor, seat_or_player: str, day: int | None = None) -> list[str]:
    """Empties a seat, or all of a player's. With `day`, that is the first day not played."""
    with writing(home, actor, GM) as game, asking_first(game, "Empty the seat") as told:
        holders, wanted = game.holders, fold(seat_or_player)
        rows = [row for row in holders.values() if wanted == fold(row.seat)]
        rows = rows or [row for row in holders.values() if wanted == fold(row.person.name)]
        if not rows:
            seat = find_seat(game, seat_or_player)
            raise refuse(f"Nobody holds the seat of {seat_title(game, seat)}")
        told += [vacate(game, row, _from_day(game, day)) for row in rows]
        told += (line for row in rows for line in lapse_orders(game, row.seat))
        told += take_back_battles(game, rows[0].person.name)
        settle_ledger(game, game.base.day)
        return told + ask_replacements(game, *(row.person.name for row in rows))


def load_roster(home: Home, actor: Actor, roster: Roster) -> list[str]:
    with writing(home, actor, GM) as game, asking_first(game, "Take the roster in") as told:
        told += [*seat_roster(game, roster.lines), *roster.warnings]
        return told


def drop_reserve(home: Home, actor: Actor, name: str) -> list[str]:
    """Takes a reserve off the list, with their offers and their link."""
    with writing(home, actor, GM) as game:
        if not (person := find_person(game, name)):
            raise refuse(f"{name} is not a reserve")
        confirm(
            actor,
            "Remove the reserve",
            [f"{person.name} is taken off the list, and loses their link."],
        )
        theirs = {"game_id": game.row.id, "person_id": person.id}
        for rows in (Reserve, Offer, Link):
            game.session.execute(delete(rows).filter_by(**theirs))
        # Anyone may sign up under the name once it is free.
        if person.name in newest_of_kind(game.session, game.row.id, APPROVAL):
            game.revise(APPROVAL, person.name, "")
        return [note(game, SEATS, f"{person.name} is no longer a reserve.")]


def dismiss(home: Home, actor: Actor, dsu: str, dismissed: bool = True) -> str:
    """Dismisses a commander with effect from the close of the day, or takes that back."""
    with writing(home, actor, GM, OAC) as game:
        dsu = pick(dsu, game.view().dsus, "DSU")
        actor.need_side(game.base.dsus[dsu].side)
        if not (row := game.holders.get(dsu)):
            raise refuse(f"{dsu} has no commander", "K12.5")
        row.dismissed = dismissed
        if dismissed:
            text = f"You are relieved of your command when day {game.base.day} closes (K12.5)."
            tell_seats(game, [row], "a change of command", text)
            leaves = f"{row.person.name} leaves {dsu} when day {game.base.day} closes (K12.5)."
            confirm(actor, "Dismiss the commander", [leaves, f"{row.person.name} is told at once."])
            return note(game, SEATS, leaves, dsu)
        return note(game, SEATS, f"{row.person.name} stays in command of {dsu}.", dsu)


def carry_out_dismissals(game: OpenCampaign, closed_day: int) -> list[str]:
    leaving = [row for row in game.holders.values() if row.dismissed]
    told = [vacate(game, row, closed_day + 1) for row in leaving]
    return told + [line for row in leaving for line in lapse_orders(game, row.seat, closed_day + 1)]


def restore_dismissed(game: OpenCampaign) -> list[str]:
    """After an undo: a dismissal takes effect at a close, and that close may be undone."""
    told = []
    for row in {row.seat: row for row in game.seat_rows}.values():
        elsewhere = any(
            r.person_id == row.person_id and r.side != row.side for r in game.holders.values()
        )
        if row.dismissed and row.left_day == game.base.day + 1 and not (elsewhere or game.is_over):
            row.left_day = row.left_at = None
            revive_orders(game, row.seat)
            text = f"{row.person.name} commands {row.seat} again, until the day closes."
            told.append(note(game, SEATS, text, row.seat))
    return told


def find_seat(game: OpenCampaign, typed: str) -> str:
    return pick(typed, (*game.base.dsus, *game.setting.sides), "DSU or side")


def seat_title(game: LoadedGame, seat: str) -> str:
    side = game.sides.get(seat)
    return f"the {side} {'OAC' if game.kind == CAMPAIGN else 'player'}" if side else seat


def take_seat(game: OpenCampaign, seat: str, person: Person, day: int | None = None) -> list[str]:
    state, title = game.base, seat_title(game, seat)
    holder = game.holders.get(seat)
    if holder and holder.person_id == person.id and day is None:
        return [f"{person.name} already holds the seat of {title}; the details are up to date."]
    if day is None and state.phase == OVER:
        raise refuse("The campaign is over", fix="To correct who played, name the first day")
    if day is None and seat in state.dsus and state.dsus[seat].sector == ELIMINATED:
        raise refuse(f"{seat} has been eliminated", "K1.4", fix="Name another DSU")
    for players in (game.seats, game.playing):
        check_seat(game.setting, state, players, seat, person.name)
    first_day, side = _from_day(game, day), side_of_seat(state, seat)
    told = [vacate(game, holder, first_day)] if holder else []
    if holder and holder.person_id != person.id:
        told += [*lapse_orders(game, seat), *take_back_battles(game, holder.person.name)]
    for row in game.seat_rows:
        if row.seat == seat and row.left_day is not None:
            row.left_day = min(row.left_day, first_day)
    if any(row.person_id == person.id and row.side != side for row in game.seat_rows):
        told.append(f"Note: {person.name} has played on the other side, and knows its secrets.")
    if game.actor.role == GM and has_reserve_link(game.session, person):
        told.append(
            f"Note: the link that {person.name} has as a reserve leads to this seat. If a stranger "
            "may have signed up under that name, revoke the seat's link."
        )
    late = state.phase in BATTLE_PHASES and first_day == state.day
    occupy(game, seat, side, person, first_day, title).joined_late = late
    if state.phase == OVER:
        settle_ledger(game, state.day)
    warnings = [*print_warnings([person.name, person.handle]), *ask_replacements(game, person.name)]
    return [*told, f"{person.name} takes the seat of {title}.", *warnings]


def occupy(
    game: OpenGame, seat: str, side: str, person: Person, first_day: int, title: str
) -> Seat:
    """Puts a person in an empty seat, with a link of their own."""
    check_one_side(game, person.name, side)
    session, game_id = game.session, game.row.id
    row = Seat(
        game_id=game_id,
        seat=seat,
        side=side,
        person=person,
        first_day=first_day,
        seated_at=game.now,
    )
    session.add(row)
    session.execute(delete(Reserve).filter_by(game_id=game_id, person_id=person.id))
    token_for(session, SEAT, game_id, seat_id=row.id)
    game.seats_changed()
    note(game, SEATS, f"{person.name} takes the seat of {title}{_since(game, first_day)}.", seat)
    send_invitation(game, row, title)
    return row


def send_invitation(game: OpenGame, row: Seat, title: str) -> None:
    (day, phase), text = game.moment, f"You now hold the seat of {title}."
    if phase == MUSTER:
        text += " When play begins, you get a mail with your side's report and your order form."
    if game.row.kind == CAMPAIGN:
        text += " Your side has a room to talk in, which the GM can read too."
    mail_seats(
        *(game, [row], "you have a seat", text),
        report_day=day if phase != MUSTER and game.row.kind == CAMPAIGN else None,
        kind=CALL,
        attachments=[f"{FORM} {row.seat}"] if row.first_day <= day else [],
    )


def add_reserve(game: OpenCampaign, person: Person, side: str) -> None:
    query = select(Reserve).filter_by(game_id=game.row.id, person_id=person.id)
    reserve = game.session.scalar(query) or Reserve(game_id=game.row.id, person=person, at=game.now)
    reserve.side = side
    game.session.add(reserve)
    token_for(game.session, RESERVE, game.row.id, person_id=person.id)


def seat_roster(game: OpenCampaign, lines: Sequence[RosterLine]) -> list[str]:
    """Seats everyone who has a seat and makes the rest reserves; one fault refuses it all."""
    told: list[str] = []
    faults: list[Fault] = []
    given: dict[str, str] = {}
    for line in lines:
        try:
            told += _new_address(game, line) + _enrol(game, line, given)
        except Refusal as refusal:
            faults += (replace(f, place=f.place or line.at("seat")) for f in refusal.faults)
    raise_any(faults)
    return told


def _new_address(game: OpenCampaign, line: RosterLine) -> list[str]:
    known = find_person(game, line.player)
    if not (known and known.email and line.email) or fold(known.email) == fold(line.email):
        return []
    change = f"the address of {known.name} changes from {known.email} to {line.email}"
    return [f"Note: {change}. If that is another person, tell their names apart."]


def _enrol(game: OpenCampaign, line: RosterLine, given: dict[str, str]) -> list[str]:
    seat, side = _wanted_seat(game, line)
    person = save_person(game, details_of(line))
    if seat and given.setdefault(seat, person.name) != person.name:
        text = f"The seat of {seat_title(game, seat)} is given to {given[seat]} and {person.name}"
        raise refuse(text, fix="Keep one, and leave the other's seat empty to make a reserve")
    dsu = game.base.dsus.get(seat)
    if seat and not (dsu and dsu.dormant):
        return take_seat(game, seat, person)
    if person.name in game.seats.values():
        return []
    add_reserve(game, person, side)
    why = f", as {seat} is dormant (K1.6)" if seat else ""
    return [f"{person.name} is a reserve{why}.", *print_warnings([person.name, person.handle])]


def _wanted_seat(game: OpenCampaign, line: RosterLine) -> tuple[str, str]:
    """The seat, empty for a reserve, and the side."""
    sides = game.setting.sides
    by_name = {fold(side.name): side.id for side in sides.values()}
    side = ""
    if fold(line.side) not in ("", "any", "either", "both"):
        side = by_name.get(fold(line.side)) or pick(line.side, sides, "side", line.at("side"))
    by_name |= {fold(dsu.name): dsu.id for dsu in game.base.dsus.values()}
    by_name |= {fold(seat): seat for seat in (*game.base.dsus, *sides)}
    typed, words = line.seat, fold(line.role).split()
    # A division may have “Reserve” in its own name.
    if fold(typed) not in by_name:
        words += fold(typed).split()
        typed = " ".join(word for word in typed.split() if fold(word) not in (OAC, "reserve"))
    if not typed:
        if OAC in words and not side:
            raise refuse(f"{line.player} is an OAC of no side", fix="Fill in the Side column")
        return side if OAC in words else "", side
    seat = by_name.get(fold(typed)) or find_seat(game, typed)
    seat_side = side_of_seat(game.base, seat)
    if side not in ("", seat_side):
        raise refuse(f"{seat} is not on the {sides[side].name} side", fix="Correct one of the two")
    return "" if "reserve" in words else seat, seat_side


def _from_day(game: OpenCampaign, day: int | None) -> int:
    """The first day whose close a change of seat affects."""
    state = game.base
    today = state.ending.closed_day + 1 if state.ending else state.day
    if day is not None and not game.setting.first_day <= day <= today:
        fix = f"Name a day from {game.setting.first_day} to {today}"
        raise refuse(f"A seat cannot change hands on day {day}", "K12.5", fix=fix)
    return today if day is None else day


def vacate(game: LoadedGame, row: Seat, left_day: int) -> str:
    row.left_day, row.left_at = left_day, game.now
    game.session.flush()
    if game.moment[1] in BATTLE_PHASES:
        # A hex battle that has lost its player is the computer's to finish.
        game.mark_computer_work()
    leaves = f"{row.person.name} leaves the seat of {seat_title(game, row.seat)}"
    note(game, SEATS, f"{leaves}{_since(game, left_day)}.", row.seat)
    return f"{leaves}."


def take_back_battles(game: OpenCampaign, name: str) -> list[str]:
    """Whoever has left their last seat has no link, and must be sent no more of a side's papers."""
    if name in game.seats.values():
        return []
    told = []
    # After an undo a battle may be gone, and would come back with its stand-in.
    for subject, named in counting(game.today, STAND_IN).items():
        sector, _, dsu = subject.partition(" ")
        if named.read(str) != name or _is_played(game, sector, dsu):
            continue
        game.revise(STAND_IN, subject, "")
        told.append(note(game, SEATS, f"{name} no longer stands in for {dsu} at {sector}.", sector))
        if sector in game.state.battles:
            tell_no_stand_in(game, sector, dsu)
    return told


def _is_played(game: OpenCampaign, sector: str, dsu: str) -> bool:
    if battle := game.state.battles.get(sector):
        return has_played(game, battle, dsu)
    return sector in counting(game.today, RESULT)


def _since(game: OpenGame, day: int) -> str:
    return f", as from day {day}" if day < game.moment[0] else ""
