"""A mail to a hex game: a turn's form, or the question where it stands."""

from forms.replies.words import THE_MAIL
from gm_console.desk.core.actors import OAC
from gm_console.desk.core.deadlines import deadlines_of, local_time
from gm_console.desk.core.outbox import FORM
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.hex.game import reading
from gm_console.desk.hex.orders import send_turn
from gm_console.desk.inbox.answer import Answer, Request


def play(request: Request) -> Answer:
    told = play_orders(request)
    return Answer("Their orders were played.", [*told, "", *where_it_stands(request).lines])


def play_orders(request: Request) -> list[str]:
    """Plays the mail's orders, and tells what their sender may know of the outcome."""
    form = UploadedFile(THE_MAIL, request.content)
    played = send_turn(request.home, request.actor, form, day=request.day)
    told = ["Your orders were read as:", *played.orders]
    told += (f"Konrad did not act on “{words}”. The GM is shown it." for words in played.unread)
    told += ["", "What followed:", *map(str, played.events)] if played.events else []
    return told


def where_it_stands(request: Request) -> Answer:
    actor = request.actor
    with reading(request.home, actor, OAC) as game:
        state, side = game.state, game.awaited
        if state.verdict or not side:
            told = [f"The game is over: {state.verdict.level}."] if state.verdict else []
        else:
            turn = game.scenario.turns[state.day - 1]
            told = [f"{turn.name}: the {game.sides[side]} side is awaited."]
        if deadline := deadlines_of(game).get(""):
            zone = actor.time_zone or game.options.time_zone
            told.append(f"It is due {local_time(deadline.due_at, zone)}.")
    form = [f"{FORM} {side}"] if side == actor.side else []
    return Answer("They asked where things stand.", told, attachments=form, report_day=state.day)
