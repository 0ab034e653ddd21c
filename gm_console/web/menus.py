"""Each role's row of pages, as (endpoint, label)."""

from campaign.kernel.events import GM, PUBLIC
from gm_console.desk.core.actors import COMMANDER, HOST, OAC, ORGANISER, RESERVE, Actor
from gm_console.desk.core.open_game import BATTLE_GAME, HEX_GAME

_LOOKING_ON = (
    ("days", "Reports"),
    ("briefing", "Briefing"),
    ("ladder", "Ladder"),
    ("dice", "Dice"),
)
_PLAYING = (("front", "Today"), ("room", "Room"), ("forms", "Forms"))
_MENUS = {
    GM: (
        ("front", "Today"),
        ("room", "Rooms"),
        ("forms", "Forms"),
        ("forces", "Forces"),
        ("sectors", "Battlefields"),
        ("seats", "Seats"),
        ("log", "Rulings"),
        ("clock", "Clock"),
        ("inbox", "Inbox"),
        ("outbox", "Outbox"),
        *_LOOKING_ON,
        ("simulation", "Simulate"),
        ("backups", "Backups"),
        ("new", "Files"),
    ),
    OAC: (*_PLAYING, ("forces", "Forces"), *_LOOKING_ON, ("you", "You")),
    COMMANDER: (*_PLAYING, *_LOOKING_ON, ("you", "You")),
    HOST: (
        ("front", "Games"),
        ("guide", "Guide"),
        ("new", "New"),
        ("backups", "Backups"),
        ("doctor", "Doctor"),
    ),
    ORGANISER: (("front", "Ladder"), ("tournaments", "Tournaments")),
    RESERVE: (
        ("front", "Offers"),
        ("news", "News"),
        ("briefing", "Briefing"),
        ("ladder", "Ladder"),
        ("you", "You"),
    ),
    PUBLIC: (
        ("front", "The front"),
        ("days", "Day by day"),
        ("news", "News"),
        ("briefing", "Briefing"),
        ("ladder", "Ladder"),
        ("dice", "Dice"),
    ),
}
_HEX = (("board", "Map"), ("replay", "Replay"), ("hex_papers", "Papers"), ("hex_rules", "Rules"))
_HEX_TOOLS = (("calculator", "Calculator"), ("dice", "Dice"))
_HEX_MENUS = {
    GM: (
        ("hex_table", "Table"),
        *_HEX,
        ("clock", "Clock"),
        ("inbox", "Inbox"),
        ("outbox", "Outbox"),
        *_HEX_TOOLS,
        ("backups", "Backups"),
        ("new", "New"),
    ),
    OAC: (*_HEX, *_HEX_TOOLS, ("you", "You")),
    PUBLIC: (*_HEX, *_HEX_TOOLS),
}


def menu(actor: Actor) -> tuple[tuple[str, str], ...]:
    if actor.kind == BATTLE_GAME:
        table = [("hex_table", "Table")] if actor.role == GM else []
        return (("front", "← The campaign"), *table, *_HEX, ("dice", "Dice"))
    return (_HEX_MENUS if actor.kind == HEX_GAME else _MENUS).get(actor.role, ())
