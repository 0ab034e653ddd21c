"""Checking the dice and the stored history. No rule is run again."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import func, select

from campaign.kernel.dice import fingerprint, key_name
from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.proof import Checked, Proof, check_proof
from campaign.kernel.refusal import Fault
from gm_console.desk.actors import ANYONE, Actor
from gm_console.desk.chain import Chain, chain_start
from gm_console.desk.games import any_game
from gm_console.desk.history import Command
from gm_console.desk.ledger import due_and_paid
from gm_console.desk.revisions import content_digest
from gm_console.desk.sitting import Sitting
from gm_console.desk.table import LaidTable, Table
from gm_console.store.home import Home
from gm_console.store.schema import Game, Person, Revision, StoredStep, Upload
from gm_console.store.snapshots import decode, revision_digest, step_digest


class Audit(Struct, frozen=True):
    steps: int
    revisions: int
    dice: Checked
    faults: list[Fault]


def dice_proof(home: Home, actor: Actor) -> Proof:
    with any_game(home, actor, *ANYONE) as table:
        return proofs_for(table, Chain(table), [actor.audience])[actor.audience]


def proofs_for(table: LaidTable, history: Chain, audiences: Iterable[str]) -> dict[str, Proof]:
    """The rolls that each audience has been shown, with the keys of the closed days."""
    keyring, over = table.keyring, table.is_over
    events = history.events_of([mark.number for mark in history.standing])
    with_rolls = [event for event in events if event.rolls]
    hashes = keyring.hashes(table.days, table.sides)
    closed = [day for day in table.days if day <= table.last_shown_day]
    # A day that went over to its spare keys keeps the rolls made before it did.
    keys = {
        owner: {
            name: keyring.key(name).hex()
            for day in closed
            for name in dict.fromkeys(
                key_name(day, owner, s) for s in (day in keyring.spare_days, False)
            )
        }
        for owner in _key_owners(table, GM)
    }

    def proof(audience: str) -> Proof:
        reader = GM if over else audience
        shown = (event for event in with_rolls if event.shown_to(reader))
        owners = _key_owners(table, reader)
        return Proof(
            game=table.game.name,
            audience=audience,
            first_secret_hash=fingerprint(keyring.first),
            hashes=hashes,
            keys={name: key for owner in owners for name, key in keys[owner].items()},
            rolls=tuple(dict.fromkeys(roll for event in shown for roll in event.rolls)),
            first_secret=keyring.first.hex() if over else "",
            phrases=keyring.phrases if over else {},
        )

    return {audience: proof(audience) for audience in audiences}


def keys_for(table: LaidTable, day: int, audience: str) -> dict[str, str]:
    """The keys that an audience may have for a day: none until it has closed (K11.3)."""
    if day > table.last_shown_day:
        return {}
    return table.keyring.keys_of_day(day, _key_owners(table, audience))


def _key_owners(table: LaidTable, audience: str) -> tuple[str, ...]:
    """Those whose keys an audience may see."""
    return PUBLIC, *(side for side in table.sides if audience in (GM, side))


def verify(home: Home, actor: Actor) -> Audit:
    """A campaign is checked with the battles that were fought out for it."""
    with any_game(home, actor, GM) as table:
        session, game, keyring = table.session, table.game, table.keyring
        count = session.scalar(select(func.count(Revision.id)).filter_by(game_id=game.id)) or 0
        faults = history_faults(table)
        for child in session.scalars(select(Game).filter_by(parent_id=game.id).order_by(Game.id)):
            found = history_faults(Table(home, session, actor, child))
            faults += (replace(fault, place=child.name) for fault in found)
        if faults:
            return Audit(game.head, count, Checked(), faults)
        faults += _ledger_faults(table) if isinstance(table, Sitting) else _hex_ledger_faults(table)
        history, hashes = Chain(table), keyring.hashes(table.days, table.sides)
        events = history.events_of(list(history.marks))
        rolls = tuple(dict.fromkeys(roll for event in events for roll in event.rolls))
        keys = {name: keyring.key(name).hex() for name in hashes}
        dice = check_proof(Proof(game.name, GM, fingerprint(keyring.first), hashes, keys, rolls))
        return Audit(game.head, count, dice, faults + dice.faults)


def history_faults(table: Table) -> list[Fault]:
    """Whatever has been altered or removed among a game's steps, revisions and originals."""
    revisions = table.session.scalars(select(Revision).filter_by(game_id=table.game.id)).all()
    altered = (
        Fault(f"Revision {r.number} of {r.subject} ({r.kind}, day {r.day}) has been altered")
        for r in revisions
        if revision_digest(r) != r.digest
    )
    return [*_chain_faults(table, {r.digest for r in revisions}), *_upload_faults(table), *altered]


def _hex_ledger_faults(table: Table) -> Iterator[Fault]:
    from gm_console.desk.tournament.hex_points import hex_due_and_paid

    due, paid = hex_due_and_paid(table.session, table.game)
    for claim in sorted({*due, *paid}):
        if due[claim] != paid[claim]:
            player = table.session.get_one(Person, claim[0]).name
            yield Fault(
                f"The ledger has {paid[claim]} points for {player}, and {due[claim]} are due"
            )


def _ledger_faults(campaign: Sitting) -> Iterator[Fault]:
    due, paid = due_and_paid(campaign)
    for claim in sorted({*due, *paid}):
        if due[claim] != paid[claim]:
            player, _, day, *_ = claim
            yield Fault(
                f"The ledger has {paid[claim]} points for {player} on day {day}, "
                f"and {due[claim]} are due"
            )


def _chain_faults(table: Table, revisions: set[str]) -> Iterator[Fault]:
    game = table.game
    previous, count = chain_start(game.setting, table.keyring.first), 0
    query = select(StoredStep).filter_by(game_id=game.id).order_by(StoredStep.number)
    for count, step in enumerate(table.session.scalars(query), 1):
        if step.number != count or step_digest(step, previous) != step.digest:
            what = "Step 1, the rule tables or the dice secret" if count == 1 else f"Step {count}"
            yield Fault(f"{what} has been altered or removed", fix="Put back a backup")
            return
        if not revisions.issuperset(decode(step.command, Command, step.format).revisions):
            yield Fault(f"Orders or results that step {count} acted on have been removed")
        previous = step.digest
    if (count, previous) != (game.head, game.head_digest):
        yield Fault(f"The history ends at step {count}, and should end at step {game.head}")


def _upload_faults(table: Table) -> Iterator[Fault]:
    query = select(Upload.name, Upload.digest, Upload.content).filter_by(game_id=table.game.id)
    for name, digest, content in table.session.execute(query):
        if not isinstance(content, bytes) or content_digest(content) != digest:
            yield Fault(f"The stored original of {name} has been altered")
