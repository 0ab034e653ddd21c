"""Making one mail of a person's notices: its words in a transaction, and its files after it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal
from campaign.kernel.words import listing
from campaign.phases import BATTLE_PHASES, ORDERS
from forms.replies import oac_lines
from gm_console.clock.message import Mail
from gm_console.clock.queue import is_current
from gm_console.desk.campaign import battle_files, kits, post_mail, reports
from gm_console.desk.campaign.post_mail import POST
from gm_console.desk.core import reply_keys
from gm_console.desk.core.actors import OAC, RESERVE, Actor
from gm_console.desk.core.links import SEAT, public_url, token_for, url
from gm_console.desk.core.mailbox import has_mailbox, use_mailbox
from gm_console.desk.core.open_game import HEX_GAME, OpenGame
from gm_console.desk.core.outbox import (
    CALL,
    FORM,
    KIT,
    RECEIPT,
    ROOM,
    SCENARIO_FILES,
    SET_UP,
    TURN,
    URGENT,
    turns_among,
)
from gm_console.desk.hex import reports as hex_reports
from gm_console.desk.sector_battles import turn_mail
from gm_console.store.errors import Trouble
from gm_console.store.home import PUBLIC_ADDRESS, Home, fact
from gm_console.store.schema import Notice, Person, Seat

# Encoded, this stays under the 20 MB that the strictest of the usual providers takes.
MOST_ATTACHED_BYTES = 14 * 2**20
_REPORT, _RESULT_SHEET = "report", "sheet"
_FORM_ENDINGS = ("xlsx", "txt")
_BY_PHASE = {
    ORDERS: "Reply with your orders, typed above the quotation or filled into the attached form."
} | dict.fromkeys(
    BATTLE_PHASES,
    "If you play a battle, reply with your return, typed or on the result sheet. "
    "You may attach your end screen or saved game.",
)
_TO_A_TURN = "When it is your go, reply with your orders, typed or filled into the attached form."
_TO_A_FIGHT = f"{_TO_A_TURN} If you cannot go on, reply “leave it to the computer”."
_TO_AN_OFFER = "To answer an offer, reply with the one word “yes” or “no”."
_TO_THE_ROOM = "Your reply is posted in the room, with its pictures. Your side and the GM read it."
_ABOUT_THE_ROOM = (
    "To write in your side's room, which the GM can read too, open a line with “Room” and a colon. "
    "Reply “room”, “briefing” or “rules” to be sent that."
)
_TO_ANY = (
    "Reply “status” to hear where things stand. "
    "The key in this mail's subject is yours alone, so do not forward it."
)


class Attachment(NamedTuple):
    """What to draw, for which side, of which day."""

    what: str
    subject: str
    side: str
    day: int


def address_of(game: OpenGame, notice: Notice) -> str:
    """Where a notice goes as things stand now. Empty if its reader has left."""
    if notice.seat_id:
        seat = game.session.get_one(Seat, notice.seat_id)
        return seat.person.email if seat.left_day is None else ""
    if notice.person_id:
        return game.session.get_one(Person, notice.person_id).email
    return game.options.gm_email


def post_text(game: OpenGame, notice: Notice) -> str:
    base = fact(game.session, PUBLIC_ADDRESS)
    link = base and public_url(base, game.row.slug)
    news = post_mail.for_a_chat(game, notice)
    return "\n".join(filter(None, (notice.subject, notice.body, *news, link)))


def compose(game: OpenGame, notices: Sequence[Notice]) -> tuple[Mail, list[Attachment]]:
    """The newest call to act gives the mail its subject. The rest follow, the newest first, and
    the room comes last."""
    newest_first = sorted(notices, key=lambda notice: (notice.kind == ROOM, -notice.id))
    lead = _lead(newest_first)
    letters = {notice: post_mail.letter(game, notice) for notice in notices}
    bodies = {n: "\n\n".join(filter(None, (n.body, letters[n][0]))) for n in notices}
    parts, said = [bodies[lead]], {bodies[lead]}
    for notice in newest_first:
        if bodies[notice] not in said:
            said.add(bodies[notice])
            title = notice.subject.removeprefix(f"{game.row.name}: ")
            is_old = notice.day is not None and (notice.day, notice.phase) != (lead.day, lead.phase)
            parts.append(f"{'Earlier' if is_old else 'Also'}: {title}\n{bodies[notice]}")
    if key := _reply_key(game, lead, newest_first[0]):
        parts.append(_how_to_reply(game, lead))
        parts.append(_ABOUT_THE_ROOM * _may_mention_room(game, lead))
    if base := fact(game.session, PUBLIC_ADDRESS):
        links = dict.fromkeys(url(base, _link_token(game, notice)) for notice in newest_first)
        parts.append("\n".join(["Your private link (do not pass it on):", *links]))
    mail = Mail(
        address_of(game, lead),
        lead.subject,
        "\n\n".join(filter(None, parts)),
        lead.token,
        lead.first_try or game.now,
        reply_key=key,
        thread=lead.thread.split(),
    )
    wanted = [each for notice in newest_first for each in _attachments(game, notice)]
    wanted += (Attachment(POST, key, n.side, 0) for n in newest_first for key in letters[n][1])
    return mail, list(dict.fromkeys(wanted))


def with_files(mail: Mail, drawn: Sequence[dict[str, bytes]]) -> Mail:
    """Whatever would make the mail too large is left out, and named."""
    files, left_out, room = {}, [], MOST_ATTACHED_BYTES
    for name, content in {name: c for each in drawn for name, c in each.items()}.items():
        if len(content) <= room:
            files[name] = content
            room -= len(content)
        else:
            left_out.append(name)
    lines = [f"Attached: {listing(files)}."] if files else []
    if left_out:
        lines.append(f"Too large for a mail, so please ask the GM for it: {listing(left_out)}.")
    return mail._replace(body="\n\n".join([mail.body, *lines]), files=files)


def draw(home: Home, slug: str, game_kind: str, wanted: Attachment) -> dict[str, bytes]:
    """By their names. Each is drawn with no more than its side may know."""
    what, subject, side, day = wanted
    reader, is_hex = Actor(OAC, slug, side=side), game_kind == HEX_GAME
    try:
        if what == POST:
            return post_mail.pictures_of(home, reader, subject)
        if what == _REPORT:
            report = hex_reports.turn_report if is_hex else reports.day_report
            return {f"day-{day}-report.pdf": report(home, reader, day)}
        if what == FORM:
            form = hex_reports.turn_form if is_hex else reports.order_form
            name = reports.file_name("day", day, "orders", subject)
            return {f"{name}.{end}": form(home, reader, subject, end) for end in _FORM_ENDINGS}
        if what in (TURN, SET_UP):
            return turn_mail.papers(home, reader, what, subject, _FORM_ENDINGS)
        if what == KIT:
            kit = kits.kit(home, reader, subject, day=day)
            return {f"{kit.name}.zip": kit.zipped()}
        if what == _RESULT_SHEET:
            sheet = reports.result_sheet(home, Actor(GM, slug), subject, side)
            return {f"{reports.file_name('day', day, 'result', subject)}.xlsx": sheet}
        assert what == SCENARIO_FILES
        return dict(battle_files.scenario_of(home, Actor(GM, slug), subject))
    except Refusal as refusal:
        if isinstance(refusal, Trouble):
            raise
        # The step has been undone, or the game has gone on.
        return {}


def _lead(newest_first: Sequence[Notice]) -> Notice:
    """Of the calls of one step, a battle's turn leads, so that the mail carries its key."""
    calls = [notice for notice in newest_first if notice.kind in (CALL, URGENT)] or newest_first[:1]
    of_step = (n for n in calls if (n.day, n.phase) == (calls[0].day, calls[0].phase))
    return next((n for n in of_step if turns_among(n.attachments.splitlines())), calls[0])


def _reply_key(game: OpenGame, lead: Notice, newest: Notice) -> str:
    """It is stored, so that each try has the same Message-ID. The GM's own mail has none."""
    if has_mailbox(game) and (lead.seat_id or lead.person_id) and not lead.reply_key:
        use_mailbox(game)
        topic = reply_keys.ROOM if lead.kind == ROOM else reply_keys.PLAY
        moment = (newest.day, newest.phase) if newest.day else None
        reader = lead.seat_id, lead.person_id
        attached = lead.attachments.splitlines() if is_current(lead, game.moment) else []
        key = turn_mail.turn_key(game, attached, *reader)
        lead.reply_key = key or reply_keys.reply_key(game, *reader, topic, moment=moment)
    return lead.reply_key


def _how_to_reply(game: OpenGame, lead: Notice) -> str:
    """No example stands here, as a mail program may quote it without a mark."""
    topics = [key.topic for key in reply_keys.keys_in(lead.reply_key)]
    if reply_keys.ROOM in topics:
        return f"{_TO_THE_ROOM} {_TO_ANY}"
    if lead.kind == RECEIPT:
        return ""
    if reply_keys.FIGHT in topics:
        return f"{_TO_A_FIGHT} {_TO_ANY}"
    seat = game.session.get_one(Seat, lead.seat_id) if lead.seat_id else None
    if not lead.side:
        return _TO_AN_OFFER
    how = _TO_A_TURN if game.row.kind == HEX_GAME else _BY_PHASE.get(game.moment[1], "")
    is_oac = seat and seat.seat == seat.side and how == _BY_PHASE[ORDERS]
    return " ".join(filter(None, (how, oac_lines.HOW_TO if is_oac else "", _TO_ANY)))


def _may_mention_room(game: OpenGame, lead: Notice) -> bool:
    return game.row.kind != HEX_GAME and bool(lead.seat_id) and lead.kind not in (RECEIPT, ROOM)


def _attachments(game: OpenGame, notice: Notice) -> Iterator[Attachment]:
    if notice.report_day:
        yield Attachment(_REPORT, "", notice.side, notice.report_day)
    if notice.attachments and notice.day and is_current(notice, game.moment):
        for line in notice.attachments.splitlines():
            what, _, subject = line.partition(" ")
            if what != POST:
                yield Attachment(what, subject, notice.side, notice.day)
            if what == KIT and has_mailbox(game):
                yield Attachment(_RESULT_SHEET, subject, notice.side, notice.day)


def _link_token(game: OpenGame, notice: Notice) -> str:
    session, game_id = game.session, game.row.id
    if notice.seat_id:
        return token_for(session, SEAT, game_id, seat_id=notice.seat_id)
    if notice.person_id:
        return token_for(session, RESERVE, game_id, person_id=notice.person_id)
    return token_for(session, GM, game_id)
