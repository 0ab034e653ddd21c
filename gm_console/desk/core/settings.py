"""How a GM runs a game: its clock, its notices, its battles and the computer's seats.

None of it changes a rule.
"""

from msgspec import Struct

from scenarios.battle_sizes import SHORT

# How a sector battle is settled.
REPORTED, IN_BROWSER, BY_COMPUTER = "reported", "hex", "computer"
WAYS = {
    REPORTED: "played in the tactical game and reported",
    IN_BROWSER: "fought as a hex game",
    BY_COMPUTER: "settled at once by computer players",
}


class Settings(Struct, frozen=True, omit_defaults=True):
    """A deadline falls at `hour` in `time_zone`, so many days on; 0 days sets none."""

    time_zone: str = "UTC"
    hour: str = "20:00"
    order_days: int = 0
    battle_days: int = 0
    remind_hours: int = 24
    stall_days: int = 3
    go_on_at_deadline: bool = False
    go_on_when_all_in: bool = False
    battles: str = REPORTED
    battle_size: str = SHORT
    computer_at_deadline: bool = False
    gm_email: str = ""
    smtp_host: str = ""
    smtp_port: int = 587
    smtp_security: str = "starttls"
    smtp_user: str = ""
    smtp_password: str = ""
    mail_from: str = ""
    imap_host: str = ""
    imap_port: int = 993
    imap_security: str = "ssl"
    imap_user: str = ""
    imap_password: str = ""
    computer_seats: tuple[str, ...] = ()
    # Of a hex game's computer seat. One that was filled before there were levels is easy.
    computer_level: str = "easy"
    webhooks: dict[str, str] = {}
