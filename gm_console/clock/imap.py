"""Opening the mailbox."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from imapclient import IMAPClient, SocketTimeout
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from gm_console.clock.failures import Failure, quoted, unreachable
from gm_console.clock.network import CONNECT_SECONDS, ascii_host, tls
from gm_console.desk.core.mail_account import security_of
from gm_console.desk.core.mail_providers import password_advice
from gm_console.desk.core.settings import Settings

_READ_SECONDS = 120


@contextmanager
def open_mailbox(options: Settings) -> Iterator[IMAPClient]:
    """Logged in, with no folder selected. Times that it gives keep their zones.

    Whatever goes wrong with the server, in the caller's block too, is raised as a `Failure`.
    """
    whom = f"The mailbox at {options.imap_host}:{options.imap_port}"
    if not options.imap_password:
        raise Failure(f"{whom} has no password", "Set imap_password", lasting=True)
    security = security_of(options.imap_port, options.imap_security)
    try:
        client = IMAPClient(
            ascii_host(options.imap_host),
            options.imap_port,
            ssl=security == "ssl",
            ssl_context=tls(),
            timeout=SocketTimeout(CONNECT_SECONDS, _READ_SECONDS),
        )
        client.normalise_times = False
        try:
            if security == "starttls":
                client.starttls(tls())
            _log_in(client, options, whom)
            yield client
            with suppress(OSError, IMAPClientError):
                client.logout()
        finally:
            with suppress(OSError):
                client.shutdown()
    except (OSError, UnicodeError, IMAPClientAbortError) as error:
        raise unreachable(whom, error) from error
    except IMAPClientError as error:
        raise Failure(f"{whom} refused a request: {quoted(error)}") from error


def _log_in(client: IMAPClient, options: Settings, whom: str) -> None:
    user, password = options.imap_user or options.mail_from, options.imap_password
    try:
        # LOGIN carries ASCII alone.
        (client.login if (user + password).isascii() else client.plain_login)(user, password)
    except IMAPClientError as error:
        if isinstance(error.__context__ or error, IMAPClientAbortError):
            raise unreachable(whom, error) from error
        reason = str(error).removeprefix("b'").removesuffix("'")
        text = f"{whom} refused the user name or the password: {quoted(reason)}"
        fix = password_advice(options.imap_host)
        raise Failure(text, fix, lasting="[UNAVAILABLE]" not in reason) from error
