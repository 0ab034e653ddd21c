"""The GM's page of mail that has come in."""

from flask import render_template

from campaign.kernel.events import GM
from gm_console.clock.inbox import read_mailboxes
from gm_console.desk.inbox import waiting
from gm_console.web import fields
from gm_console.web.routing import action, actor, desk, page


@page("/inbox", GM)
def inbox() -> str:
    return render_template("inbox.html", inbox=waiting.inbox(*desk()))


@action("/inbox/read", GM, back=inbox, sees=())
def read_mailbox() -> list[str]:
    home, _ = desk()
    if not waiting.inbox(*desk()).has_mailbox:
        return ["No mailbox is set, so none was read."]
    # The page itself says why a mailbox cannot be read.
    return [] if read_mailboxes(home, actor().game, at_once=True) else ["The mailbox is read."]


@action("/inbox/take", GM, back=inbox, sees=())
def take_mail() -> list[str]:
    return waiting.take_waiting(*desk(), fields.needed("mail"))


@action("/inbox/dismiss", GM, back=inbox, sees=())
def dismiss_mail() -> list[str]:
    return waiting.dismiss(*desk(), fields.needed("mail"))
