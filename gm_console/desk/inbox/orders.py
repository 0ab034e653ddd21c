"""A mail with orders, an OAC's lines, or the answer to the order reader's question."""

from collections.abc import Iterator

from msgspec.structs import replace
from sqlalchemy import select

from campaign.kernel.refusal import Refusal, refuse
from campaign.kernel.words import listing
from forms.files.mail import as_mail
from forms.replies import oac_lines as lines
from forms.replies.words import THE_MAIL, Word
from gm_console.desk.campaign import oac
from gm_console.desk.campaign.game import OpenCampaign, reading
from gm_console.desk.campaign.orders import send_forms
from gm_console.desk.campaign.questions import confirm_reading
from gm_console.desk.campaign.receipts import Receipt
from gm_console.desk.campaign.stand_ins import hand_battle
from gm_console.desk.campaign.unread import Question, open_question
from gm_console.desk.core.actors import OAC, SEATED
from gm_console.desk.core.outbox import HELD, RECEIPT
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.inbox.answer import Answer, Request, refused, together
from gm_console.store.schema import Notice

_SAY_YES = "If that is what you mean, reply with the one word “yes”. If not, send the orders again."
_WHOLE_SIDE = ("", "all", "everyone", "side", "the side", "the whole side")


def take(request: Request) -> Answer:
    reply = request.reply
    given = lines.oac_lines(reply.lines, reply.own) if request.actor.role == OAC else []
    if not given:
        return _send(request, request.content)
    used = {at for line in given for at in line.at}
    rest = reply._replace(lines=["" if at in used else text for at, text in enumerate(reply.lines)])
    answers = []
    # The form comes first, so that it is parsed before the write lock is taken.
    if rest.substance(request.actor.name) or any(file.may_be_form for file in rest.files):
        content = as_mail(rest.subject, "\n".join(rest.lines), rest.files)
        answers.append(_send(request._replace(reply=rest), content))
    # Strikes are given out together, as one DSU may get what another gives up.
    groups = [[line for line in given if line.kind == lines.AIR]]
    groups += ([line] for line in sorted(given, key=_is_ready) if line.kind != lines.AIR)
    return together([*answers, *(_give(request, group) for group in groups if group)])


def answer_question(request: Request) -> Answer:
    home, actor = request.home, request.actor
    with reading(home, actor, *SEATED) as game:
        questions = dict(_questions(game)) if game.base.day == request.day else {}
        unseen = [dsu for dsu, question in questions.items() if not _was_put(game, question)]
    if not questions:
        raise refuse("No question about your orders is open", fix="Send the orders themselves")
    if request.word is Word.NO:
        text = f"The reading for {listing(questions)} does not count."
        return Answer(text, [text, "Please send the orders again, in other words."])
    if unseen:
        told = ["Your yes was sent before this question, so it does not count for it."]
        for dsu, question in questions.items():
            told += [f"{dsu}: {fault}" for fault in question.draft.questions]
            told.append(f"The best reading is: {question.orders}.")
        return Answer("A yes came before its question.", [*told, _SAY_YES], done=False)
    answers = []
    for dsu, (revision, _) in questions.items():
        # The orders were in when their own mail came, however long the question took to go out.
        in_time = replace(actor, received=revision.mailed_at or actor.received)
        answers.append(_told(confirm_reading(home, in_time, dsu, number=revision.number)))
    return together(answers)


def _send(request: Request, content: bytes) -> Answer:
    has_words = bool(request.reply.substance(request.actor.name) or request.reply.files)
    form = UploadedFile(THE_MAIL, content)
    try:
        receipt = send_forms(request.home, request.actor, [form], day=request.day, again=True)
    except Refusal as refusal:
        return refused(refusal, for_gm=has_words)
    answer = _told(receipt)
    if has_words and not (receipt.accepted or receipt.standing or answer.done):
        hint = ["", lines.HOW_TO] if request.actor.role == OAC else []
        return answer._replace(lines=[*answer.lines, *hint], for_gm=True)
    return answer


def _told(receipt: Receipt) -> Answer:
    parts, gist = [], []
    for dsu, entry in receipt.accepted.items():
        notes = [f"Notes: {entry.orders.notes}"] if entry.orders.notes else []
        head = f"The orders of {dsu} for day {receipt.day} are in. They were read as:"
        parts.append([head, str(entry.orders), *notes, *entry.warnings])
        gist.append(f"The orders of {dsu} are in.")
    for subject, faults in receipt.refused.items():
        told = [*map(str, faults)]
        if subject in receipt.asked and (best := receipt.best_reading(subject)):
            head = f"There is a question about the orders of {subject}."
            told += [f"The best reading is: {best}.", _SAY_YES]
        elif subject in receipt.held:
            head = f"The orders of {subject} came too late."
        elif subject in receipt.standing:
            head = f"The orders of {subject} were refused."
        else:
            head = "This was not taken."
        parts.append([head, *told, *filter(None, [receipt.standing.get(subject)])])
        gist.append(head if subject in receipt.standing else told[0])
    parts += [receipt.warnings] if receipt.warnings else []
    if not parts:
        parts = [["Nothing was changed: the form holds the orders that stand."]]
    text = "\n\n".join("\n".join(part) for part in parts)
    done = bool(receipt.accepted or receipt.held or not receipt.refused)
    return Answer(" ".join(gist) or parts[0][0], [text], done)


def _give(request: Request, group: list[lines.OacLine]) -> Answer:
    home, actor, day = request.home, request.actor, request.day
    kind, to, what, _ = group[0]
    try:
        if kind == lines.AIR:
            told = oac.assign_air(home, actor, {line.to: int(line.what) for line in group}, day)
        elif kind == lines.READY:
            oac.say_ready(home, actor, day)
            told = ["Your side is ready."]
        elif kind == lines.HAND:
            told = hand_battle(home, actor, "", what, to, day)
        elif kind != lines.DIRECTIVE:
            told = oac.attach(home, actor, {what: to}, day)
        elif not what:
            raise refuse("The directive is empty", fix="To withdraw one, write “none” as its text")
        else:
            text = "" if what.casefold().rstrip(".") == "none" else what
            to = actor.side if to.casefold() in _WHOLE_SIDE else to
            told = [oac.send_directive(home, actor, to, text), *filter(None, [text])]
    except Refusal as refusal:
        typed = " / ".join(dict.fromkeys(request.reply.lines[g.at[0]].strip() for g in group))
        answer = refused(refusal)
        return answer._replace(lines=[f"This was not taken: “{typed}”", *answer.lines[1:]])
    return Answer(told[0], told)


def _is_ready(line: lines.OacLine) -> bool:
    return line.kind == lines.READY


def _questions(game: OpenCampaign) -> Iterator[tuple[str, Question]]:
    """Those about the sender's own forms, and about their own DSU's unless the OAC sent that."""
    name = game.actor.name
    for dsu in game.view().dsus:
        if question := open_question(game, dsu):
            is_own = game.seats.get(dsu) == name and question.revision.role != OAC
            if is_own or question.revision.sender == name:
                yield dsu, question


def _was_put(game: OpenCampaign, question: Question) -> bool:
    """Whether a receipt has left since it arose. One that a restore holds left before that."""
    query = select(Notice.id).filter_by(seat_id=game.actor.tenure, kind=RECEIPT)
    query = query.where(Notice.game_id == game.row.id, Notice.at >= question.revision.at)
    query = query.where(Notice.body.contains(str(question.orders), autoescape=True))
    left = Notice.first_try.is_not(None) | (Notice.status == HELD)
    return game.session.scalar(query.where(left).limit(1)) is not None
