"""A hex game's papers and forms, drawn after the transaction has ended."""

from functools import partial

from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.words import pick
from forms.dice_file import write_dice_file
from gm_console.desk.campaign.reports import Paper
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.dice_proof import proofs_for
from gm_console.desk.hex.game import HexHistory, reading
from gm_console.desk.hex.orders import PLAYERS, acting_side
from gm_console.desk.hex.views import WATCHERS, board, turn_view
from gm_console.store.home import Home

FORM_ENDINGS = ("xlsx", "csv", "txt")


def setup_paper(home: Home, actor: Actor, audience: str = "") -> bytes:
    """The deployment as it stands, or as it stood when play began."""
    from reports.hexes.setup import setup_pdf

    with reading(home, actor, *WATCHERS) as game:
        last_set_up = max(turn.day for turn in game.scenario.turns if turn.special == "set-up")
        view = turn_view(game, min(last_set_up, game.state.day), game.audience(audience))
    return setup_pdf(view)


def turn_report(home: Home, actor: Actor, day: int, audience: str = "") -> bytes:
    from reports.hexes.turn import turn_pdf

    with reading(home, actor, *WATCHERS) as game:
        view = turn_view(game, day, game.audience(audience))
    now = board(home, actor, audience)
    return turn_pdf(view, day, now.deadline if day == now.view.day else "")


def turn_form(home: Home, actor: Actor, side: str, ending: str) -> bytes:
    from forms.hex_orders import blank

    with reading(home, actor, *PLAYERS) as game:
        view = game.view(acting_side(game, side))
    return blank.turn_form(view, pick(ending, FORM_ENDINGS, "kind of form"))


def report_files(home: Home, actor: Actor, day: int | None = None) -> list[Paper]:
    """The set-up, and every audience's report of one turn, or of the last and this one."""
    papers: list[Paper] = []
    with reading(home, actor, GM) as game:
        today, history = game.state.day, HexHistory(game)
        for audience, proof in proofs_for(game, history, (GM, PUBLIC, *game.sides)).items():
            # Only holding boxes, minefields and fog can make one set-up differ from another.
            if audience == PUBLIC or game.scenario.boxes or game.scenario.is_by_companies:
                set_up = partial(setup_paper, home, actor, audience)
                papers.append((f"{audience}/setup.pdf", set_up))
            for turn in [day] if day else range(max(1, today - 1), today + 1):
                draw = partial(turn_report, home, actor, turn, audience)
                papers.append((f"{audience}/turn-{turn:02}.pdf", draw))
            papers.append((f"{audience}/dice.json", partial(write_dice_file, proof)))
    return papers
