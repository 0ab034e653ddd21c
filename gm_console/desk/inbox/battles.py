"""A mail with a return, with files for a battle, or with the turn that has been played."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from campaign.battle import Battle
from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing
from campaign.view import View
from forms.files.mail import Attached
from forms.replies.words import THE_MAIL
from forms.results.reader import is_return, read_result_sheet
from gm_console.desk.campaign.battle_files import attach_files
from gm_console.desk.campaign.battle_players import FIGHTERS, playing_side
from gm_console.desk.campaign.game import reading
from gm_console.desk.campaign.history import History
from gm_console.desk.campaign.send_return import send_return_form
from gm_console.desk.campaign.turn_marks import mark_played
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.inbox.answer import Answer, Request


def take(request: Request) -> Answer | None:
    """None if the mail is about no battle."""
    home, actor, reply = request.home, request.actor, request.reply
    with reading(home, actor, *FIGHTERS) as game:
        answers_battle = request.key.is_of_battles if request.key else not game.orders_open
    sheets = [f for f in reply.files if f.may_be_form and is_return(f.content, f.name)]
    text = UploadedFile(THE_MAIL, reply.words.encode())
    # Notes to orders may speak of losses too.
    is_typed = is_return(text.content, text.name, needs_result=not answers_battle)
    has_files = answers_battle and any(not file.may_be_form for file in reply.files)
    if not (sheets or is_typed or has_files):
        return None
    battles, view = _battles(request)
    if not (battles and view):
        return None
    if len(sheets) > 1:
        names = listing(sheet.name for sheet in sheets)
        raise refuse(
            f"The mail holds several returns: {names}", fix="Send each in a mail of its own"
        )
    files = _named_apart(file for file in reply.files if file not in sheets)
    has_words = bool(reply.substance(actor.name))
    if not (sheets or is_typed):
        sector = _sector_named(battles, reply.words)
        told = attach_files(home, actor, view.day, sector, files)
        return Answer(told[0], told, for_gm=has_words)
    form = UploadedFile(*sheets[0]) if sheets else text
    sector = battles[0].sector
    if battles[1:]:
        sector = read_result_sheet(form.content, form.name, view).sector
    told = send_return_form(home, actor, view.day, sector, form, files)
    return Answer(f"The return for {sector} is in.", told, for_gm=bool(sheets) and has_words)


def mark_turn(request: Request) -> Answer | None:
    """None if the mail marks none."""
    turn = request.reply.turn_played(request.actor.name)
    if turn is None:
        return None
    battles, view = _battles(request)
    if not (battles and view):
        raise refuse("You play no battle now, so no turn was marked")
    sector = _sector_named(battles, request.reply.words)
    told = mark_played(request.home, request.actor, view.day, sector, turn)
    return Answer(told[0], told)


def _battles(request: Request) -> tuple[list[Battle], View | None]:
    """The sender's, on the day of the mail that they answer, or else on the latest day. Those that
    are open come before those that are settled."""
    with reading(request.home, request.actor, *FIGHTERS) as game:
        history, key = History(game), request.key
        days = [*([key.day] if key and key.is_of_battles else []), request.day, request.day - 1]
        for day in (day for day in days if day in history.days):
            own = [b for b in history.state_on(day).battles.values() if playing_side(game, b)]
            if own := [battle for battle in own if not battle.settled] or own:
                return own, history.view_on(day, playing_side(game, own[0]))
    return [], None


def _sector_named(battles: list[Battle], words: str) -> str:
    sectors = [battle.sector for battle in battles]
    named = [s for s in sectors if re.search(rf"\b{s}\b", words, re.IGNORECASE)] or sectors
    if len(named) > 1:
        fix = f"Send it again, and name {listing(sectors, 'or')} in the mail"
        raise refuse("It is not clear which battle this is for", fix=fix)
    return named[0]


def _named_apart(files: Iterable[Attached]) -> list[UploadedFile]:
    """A phone calls every picture image.png."""
    found: dict[str, bytes] = {}
    for number, (name, content) in enumerate(files, 1):
        path = PurePosixPath(name.replace("\\", "/"))
        name = path.name or "file"
        found[f"{path.stem}-{number}{path.suffix}" if name in found else name] = content
    return [UploadedFile(*file) for file in found.items()]
