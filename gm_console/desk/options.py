"""How a GM runs a game: its clock, its notices, and the sides that the computer plays.

None of it changes a rule.
"""

from msgspec import Struct


class Options(Struct, frozen=True, omit_defaults=True):
    """A deadline falls at `hour` in `time_zone`, so many days on; 0 days sets none."""

    time_zone: str = "UTC"
    hour: str = "20:00"
    order_days: int = 0
    battle_days: int = 0
    remind_hours: int = 24
    go_on_at_deadline: bool = False
    go_on_when_all_in: bool = False
    gm_email: str = ""
    smtp_host: str = ""
    smtp_port: int = 587
    smtp_security: str = "starttls"
    smtp_user: str = ""
    smtp_password: str = ""
    mail_from: str = ""
    computer_sides: tuple[str, ...] = ()
    webhooks: dict[str, str] = {}
