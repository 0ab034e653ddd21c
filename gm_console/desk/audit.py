"""Checking the dice and the stored history. No rule is run again."""

from collections.abc import Iterator

from msgspec import Struct
from sqlalchemy import select

from campaign.kernel.dice import fingerprint
from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.proof import Checked, Proof, check_proof
from campaign.kernel.refusal import Fault
from campaign.ladder import last_closed_day
from campaign.phases import OVER
from gm_console.desk.actors import ANYONE, Actor
from gm_console.desk.history import Command, History, chain_start
from gm_console.desk.ledger import due_and_paid
from gm_console.desk.revisions import content_digest
from gm_console.desk.sitting import Sitting, reading
from gm_console.store.home import Home
from gm_console.store.schema import Revision, StoredStep, Upload
from gm_console.store.snapshots import decode, revision_digest, step_digest


class Audit(Struct, frozen=True):
    steps: int
    revisions: int
    dice: Checked
    faults: list[Fault]


def dice_proof(home: Home, actor: Actor) -> Proof:
    with reading(home, actor, *ANYONE) as sitting:
        return proof_for(sitting, History(sitting), actor.audience)


def proof_for(sitting: Sitting, history: History, audience: str) -> Proof:
    """The rolls that an audience has been shown, with the keys of the closed days."""
    setting, keyring, over = sitting.setting, sitting.keyring, sitting.base.phase == OVER
    reader = GM if over else audience
    events = history.events_of([mark.number for mark in history.standing])
    rolls = dict.fromkeys(
        roll for event in events if event.shown_to(reader) for roll in event.rolls
    )
    hashes = keyring.hashes(setting)
    closed = range(
        setting.first_day, (sitting.base.day if over else last_closed_day(sitting.base)) + 1
    )
    names = [name for day in closed for name in keys_for(sitting, day, reader)]
    # A day that went over to its spare keys keeps the rolls made before it did.
    names += [name.removesuffix(" spare") for name in names]
    return Proof(
        game=setting.name,
        audience=audience,
        first_secret_hash=fingerprint(keyring.first),
        hashes=hashes,
        keys={name: keyring.key(name).hex() for name in names},
        rolls=tuple(rolls),
        first_secret=keyring.first.hex() if over else "",
        phrases=keyring.phrases if over else {},
    )


def keys_for(sitting: Sitting, day: int, audience: str) -> dict[str, str]:
    """The keys that an audience may have for a day: none until it has closed (K11.3)."""
    if day > last_closed_day(sitting.base) and sitting.base.phase != OVER:
        return {}
    sides = [side for side in sitting.setting.sides if audience in (GM, side)]
    return sitting.keyring.keys_of_day(day, (PUBLIC, *sides))


def verify(home: Home, actor: Actor) -> Audit:
    with reading(home, actor, GM) as sitting:
        session, game, keyring = sitting.session, sitting.game, sitting.keyring
        revisions = session.scalars(select(Revision).filter_by(game_id=game.id)).all()
        faults = [*_chain_faults(sitting, {r.id for r in revisions}), *_upload_faults(sitting)]
        faults += (
            Fault(f"Revision {r.number} of {r.subject} ({r.kind}, day {r.day}) has been altered")
            for r in revisions
            if revision_digest(r) != r.digest
        )
        if faults:
            return Audit(game.head, len(revisions), Checked(), faults)
        due, paid = due_and_paid(sitting)
        faults += (
            Fault(f"The ledger has {paid[c]} points for {c[0]} on day {c[2]}, and {due[c]} are due")
            for c in {*due, *paid}
            if due[c] != paid[c]
        )
        history, hashes = History(sitting), keyring.hashes(sitting.setting)
        events = history.events_of(list(history.marks))
        rolls = tuple(dict.fromkeys(roll for event in events for roll in event.rolls))
        keys = {name: keyring.key(name).hex() for name in hashes}
        dice = check_proof(Proof(game.name, GM, fingerprint(keyring.first), hashes, keys, rolls))
        return Audit(game.head, len(revisions), dice, faults + dice.faults)


def _chain_faults(sitting: Sitting, revision_ids: set[int]) -> Iterator[Fault]:
    game = sitting.game
    previous, count = chain_start(game.setting, sitting.keyring.first), 0
    query = select(StoredStep).filter_by(game_id=game.id).order_by(StoredStep.number)
    for count, step in enumerate(sitting.session.scalars(query), 1):
        if step.number != count or step_digest(step, previous) != step.digest:
            what = "Step 1, the rule tables or the dice secret" if count == 1 else f"Step {count}"
            yield Fault(f"{what} has been altered or removed", fix="Put back a backup")
            return
        if not revision_ids.issuperset(decode(step.command, Command, step.format).revisions):
            yield Fault(f"Orders or results that step {count} acted on have been removed")
        previous = step.digest
    if (count, previous) != (game.head, game.head_digest):
        yield Fault(f"The history ends at step {count}, and should end at step {game.head}")


def _upload_faults(sitting: Sitting) -> Iterator[Fault]:
    query = select(Upload.name, Upload.digest, Upload.content).filter_by(game_id=sitting.game.id)
    for name, digest, content in sitting.session.execute(query):
        if not isinstance(content, bytes) or content_digest(content) != digest:
            yield Fault(f"The stored original of {name} has been altered")
