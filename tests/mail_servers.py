"""A mail provider of the tests' own, on loopback: a real Dovecot and an SMTP server, both with TLS.

Every address has a mailbox, and every account takes `PASSWORD` or `WIDE_PASSWORD`.
"""

import asyncio
import email
import email.policy
import getpass
import grp
import itertools
import os
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

HOST = "127.0.0.1"
PASSWORD, WIDE_PASSWORD = "sample-password", "jelszó-пароль"
GM_ADDRESS = "gm@example.org"
_NOBODY = 65534

_CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = {host}
ssl = required
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
auth_failure_delay = 0
auth_username_chars =
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
mail_location = maildir:{folder}/mail/%u
mail_fsync = never
first_valid_uid = 1
passdb {{
  driver = static
  args = password={password}
}}
passdb {{
  driver = static
  args = password={wide_password}
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={folder}/mail/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {ssl_port}
  }}
}}
"""


def dovecot_program():
    """The configuration above is in the words of Dovecot 2.3."""
    program = shutil.which("dovecot", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    version = program and subprocess.run([program, "--version"], capture_output=True).stdout
    return program if version and version.startswith(b"2.3") else None


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def wait_for_port(port, process):
    while process.poll() is None:
        with suppress(OSError), socket.create_connection((HOST, port)):
            return
        time.sleep(0.02)
    raise RuntimeError(f"{process.args[0]} ended with {process.returncode}")


class Authority:
    """A certificate for loopback. Whoever has SSL_CERT_FILE set to `file` trusts it."""

    def __init__(self, folder):
        authority = trustme.CA()
        self.file = folder / "authority.pem"
        self.certificate = authority.issue_cert(HOST, "localhost")
        authority.cert_pem.write_to_path(self.file)

    def server_context(self):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.certificate.configure_cert(context)
        return context


class Dovecot:
    def __init__(self, folder):
        self.folder = folder
        self.ssl_port, self.starttls_port = free_port(), free_port()
        # Dovecot reads no mail as root.
        self.owner = (os.getuid() or _NOBODY, os.getgid() if os.getuid() else _NOBODY)
        self._numbers = itertools.count(1)

    def maildir(self, address):
        path = self.folder / "mail" / address.lower()
        for each in (path.parent, path, path / "new", path / "cur", path / "tmp"):
            each.mkdir(exist_ok=True)
            os.chown(each, *self.owner)
        return path

    def put(self, address, content, received=None):
        """Delivers bytes or a message. `received` becomes its INTERNALDATE."""
        draft = self.maildir(address) / "tmp" / f"{int(time.time())}.M{next(self._numbers):07}.test"
        draft.write_bytes(bytes(content))
        os.chown(draft, *self.owner)
        if received:
            os.utime(draft, (received.timestamp(),) * 2)
        draft.rename(draft.parent.with_name("new") / draft.name)

    def renumber(self, address):
        """As a move to another server does: the same mails, with a new UIDVALIDITY."""
        path = self.maildir(address)
        old = int((path / "dovecot-uidlist").read_text().split()[1].removeprefix("V"))
        for file in path.glob("dovecot[.-]*"):
            file.unlink()
        (path / "dovecot-uidlist").write_text(f"3 V{old + 1000} N1\n")
        os.chown(path / "dovecot-uidlist", *self.owner)

    def empty(self):
        shutil.rmtree(self.folder / "mail", ignore_errors=True)
        self.maildir(GM_ADDRESS)


@contextmanager
def running_dovecot(authority):
    # Not in pytest's folder, which Dovecot's unprivileged processes may not enter.
    with tempfile.TemporaryDirectory(prefix="konrad-mail-", ignore_cleanup_errors=True) as name:
        server = Dovecot(folder := Path(name))
        folder.chmod(0o755)
        authority.certificate.private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        uid, gid = server.owner
        config = _CONFIG.format(
            **vars(server),
            **{"host": HOST, "password": PASSWORD, "wide_password": WIDE_PASSWORD},
            **{"uid": uid, "gid": gid, "group": grp.getgrgid(gid).gr_name},
            user=getpass.getuser() if os.getuid() else "nobody",
        )
        (folder / "dovecot.conf").write_text(config, "utf-8")
        process = subprocess.Popen([dovecot_program(), "-F", "-c", folder / "dovecot.conf"])
        try:
            wait_for_port(server.ssl_port, process)
            yield server
        finally:
            process.terminate()
            process.wait()


class Postbox:
    """An SMTP server that wants TLS and a log-in. `mails` holds all that it has taken.

    `answer` is what it says to a mail, after `delay` seconds; `refused` gives its answer to an
    address. With `hangs_up` it takes a mail and says nothing. `on_mail` is called with each one.
    """

    def __init__(self):
        self.port, self.ssl_port = free_port(), free_port()
        self.mails, self.logins, self.greetings, self.offered = [], [], [], 0
        self.answer, self.farewell, self.delay, self.refused = "250 OK", "221 Bye", 0, {}
        self.hangs_up, self.on_mail = False, lambda address, content: None

    def settings(self):
        """As `konrad settings` takes them."""
        return {
            "smtp_host": HOST,
            "smtp_port": self.port,
            "smtp_user": GM_ADDRESS,
            "smtp_password": PASSWORD,
            "mail_from": GM_ADDRESS,
        }

    def to(self, address):
        return [mail for mail in self.mails if mail["To"] == address]

    def authenticate(self, server, session, envelope, mechanism, given):
        self.logins.append(given.login.decode())
        self.greetings.append(session.host_name)
        accepted = given.password.decode() in (PASSWORD, WIDE_PASSWORD)
        return AuthResult(success=accepted, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos += [] if address in self.refused else [address]
        return self.refused.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.offered += 1
        if self.answer.startswith("250"):
            content = envelope.original_content
            self.mails.append(email.message_from_bytes(content, policy=email.policy.default))
            for address in envelope.rcpt_tos:
                self.on_mail(address, content)
        if self.hangs_up:
            server.transport.abort()
        await asyncio.sleep(self.delay)
        return self.answer

    async def handle_QUIT(self, server, session, envelope):
        return self.farewell


@contextmanager
def running_postbox(authority, **options):
    """STARTTLS on its `port`, and SSL on its `ssl_port`."""
    box, context = Postbox(), authority.server_context()
    options |= {"hostname": HOST, "server_hostname": "localhost", "ready_timeout": 60}
    options |= {"authenticator": box.authenticate}
    starttls = {"tls_context": context, "require_starttls": True, "auth_required": True}
    with ExitStack() as stack:
        for server in (
            Controller(box, port=box.port, **starttls, **options),
            # aiosmtpd does not count SSL from the start as TLS.
            Controller(
                box, port=box.ssl_port, ssl_context=context, auth_require_tls=False, **options
            ),
        ):
            server.start()
            stack.callback(server.stop)
        yield box


class Provider:
    """Both servers: what `smtp` takes lands in the mailboxes of `imap`, as received at `now()`."""

    def __init__(self, smtp, imap):
        self.smtp, self.imap, self.now = smtp, imap, lambda: None
        smtp.on_mail = lambda address, content: imap.put(address, content, self.now())
        imap.empty()

    def settings(self):
        return self.smtp.settings() | {
            "imap_host": HOST,
            "imap_port": self.imap.ssl_port,
            "imap_user": GM_ADDRESS,
            "imap_password": PASSWORD,
        }


def as_arguments(settings):
    return [f"{name}={value}" for name, value in settings.items()]
