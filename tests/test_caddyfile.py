"""The manual's Caddyfile, in the real Caddy on loopback."""

import os
import shutil
import ssl
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from urllib.parse import urlsplit

import pytest

from tests.console import SMALL, Console
from tests.mail_servers import HOST, free_port, wait_for_port
from tests.served import serving
from tests.test_manual import blocks


@contextmanager
def caddy(folder, authority, port, upstream):
    """With a certificate of the tests' own, so that it asks nobody for one."""
    if not (program := shutil.which("caddy")):
        pytest.skip("Caddy is not installed, so the Caddyfile is not tested")
    key = folder / "key.pem"
    authority.certificate.private_key_and_cert_chain_pem.write_to_path(key)
    (text,) = blocks("hosting.md", "caddyfile")
    for theirs, ours in (
        ("{\n", "{\nadmin off\nauto_https off\n"),
        ("konrad.example.org {", f"https://{HOST}:{port} {{\nbind {HOST}\ntls {key} {key}"),
        ("127.0.0.1:8000", upstream),
    ):
        assert theirs in text
        text = text.replace(theirs, ours, 1)
    (folder / "Caddyfile").write_text(text, "utf-8")
    own = {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
    with (
        (folder / "caddy.log").open("w") as log,
        subprocess.Popen([program, "run"], cwd=folder, env=os.environ | own, stderr=log) as process,
    ):
        try:
            wait_for_port(port, process)
            yield
        finally:
            process.terminate()


def test_it_keeps_to_https_and_logs_no_link(tmp_path, authority):
    console, port = Console(tmp_path), free_port()
    console("new", console.file("small.toml", SMALL))
    trust = ssl.create_default_context(cafile=authority.file)

    def get(path, **headers):
        with closing(HTTPSConnection(HOST, port, context=trust)) as connection:
            connection.request("GET", path, headers=headers)
            return connection.getresponse()

    console_port = free_port()
    with caddy(tmp_path, authority, port, f"{HOST}:{console_port}"):
        with serving(console.home, console_port):
            path = urlsplit(console.json("links")["gm"]).path
            assert "Secure" in get(path).getheader("Set-Cookie")
            there = get("/c/small/public").getheader("Location")
            assert there == f"https://{HOST}:{port}/c/small/public/"
        token = path.rpartition("/")[2]
        assert get(path).status == 502
        assert get("/c/small/gm/", Cookie=f"link={token}").status == 502
        assert get("/api/v1/status", Authorization=f"Bearer {token}").status == 502
    log = (tmp_path / "caddy.log").read_text("utf-8")
    assert ("/l/hidden" in log, "/api/v1/status" in log, token in log) == (True, True, False)
