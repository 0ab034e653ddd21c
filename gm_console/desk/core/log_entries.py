"""What belongs in the GM's log and is no step."""

from gm_console.desk.core.open_game import OpenGame
from gm_console.store.schema import LogEntry

# Kinds.
SEATS, DEADLINES, CLOCK, SETTINGS, AMENDED = "seat", "deadline", "clock", "settings", "amended"


def note(game: OpenGame, kind: str, summary: str, subject: str = "") -> str:
    """Logs a sentence, and gives it back to be told."""
    entry = LogEntry(game_id=game.row.id, step=game.row.head, kind=kind, subject=subject)
    entry.summary, entry.by, entry.at = summary, game.actor.name, game.now
    game.session.add(entry)
    return summary
