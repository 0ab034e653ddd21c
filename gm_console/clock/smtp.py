"""Speaking SMTP."""

import smtplib
from base64 import b64encode
from contextlib import suppress
from typing import Self

from gm_console.clock.failures import Failure, quoted, unreachable
from gm_console.clock.message import Mail, as_bytes
from gm_console.clock.network import CONNECT_SECONDS, ascii_address, ascii_host, tls
from gm_console.desk.core.mail_account import security_of
from gm_console.desk.core.mail_providers import password_advice
from gm_console.desk.core.settings import Settings

# RFC 5321, 4.5.3.2.6. To give up sooner is to send again what the server may have taken.
ANSWER_SECONDS = 600
_QUIT_SECONDS = 2
# The computer's own name may not be ASCII, and would be shown to every reader.
_OWN_NAME = "[127.0.0.1]"


class Mailer:
    """One connection for many mails, opened when it is first needed. A server that cannot be
    reached or refuses the account is asked once, so that a wrong password locks no account."""

    def __init__(self, options: Settings, answer_seconds: float = ANSWER_SECONDS) -> None:
        self._options = options
        self._answer_seconds = answer_seconds
        self._whom = f"The mail server {options.smtp_host}:{options.smtp_port}"
        self._server: smtplib.SMTP | None = None
        self._failure: Failure | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def connect(self) -> smtplib.SMTP:
        if self._failure:
            raise self._failure
        try:
            return self._server or self._open()
        except (OSError, UnicodeError) as error:
            self._close()
            self._failure = self._explained(error, "")
            raise self._failure from error

    def send(self, mail: Mail) -> None:
        """Returns once the server has taken the mail, and otherwise raises a `Failure`."""
        server, sender = self.connect(), self._options.mail_from
        try:
            content = as_bytes(mail, sender)
            server.sendmail(ascii_address(sender), [ascii_address(mail.to)], content)
        except UnicodeError:
            text = f"{mail.to} or {sender} has a domain that cannot exist"
            raise Failure(text, "Correct the address", lasting=True) from None
        except OSError as error:
            self._close()
            raise self._explained(error, mail.to) from error

    def _open(self) -> smtplib.SMTP:
        options = self._options
        security = security_of(options.smtp_port, options.smtp_security)
        where = ascii_host(options.smtp_host), options.smtp_port, _OWN_NAME
        self._server = server = (
            smtplib.SMTP_SSL(*where, timeout=CONNECT_SECONDS, context=tls())
            if security == "ssl"
            else smtplib.SMTP(*where, timeout=CONNECT_SECONDS)
        )
        if security == "starttls":
            server.starttls(context=tls())
        if options.smtp_user:
            _log_in(server, options.smtp_user, options.smtp_password)
        assert server.sock
        server.sock.settimeout(self._answer_seconds)
        return server

    def _close(self) -> None:
        """What the server says to QUIT changes nothing that it has taken."""
        server, self._server = self._server, None
        if server and server.sock:
            with suppress(OSError):
                server.sock.settimeout(_QUIT_SECONDS)
                server.quit()
            server.close()

    def _explained(self, error: Exception, to: str) -> Failure:
        said: str | bytes
        if isinstance(error, smtplib.SMTPRecipientsRefused):
            ((code, said),) = error.recipients.values()
            what, fix = f"the address {to}", "Correct the address, then try again from the outbox"
        elif isinstance(error, smtplib.SMTPResponseException):
            code, said = error.smtp_code, error.smtp_error
            what, fix = "the mail" if to else "the connection", ""
            if isinstance(error, smtplib.SMTPAuthenticationError):
                what = "the user name or the password"
                fix = password_advice(self._options.smtp_host)
            elif isinstance(error, smtplib.SMTPSenderRefused):
                what = f"mail from {self._options.mail_from}"
                fix = "Check that address, the user name and the password"
        elif type(error) in (smtplib.SMTPException, smtplib.SMTPNotSupportedError):
            text = f"{self._whom} does not offer what the settings ask for: {quoted(error)}"
            return Failure(text, "Check the port and the kind of security", lasting=True)
        else:
            return unreachable(self._whom, error)
        reason = quoted(code, said)
        if code >= 500:
            return Failure(f"{self._whom} refused {what}: {reason}", fix, lasting=True)
        return Failure(f"{self._whom} asks for another try later: {reason}")


def _log_in(server: smtplib.SMTP, user: str, password: str) -> None:
    """smtplib's own `login` takes ASCII alone, and tries a wrong password once by each method."""
    server.ehlo_or_helo_if_needed()
    offered = server.esmtp_features.get("auth", "").upper().split()
    if "PLAIN" in offered:
        code, said = server.docmd("AUTH PLAIN", _base64(f"\0{user}\0{password}"))
    elif "LOGIN" in offered:
        code, said = server.docmd("AUTH LOGIN")
        for answer in (user, password):
            if code == 334:
                code, said = server.docmd(_base64(answer))
    else:
        code, said = server.login(user, password)
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, said)


def _base64(text: str) -> str:
    return b64encode(text.encode()).decode()
