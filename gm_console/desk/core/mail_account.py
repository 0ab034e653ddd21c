"""The settings of a mail account, and how a change to one bears on the others."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from campaign.kernel.refusal import Fault
from campaign.kernel.words import shortened, suggestion
from gm_console.desk.core.settings import Settings

SECURITIES = ("starttls", "ssl", "none")
# By the prefix of their settings.
SERVERS = {"smtp": "mail server", "imap": "mailbox"}
PASSWORDS = tuple(f"{server}_password" for server in SERVERS)
_FIELDS = ("host", "port", "security", "user", "password")
_USUAL_PORTS = {
    "smtp": {"ssl": 465, "starttls": 587},
    "imap": {"ssl": 993, "starttls": 143, "none": 143},
}
_HOST = re.compile(r"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*")


def security_of(port: int, chosen: str) -> str:
    """Ports 465 and 993 speak nothing but SSL, and the other usual ones never do."""
    if port in (465, 993):
        return "ssl"
    return "starttls" if chosen == "ssl" and port in (25, 587, 143) else chosen


def settings_of(options: Settings, server: str) -> dict[str, Any]:
    return {f"{server}_{field}": getattr(options, f"{server}_{field}") for field in _FIELDS}


def sending_account(options: Settings) -> dict[str, Any]:
    own = {"gm_email": options.gm_email, "mail_from": options.mail_from}
    return own | settings_of(options, "smtp")


def account_of(options: Settings) -> dict[str, Any]:
    return sending_account(options) | settings_of(options, "imap")


def made_to_agree(old: Settings, new: Settings, typed: Mapping[str, str]) -> Settings:
    """A usual port follows the security, and the security the port. A password is never sent to
    another host than the one for which it was given."""
    for server, usual in _USUAL_PORTS.items():
        old_host, old_port, old_security, *_ = settings_of(old, server).values()
        host, port, security, _, password = settings_of(new, server).values()
        if port == old_port == usual.get(old_security):
            port = usual.get(security, port)
        moved = old_host and host.casefold() != old_host.casefold()
        if moved and f"{server}_password" not in typed:
            password = ""
        security = security_of(port, security) if security in SECURITIES else security
        agreed = {"port": port, "security": security, "password": password}
        new = replace(new, **{f"{server}_{field}": value for field, value in agreed.items()})
    return new


def account_faults(options: Settings) -> Iterator[Fault]:
    for server, name in SERVERS.items():
        host, _, security, *_ = settings_of(options, server).values()
        if security not in SECURITIES:
            text = f"“{shortened(security)}” is not a kind of mail security"
            yield Fault(text, fix=suggestion("", SECURITIES))
        if host and not (len(host) < 254 and _HOST.fullmatch(host)):
            fix = f"Give the name alone, such as {server}.example.org; the port has its own setting"
            yield Fault(f"“{shortened(host)}” is not the name of a {name}'s host", fix=fix)
    if options.smtp_host and not options.mail_from:
        yield Fault("Mail needs an address to come from", fix="Give the sender's address too")


def missing_passwords(options: Settings) -> list[str]:
    wanted = {"smtp": options.smtp_host and options.smtp_user, "imap": options.imap_host}
    return [
        f"The {name} {getattr(options, f'{server}_host')} has no password, so Konrad cannot use it "
        f"until you set {server}_password."
        for server, name in SERVERS.items()
        if wanted[server] and not getattr(options, f"{server}_password")
    ]


def without_mailbox_password(options: Settings) -> Settings:
    """It opens all of the GM's mail, and most providers take the same one for sending."""
    same = options.smtp_password == options.imap_password
    return replace(options, imap_password="", smtp_password="" if same else options.smtp_password)
