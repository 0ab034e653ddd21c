"""Why something could not be sent or read, in plain words, and whether waiting can help."""

import socket
import ssl
from datetime import datetime, timedelta

from campaign.kernel.refusal import Fault, Refusal

_LONGEST_REASON = 300


class Failure(Refusal):
    """A `lasting` one needs the GM. `wait` is the pause that the other end asked for."""

    def __init__(
        self,
        text: str,
        fix: str = "",
        *,
        lasting: bool = False,
        wait: timedelta | datetime | None = None,
    ) -> None:
        super().__init__(Fault(text, fix=fix))
        self.lasting = lasting
        self.wait = wait


def quoted(*said: object) -> str:
    """What a server said, on one line."""
    text = " ".join(s.decode(errors="replace") if isinstance(s, bytes) else str(s) for s in said)
    return f"“{' '.join(text.split())[:_LONGEST_REASON]}”"


def unreachable(whom: str, error: Exception) -> Failure:
    """None is lasting: a laptop may be offline, or behind a hotel's log-in page."""
    if isinstance(error, ssl.SSLCertVerificationError):
        text = f"{whom} has a certificate that this computer does not trust: {quoted(error)}"
        return Failure(text, "Check its name, and this computer's date")
    if isinstance(error, ssl.SSLError):
        text = f"{whom} did not agree on a secure connection: {quoted(error)}"
        return Failure(text, "Check that the port and the kind of security go together")
    if isinstance(error, socket.gaierror):
        return Failure(f"{whom} was not found", "Check its name, and that you are online")
    if isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError):
        return Failure(f"{whom} did not answer in time", "Check the port, and that you are online")
    reason = getattr(error, "strerror", None) or error
    return Failure(f"{whom} could not be reached: {quoted(reason)}", "Check its name and its port")
