"""Asking before something drastic is done."""

from collections.abc import Iterable

from campaign.kernel.refusal import Fault, Refusal
from gm_console.desk.core.actors import Actor
from gm_console.store.snapshots import digest_of


class Unconfirmed(Refusal):
    """The door puts the question, and on a yes calls again with `mark` in the actor's `agreed`."""

    def __init__(self, deed: str, effects: list[str]) -> None:
        super().__init__(Fault(f"{deed}: this was not confirmed"))
        self.deed = deed
        self.effects = effects
        self.mark = digest_of(deed, *effects)[:16]


def confirm(actor: Actor, deed: str, effects: Iterable[str]) -> None:
    """Goes on only if the actor has agreed to these very effects, or is never asked.

    `deed` is a command, such as "Empty the seat". Inside a transaction this may follow the deed
    itself, which is then rolled back. With no effects there is nothing to ask.
    """
    question = Unconfirmed(deed, list(effects))
    if question.effects and actor.agreed is not None and question.mark not in actor.agreed:
        raise question
