"""Each role's row of pages, as (endpoint, label)."""

from campaign.kernel.events import GM, PUBLIC
from gm_console.desk.actors import COMMANDER, OAC, RESERVE, Actor

_LOOKING_ON = (("days", "Reports"), ("ladder", "Ladder"), ("dice", "Dice"))
_MENUS = {
    GM: (
        ("front", "Today"),
        ("forms", "Forms"),
        ("seats", "Seats"),
        ("log", "Rulings"),
        ("clock", "Clock"),
        ("outbox", "Outbox"),
        *_LOOKING_ON,
        ("new", "Files"),
    ),
    OAC: (("front", "Today"), ("forms", "Forms"), *_LOOKING_ON, ("you", "You")),
    COMMANDER: (("front", "Today"), ("forms", "Forms"), *_LOOKING_ON, ("you", "You")),
    RESERVE: (("front", "Offers"), ("ladder", "Ladder"), ("you", "You")),
    PUBLIC: (
        ("front", "The front"),
        ("days", "Day by day"),
        ("ladder", "Ladder"),
        ("dice", "Dice"),
    ),
}


def menu(actor: Actor) -> tuple[tuple[str, str], ...]:
    return _MENUS.get(actor.role, ())
