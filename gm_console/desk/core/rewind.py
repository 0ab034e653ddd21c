"""What a ruling needs in any kind of game: its reason, and care for dice that are known."""

from msgspec.structs import replace
from sqlalchemy import select

from campaign.amendments import RULINGS
from campaign.kernel.events import PUBLIC, Event
from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted, day_list
from gm_console.desk.core.dice_keys import DiceKeys
from gm_console.desk.core.open_game import LoadedGame, OpenGame
from gm_console.desk.core.steps import StepHeader, StepHistory
from gm_console.store.schema import StoredStep

_LONGEST_REASON = 1000
_MOST_NAMED = 8
_AFTER_THE_END = (
    "Warning: when it ended, every secret was opened to all, the dice's too. Whoever looked can "
    "foresee every roll, spare ones included, so roll by hand from here on (K10.4, K11.4)."
)


def reason(why: str) -> str:
    why = " ".join(why.split())
    if not 0 < len(why) <= _LONGEST_REASON:
        fix = f"Say why in 1 to {_LONGEST_REASON} characters; those whom it affects will read it"
        raise refuse("A ruling needs its reason", fix=fix)
    return why


def steps_taken_back(game: OpenGame, history: StepHistory, target: StepHeader) -> list[str]:
    """In words, the newest first. Going to a step that was undone brings steps back too."""
    gone = _named(game, history.undone_by(target), "taken back")
    return gone + _named(game, history.brought_back_by(target), "in force again")


def _named(game: OpenGame, steps: list[StepHeader], fate: str) -> list[str]:
    numbers = [mark.number for mark in reversed(steps)]
    query = select(StoredStep.number, StoredStep.summary).filter_by(game_id=game.row.id)
    rows = game.session.execute(query.where(StoredStep.number.in_(numbers[:_MOST_NAMED])))
    named = [f"Step {n} is {fate}: {text.rstrip('.')}." for n, text in sorted(rows, reverse=True)]
    if more := len(numbers) - len(named):
        named.append(f"{counted(more, 'earlier step is', 'earlier steps are')} {fate} too.")
    return named


def close_dice(game: OpenGame, closed: range) -> None:
    """Notes that the hashes are out, and the keys of these days."""
    keyring = game.keyring
    shown = tuple(sorted({*keyring.shown_days, *closed}))
    game.keyring = replace(keyring, locked=True, shown_days=shown)


def reopen_dice(
    game: LoadedGame, day: int, last_closed: int, use_spares: bool
) -> tuple[list[Event], list[str]]:
    """For an undo to `day`: switches reopened days to their spare keys, or warns the GM (K11.3)."""
    keyring = game.keyring
    known = [shown for shown in keyring.shown_days if shown > last_closed]
    notes = [_AFTER_THE_END] if game.is_over and last_closed < day else []
    if not use_spares:
        return [], notes + known_dice(keyring, last_closed)
    fresh = [shown for shown in known if shown not in keyring.spare_days]
    if not fresh:
        text = "No day that this reopens has known dice and spare keys left"
        raise refuse(text, "K11.3", fix="Undo without spare dice, and roll by hand if need be")
    game.keyring = replace(
        keyring,
        spare_days=tuple(sorted((*keyring.spare_days, *fresh))),
        shown_days=tuple(shown for shown in keyring.shown_days if shown not in fresh),
    )
    text = f"From here on, the dice of {day_list(fresh)} come from the spare keys"
    return [Event(day, RULINGS, "spare dice", "K11.3", text, (PUBLIC,))], notes


def known_dice(keyring: DiceKeys, last_closed: int) -> list[str]:
    """A warning, if going back has reopened days whose keys are out."""
    known = [shown for shown in keyring.shown_days if shown > last_closed]
    warning = (
        f"Warning: the dice of {day_list(known)} are known by now, as their keys were given "
        "out. To switch to the spare keys, undo to this step again with spare dice (K11.3)."
    )
    return [warning] if known else []
