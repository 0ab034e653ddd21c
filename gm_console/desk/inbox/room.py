"""A mail that writes in the side's room, or asks for the room, the briefing or the rules."""

import re

from campaign.kernel.words import counted, listing, shortened
from forms.pictures import media_type
from forms.replies.posts import MailedPost
from gm_console.desk.campaign import post_mail, posts, send_post
from gm_console.desk.campaign.after_action import recent_battles
from gm_console.desk.campaign.game import writing
from gm_console.desk.core.actors import SEATED
from gm_console.desk.core.reply_keys import PLAY, ROOM
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.inbox.answer import Answer, Request
from gm_console.desk.views.briefing import briefing, rules_in_force
from reports.rule_book import rule_book

_ASKED = re.compile(r"(?:the )?(room|news|briefing|rules)(?: (\d{1,3}))?(?:,? please)?\W*", re.I)


def post(request: Request, mailed: MailedPost) -> Answer:
    """The receipt shows what was posted, and brings what the sender has not had yet."""
    home, actor = request.home, request.actor
    files = [UploadedFile(*file) for file in request.reply.files if media_type(file.content)]
    draft = send_post.Draft(mailed.text, files, mailed.title or "")
    if mailed.title is None:
        told = send_post.say_in_room(home, actor, draft)
    else:
        day, sector = next(iter(recent_battles(home, actor, own_only=True)), (None, ""))
        told = send_post.write_report(home, actor, draft, day, sector)
        told += f" It is filed under your battle at {sector}, on day {day}." if sector else ""
    lines = [told, "A post is talk: it gives no order and makes no return."]
    posted = send_post.without_private_links(home, mailed.text)
    lines += ["", "You wrote:", *(f"> {line}" for line in posted.strip().splitlines())]
    lines += (f"> (A picture: {file.name})" for file in files)
    others = [file.name for file in request.reply.files if not media_type(file.content)]
    lines += ["", f"Not posted, as only pictures are: {listing(others)}."] if others else []
    if mailed.left_out:
        first, *below = mailed.left_out
        more = f" and {counted(len(below), 'more line')}" if below else ""
        first = shortened(send_post.without_private_links(home, first))
        lines += ["", f"Not posted, as it looks like a signature or a quotation: “{first}”{more}."]
    with writing(home, actor, *SEATED) as game:
        unsent = post_mail.take_unsent(game, actor.person)
    lines += ["", "Since your last mail:"] if unsent else []
    return Answer(told, lines, attachments=post_mail.named(unsent), topic=ROOM)


def asked_for(request: Request) -> Answer | None:
    """None unless the mail says one of the words, and nothing else."""
    home, actor = request.home, request.actor
    if not (found := request.reply.says_only(_ASKED, actor.name)):
        return None
    what = found[1].casefold()
    gist = f"They asked for the {what}."
    if what == "briefing":
        return Answer(gist, [briefing(home, actor).as_text()])
    if what == "rules":
        return Answer(gist, [rule_book(rules_in_force(home, actor))])
    most = min(int(found[2] or 0) or posts.PAGE_LENGTH, post_mail.MOST_IN_A_MAIL)
    if what == "news":
        thread, unsent = posts.of_kind(home, actor, posts.NEWS, most=most), []
    else:
        thread = posts.room(home, actor, most=most)
        with writing(home, actor, *SEATED) as game:
            unsent = post_mail.take_unsent(game, actor.person)
    keys = dict.fromkeys([*unsent, *(each.key for each in reversed(thread.posts))])
    told = [f"The {what}, the oldest first:" if keys else "Nothing has been posted yet."]
    if thread.older and most < post_mail.MOST_IN_A_MAIL:
        more = min(5 * most, post_mail.MOST_IN_A_MAIL)
        told.insert(0, f"There are older posts. Reply “{what} {more}” for more of them.")
    topic = ROOM if what == "room" else PLAY
    return Answer(gist, told, attachments=post_mail.named(keys), topic=topic)
