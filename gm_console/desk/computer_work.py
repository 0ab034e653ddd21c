"""What the computer owes a game: its own moves, and the battles that it sets up or settles.

A transaction that leaves such work marks the game. The work is done after it, outside the write
lock, and stored only if the game has not moved meanwhile. After a crash the clock finds the mark.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from campaign.kernel.events import GM
from gm_console.desk.campaign.advance import take_step
from gm_console.desk.campaign.awaited import all_in
from gm_console.desk.campaign.game import OpenCampaign, writing
from gm_console.desk.core.actors import COMPUTER, Actor, Stale
from gm_console.desk.core.mailbox import known_until
from gm_console.desk.core.open_game import LoadedGame
from gm_console.desk.dispatch import any_game
from gm_console.store.home import Home

Task = Callable[[], object]


def run_computer_work(home: Home, slug: str) -> None:
    computer = Actor(GM, slug, COMPUTER)
    while True:
        with any_game(home, computer, GM) as game:
            if not game.row.chores_due:
                return
            task = _next_task(game) or partial(_clear_mark, home, computer)
        # Whoever moved the game meanwhile has made this task needless.
        with suppress(Stale):
            task()


def _next_task(game: LoadedGame) -> Task | None:
    if not isinstance(game, OpenCampaign):
        from gm_console.desk.hex.computer import next_hex_task

        return next_hex_task(game)
    if game.state.open_battles():
        from gm_console.desk.sector_battles.settle import next_battle_task

        if task := next_battle_task(game):
            return task
    return partial(_go_on, game.home, game.actor) if _may_go_on(game) else None


def _may_go_on(game: OpenCampaign) -> bool:
    """If mail may lie unread, the step is left to the clock, which takes it after a round."""
    is_wished = game.options.go_on_when_all_in and not game.row.paused_at
    return is_wished and known_until(game) is not None and all_in(game)


def _go_on(home: Home, computer: Actor) -> None:
    with writing(home, computer, GM) as game:
        if _may_go_on(game):
            take_step(game, force=False, rolls={})


def _clear_mark(home: Home, computer: Actor) -> None:
    with any_game(home, computer, GM, write=True) as game:
        game.row.chores_due = _next_task(game) is not None
