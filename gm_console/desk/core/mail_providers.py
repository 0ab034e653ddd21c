"""The usual mail providers: their servers, and what each wants for a password."""

import re
from typing import NamedTuple


class Provider(NamedTuple):
    """`domains` is a pattern for what follows the `@`. One with no servers cannot be used."""

    name: str
    domains: str
    advice: str
    smtp_host: str = ""
    imap_host: str = ""
    smtp_port: int = 465
    imap_port: int = 993


_ANY_COUNTRY = r"\.(com|[a-z]{2}|com?\.[a-z]{2})"
_ANOTHER = "Make a free mailbox for the campaign with another provider, such as Gmail or GMX"
_SWITCH_ON = "must first have IMAP switched on, in its web mail's settings under POP3 & IMAP"

GMAIL = Provider(
    "Gmail",
    r"(gmail|googlemail)\.com",
    "Gmail needs an app password, not your usual one. Turn on 2-Step Verification, then make one "
    "at myaccount.google.com/apppasswords",
    "smtp.gmail.com",
    "imap.gmail.com",
)
OUTLOOK = Provider(
    "Outlook.com",
    rf"(outlook|hotmail|live|msn|office365){_ANY_COUNTRY}",
    "Outlook.com and Hotmail take no password from a program, not even an app password, so Konrad "
    f"cannot use them. {_ANOTHER}",
)
PROVIDERS = (
    GMAIL,
    OUTLOOK,
    Provider(
        "Yahoo",
        rf"(?!yahoo\.co\.jp)(yahoo|ymail|rocketmail){_ANY_COUNTRY}",
        "Yahoo needs an app password, which you make under Account security",
        "smtp.mail.yahoo.com",
        "imap.mail.yahoo.com",
    ),
    Provider(
        "iCloud",
        r"(icloud|me|mac)\.com",
        "iCloud needs an app-specific password, which you make at account.apple.com",
        "smtp.mail.me.com",
        "imap.mail.me.com",
        smtp_port=587,
    ),
    Provider(
        "AOL",
        r"(aol|aim)\.com",
        "AOL needs an app password, which you make under Account security",
        "smtp.aol.com",
        "imap.aol.com",
    ),
    Provider(
        "Fastmail",
        r"fastmail\.(com|fm)",
        "Fastmail needs an app password, and a plan that includes IMAP",
        "smtp.fastmail.com",
        "imap.fastmail.com",
    ),
    Provider(
        "GMX.com",
        r"gmx\.(com|us|co\.uk|fr)",
        f"GMX.com {_SWITCH_ON}",
        "mail.gmx.com",
        "imap.gmx.com",
    ),
    Provider(
        "GMX.net", r"gmx\.(net|de|at|ch)", f"GMX.net {_SWITCH_ON}", "mail.gmx.net", "imap.gmx.net"
    ),
    Provider("WEB.DE", r"web\.de", f"WEB.DE {_SWITCH_ON}", "smtp.web.de", "imap.web.de", 587),
    Provider(
        "Proton",
        r"(proton|pm)\.me|protonmail\.(com|ch)",
        f"Proton lets no program log in to its servers, so Konrad cannot use it. {_ANOTHER}",
    ),
)


def provider_of(domain: str) -> Provider | None:
    return next((each for each in PROVIDERS if re.fullmatch(each.domains, domain.lower())), None)


def password_advice(host: str) -> str:
    """For one whose password this server has refused."""
    known = provider_of(".".join(host.split(".")[-2:]))
    return known.advice if known else "Check both. Many providers want an app password here"
