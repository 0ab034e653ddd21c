"""The GM's rulings: amending, and ending the campaign."""

from collections.abc import Sequence

from campaign import amendments
from campaign.amendments import Change
from campaign.day import Step
from campaign.kernel.events import GM, PUBLIC, Event
from gm_console.desk.campaign.advance import StepResult
from gm_console.desk.campaign.game import OpenCampaign, writing
from gm_console.desk.campaign.history import AMEND, END, Command, add_step
from gm_console.desk.campaign.ledger import settle_ledger
from gm_console.desk.campaign.notifications import announce_ruling
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.deadlines import restart_deadlines
from gm_console.desk.core.rewind import reason
from gm_console.store.home import Home


def amend(
    home: Home, actor: Actor, changes: Sequence[Change], why: str, expect: int | None = None
) -> StepResult:
    why = reason(why)
    with writing(home, actor, GM) as game:
        game.expect_step(expect)
        step = amendments.amend(game.setting, game.base, changes, why)
        typed = tuple(map(str, changes))
        add_step(game, AMEND, step, ", ".join(typed), why=why, command=Command(changes=typed))
        return after_ruling(game, step)


def end(
    home: Home, actor: Actor, winner: str | None, why: str, expect: int | None = None
) -> StepResult:
    """Ends the campaign early, or names another winner (K12.1)."""
    why = reason(why)
    with writing(home, actor, GM) as game:
        game.expect_step(expect)
        deed = "Name the winner" if game.is_over else "End the campaign"
        step = amendments.end_campaign(game.setting, game.base, winner, why)
        add_step(game, END, step, "The GM ruled on the campaign's end", why=why)
        restart_deadlines(game, orders_open=False)
        ended = after_ruling(game, step)
        lifted = "Everyone is told, and can see both sides' secrets and the dice (K10.4)."
        confirm(actor, deed, [*map(str, ended.view.events), lifted])
        return ended


def after_ruling(game: OpenCampaign, step: Step, notes: Sequence[str] = ()) -> StepResult:
    settle_ledger(game)
    today = [event for event in step.events if event.day == step.state.day]
    announce_ruling(game, today, game.sides)
    return StepResult(game.view(GM, events=today), (*notes, *map(str, game.misfits)))


def readers_of(game: OpenCampaign, event: Event) -> str:
    if event.shown_to(PUBLIC):
        return "everyone"
    sides = [name for side, name in game.sides.items() if event.shown_to(side)]
    return f"the {sides[0]} side" if len(sides) == 1 else "both sides" if sides else "nobody"
