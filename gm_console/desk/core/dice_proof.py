"""What each audience is given to check the dice with (K11)."""

from collections.abc import Iterable

from campaign.kernel.dice import fingerprint, key_name
from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.proof import Proof
from gm_console.desk.core.open_game import LoadedGame
from gm_console.desk.core.steps import StepHistory


def proofs_for(
    game: LoadedGame, history: StepHistory, audiences: Iterable[str]
) -> dict[str, Proof]:
    """The rolls that each audience has been shown, with the keys of the closed days."""
    keyring, over = game.keyring, game.is_over
    events = history.events_of([mark.number for mark in history.standing])
    with_rolls = [event for event in events if event.rolls]
    hashes = keyring.hashes(game.days, game.sides)
    closed = [day for day in game.days if day <= game.last_shown_day]
    # A day that went over to its spare keys keeps the rolls made before it did.
    keys = {
        owner: {
            name: keyring.key(name).hex()
            for day in closed
            for name in dict.fromkeys(
                key_name(day, owner, s) for s in (day in keyring.spare_days, False)
            )
        }
        for owner in _key_owners(game, GM)
    }

    def proof(audience: str) -> Proof:
        reader = GM if over else audience
        shown = (event for event in with_rolls if event.shown_to(reader))
        owners = _key_owners(game, reader)
        return Proof(
            game=game.row.name,
            audience=audience,
            first_secret_hash=fingerprint(keyring.first),
            hashes=hashes,
            keys={name: key for owner in owners for name, key in keys[owner].items()},
            rolls=tuple(dict.fromkeys(roll for event in shown for roll in event.rolls)),
            first_secret=keyring.first.hex() if over else "",
            phrases=keyring.phrases if over else {},
        )

    return {audience: proof(audience) for audience in audiences}


def keys_for(game: LoadedGame, day: int, audience: str) -> dict[str, str]:
    """The keys that an audience may have for a day: none until it has closed (K11.3)."""
    if day > game.last_shown_day:
        return {}
    return game.keyring.keys_of_day(day, _key_owners(game, audience))


def _key_owners(game: LoadedGame, audience: str) -> tuple[str, ...]:
    """Those whose keys an audience may see."""
    return PUBLIC, *(side for side in game.sides if audience in (GM, side))
