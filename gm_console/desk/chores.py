"""What the computer owes a game: its own moves, and the battles that it sets up or settles.

A transaction that leaves such work marks the game. The work is done after it, outside the write
lock, and stored only if the game has not moved meanwhile. After a crash the clock finds the mark.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from campaign.kernel.events import GM
from gm_console.desk.actors import COMPUTER, Actor, Stale
from gm_console.desk.games import any_game
from gm_console.desk.readiness import all_in
from gm_console.desk.sitting import Sitting, writing
from gm_console.desk.table import LaidTable
from gm_console.desk.turning import take_step
from gm_console.store.home import Home

Chore = Callable[[], object]


def do_chores(home: Home, slug: str) -> None:
    computer = Actor(GM, slug, COMPUTER)
    while True:
        with any_game(home, computer, GM) as table:
            if not table.game.chores_due:
                return
            chore = _next_chore(table) or partial(_clear_mark, home, computer)
        # Whoever moved the game meanwhile has made this chore needless.
        with suppress(Stale):
            chore()


def _next_chore(table: LaidTable) -> Chore | None:
    if not isinstance(table, Sitting):
        from gm_console.desk.hexes.computer import computer_chore

        return computer_chore(table)
    if table.state.open_battles():
        from gm_console.desk.fights.settling import battle_chore

        if chore := battle_chore(table):
            return chore
    return partial(_go_on, table.home, table.actor) if _may_go_on(table) else None


def _may_go_on(sitting: Sitting) -> bool:
    return sitting.options.go_on_when_all_in and not sitting.game.paused_at and all_in(sitting)


def _go_on(home: Home, computer: Actor) -> None:
    with writing(home, computer, GM) as sitting:
        if _may_go_on(sitting):
            take_step(sitting, force=False, rolls={})


def _clear_mark(home: Home, computer: Actor) -> None:
    with any_game(home, computer, GM, write=True) as table:
        table.game.chores_due = _next_chore(table) is not None
