"""Acting on a mail that counts. Callers make what it does, its record and its receipt one
transaction."""

from sqlalchemy import select
from sqlalchemy.orm import undefer

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, Refusal, refuse
from forms.limits import MEGABYTE
from forms.replies.words import Word, read_reply
from gm_console.desk.core.actors import Actor, Missing
from gm_console.desk.core.links import has_reserve_link
from gm_console.desk.core.mailbox import DISMISSED, NOT_TAKEN_YET, REFUSED, TAKEN, TO_READ
from gm_console.desk.core.open_game import OpenGame, open_game
from gm_console.desk.core.reply_keys import IS_IT_YOURS, keys_in
from gm_console.desk.inbox import dispatch
from gm_console.desk.inbox.answer import Answer, Request, refused
from gm_console.desk.inbox.receipts import send_receipt
from gm_console.desk.inbox.senders import actor_of
from gm_console.store.home import Home
from gm_console.store.schema import IncomingMail, Person

# Room for a battle's file of 20 MB, as mail encodes it.
MOST_MAIL_BYTES = 30 * MEGABYTE
TOO_LARGE = Fault(
    f"Your mail is larger than the limit of {MOST_MAIL_BYTES // MEGABYTE} MB, and was not read",
    fix="Send it again with smaller files",
)
NO_LONGER_WAITS = Fault("That mail no longer waits")


def take(home: Home, slug: str, mail: IncomingMail) -> Answer:
    """`mail` is new, or a waiting one that was read with its content."""
    answer = _answer(home, slug, mail)
    if answer.for_gm:
        answer = answer._replace(lines=[*answer.lines, "", "The GM is shown your words."])
    with open_game(home, Actor(GM, slug), GM, write=True) as game:
        if not send_receipt(game, mail, answer):
            gist = f"{answer.gist} They have had so many receipts today that it got none."
            answer = answer._replace(gist=gist, for_gm=True)
        _record(game, mail, answer)
    return answer


def stored_mail(game: OpenGame, **which: object) -> IncomingMail | None:
    query = select(IncomingMail).filter_by(game_id=game.row.id, **which)
    return game.session.scalar(query.options(undefer(IncomingMail.content)))


def _answer(home: Home, slug: str, mail: IncomingMail) -> Answer:
    with open_game(home, Actor(GM, slug), GM) as game:
        person = game.session.get_one(Person, mail.person_id)
        actor = actor_of(game, person, mail.received_at)
        if not (actor.seat or has_reserve_link(game.session, person)):
            raise refuse(f"{person.name} has left the game since that mail came")
        asked = stored_mail(game, digest=mail.about) if mail.about else None
    if not mail.content:
        return refused(Refusal(TOO_LARGE))
    try:
        reply = read_reply(mail.content)
    except Refusal as refusal:
        return refused(refusal, for_gm=True)
    key, word = next(iter(keys_in(mail.reply_key)), None), reply.bare_word(actor.name)
    is_asked = key is not None and key.topic == IS_IT_YOURS
    if is_asked and asked and word in (Word.YES, Word.NO):
        return _answer_for(home, slug, asked, mail.day, is_theirs=word is Word.YES)
    answer = dispatch.answer(Request(home, actor, mail.day, key, mail.content, reply, word))
    if asked and asked.status in NOT_TAKEN_YET and not answer.done:
        waits = "Your earlier mail still waits. Reply to the question about it with “yes” alone."
        return answer._replace(lines=[*answer.lines, "", waits])
    return answer


def _answer_for(home: Home, slug: str, asked: IncomingMail, day: int, is_theirs: bool) -> Answer:
    """A player has said whether a mail with no live key was theirs."""
    if asked.status not in NOT_TAKEN_YET or not asked.content:
        return refused(refuse("That mail no longer waits for a yes", fix=asked.outcome.rstrip(".")))
    asked.day = day
    answer = _answer(home, slug, asked) if is_theirs else None
    with open_game(home, Actor(GM, slug), GM, write=True) as game:
        row = _record(game, asked, answer or Answer("They said no to it.", []))
        row.status = row.status if answer else DISMISSED
    if answer:
        return answer._replace(gist="They said yes to their earlier mail.", for_gm=False)
    return Answer("They said no to an earlier mail.", ["That mail does not count."], for_gm=True)


def _record(game: OpenGame, mail: IncomingMail, answer: Answer) -> IncomingMail:
    row = game.session.get(IncomingMail, mail.id) if mail.id else mail
    if row is None or (mail.id and (row.status not in NOT_TAKEN_YET or row.digest != mail.digest)):
        raise Missing(NO_LONGER_WAITS)
    row.status = TO_READ if answer.for_gm else TAKEN if answer.done else REFUSED
    # The mailbox keeps the original, and so does whatever took a form or a file from it.
    row.outcome, row.day, row.content = answer.gist, mail.day, b""
    game.session.add(row)
    return row
