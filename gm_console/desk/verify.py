"""Checking the dice and the stored history. No rule is run again."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import func, select

from campaign.kernel.dice import fingerprint
from campaign.kernel.events import GM
from campaign.kernel.proof import Checked, Proof, check_proof
from campaign.kernel.refusal import Fault
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.history import Command
from gm_console.desk.campaign.ledger import due_and_paid
from gm_console.desk.core.actors import ANYONE, Actor
from gm_console.desk.core.dice_proof import proofs_for
from gm_console.desk.core.open_game import OpenGame
from gm_console.desk.core.steps import StepHistory, chain_start
from gm_console.desk.core.submissions import content_digest
from gm_console.desk.dispatch import any_game
from gm_console.store.home import Home
from gm_console.store.schema import Game, Person, Revision, StoredStep, Upload
from gm_console.store.snapshots import decode, revision_digest, step_digest


class Verification(Struct, frozen=True):
    steps: int
    revisions: int
    dice: Checked
    faults: list[Fault]


def dice_proof(home: Home, actor: Actor) -> Proof:
    with any_game(home, actor, *ANYONE) as game:
        return proofs_for(game, StepHistory(game), [actor.audience])[actor.audience]


def verify(home: Home, actor: Actor) -> Verification:
    """A campaign is checked with the battles that were fought out for it."""
    with any_game(home, actor, GM) as current:
        session, game, keyring = current.session, current.row, current.keyring
        count = session.scalar(select(func.count(Revision.id)).filter_by(game_id=game.id)) or 0
        faults = history_faults(current)
        for child in session.scalars(select(Game).filter_by(parent_id=game.id).order_by(Game.id)):
            found = history_faults(OpenGame(home, session, actor, child))
            faults += (replace(fault, place=child.name) for fault in found)
        if faults:
            return Verification(game.head, count, Checked(), faults)
        faults += _ledger_faults(current)
        history, hashes = StepHistory(current), keyring.hashes(current.days, current.sides)
        events = history.events_of(list(history.marks))
        rolls = tuple(dict.fromkeys(roll for event in events for roll in event.rolls))
        keys = {name: keyring.key(name).hex() for name in hashes}
        dice = check_proof(Proof(game.name, GM, fingerprint(keyring.first), hashes, keys, rolls))
        return Verification(game.head, count, dice, faults + dice.faults)


def history_faults(game: OpenGame) -> list[Fault]:
    """Whatever has been altered or removed among a game's steps, revisions and originals."""
    revisions = game.session.scalars(select(Revision).filter_by(game_id=game.row.id)).all()
    altered = (
        Fault(f"Revision {r.number} of {r.subject} ({r.kind}, day {r.day}) has been altered")
        for r in revisions
        if revision_digest(r) != r.digest
    )
    return [*_chain_faults(game, {r.digest for r in revisions}), *_upload_faults(game), *altered]


def _ledger_faults(game: OpenGame) -> Iterator[Fault]:
    if isinstance(game, OpenCampaign):
        due, paid = due_and_paid(game)
        figures = [(f"{c[0]} on day {c[2]}", paid[c], due[c]) for c in sorted({*due, *paid})]
    else:
        from gm_console.desk.ladder.hex_points import hex_due_and_paid

        owed, got = hex_due_and_paid(game.session, game.row)
        person = partial(game.session.get_one, Person)
        figures = [(person(c[0]).name, got[c], owed[c]) for c in sorted({*owed, *got})]
    for whom, has, should in figures:
        if has != should:
            yield Fault(f"The ledger has {has} points for {whom}, and {should} are due")


def _chain_faults(current: OpenGame, revisions: set[str]) -> Iterator[Fault]:
    game = current.row
    previous, count = chain_start(game.setting, current.keyring.first), 0
    query = select(StoredStep).filter_by(game_id=game.id).order_by(StoredStep.number)
    for count, step in enumerate(current.session.scalars(query), 1):
        if step.number != count or step_digest(step, previous) != step.digest:
            what = "Step 1, the rule tables or the dice secret" if count == 1 else f"Step {count}"
            yield Fault(f"{what} has been altered or removed", fix="Put back a backup")
            return
        if not revisions.issuperset(decode(step.command, Command, step.format).revisions):
            yield Fault(f"Orders or results that step {count} acted on have been removed")
        previous = step.digest
    if (count, previous) != (game.head, game.head_digest):
        yield Fault(f"The history ends at step {count}, and should end at step {game.head}")


def _upload_faults(game: OpenGame) -> Iterator[Fault]:
    query = select(Upload.name, Upload.digest, Upload.content).filter_by(game_id=game.row.id)
    for name, digest, content in game.session.execute(query.execution_options(yield_per=1)):
        if not isinstance(content, bytes) or content_digest(content) != digest:
            yield Fault(f"The stored original of {name} has been altered")
