"""What a hex game does when a deadline nears or passes."""

from gm_console.desk.campaign.notifications import seats_of
from gm_console.desk.core.deadlines import deadlines_of, local_time
from gm_console.desk.core.outbox import post, tell_gm, tell_seats
from gm_console.desk.hex.game import OpenHexGame
from gm_console.desk.hex.orders import act_for_awaited
from gm_console.store.schema import Deadline


class HexDuties:
    def __init__(self, game: OpenHexGame) -> None:
        self._game = game

    def remind(self, deadline: Deadline) -> None:
        due = local_time(deadline.due_at, self._game.options.time_zone)
        self._tell_awaited("your go is due soon", f"It is due {due}.")

    def time_is_up(self, sector: str) -> None:
        game = self._game
        self._tell_awaited("your go is late", "The deadline has passed.")
        tell_gm(game, "a deadline has passed", f"The {game.awaited} side is late.")

    def go_on_if_wished(self) -> None:
        game, deadline = self._game, deadlines_of(self._game).get("")
        if game.options.go_on_at_deadline and deadline and deadline.fired_at:
            act_for_awaited(game)

    def _tell_awaited(self, subject: str, text: str) -> None:
        if side := self._game.awaited:
            posted = post(self._game, side, subject, text)
            tell_seats(self._game, seats_of(self._game, side), subject, text, posted=posted)
