"""What all of Konrad's own connections share: whom they trust, and how they spell names."""

import ssl
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import SplitResult

import idna
import truststore

CONNECT_SECONDS = 20


def tls() -> ssl.SSLContext:
    """Trusts what the system trusts, which on Windows and macOS Python's own default does not."""
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def web_connection(address: SplitResult, seconds: float) -> closing[HTTPConnection]:
    """It follows no redirect."""
    host = ascii_host(address.hostname or "")
    if address.scheme == "https":
        return closing(HTTPSConnection(host, address.port, timeout=seconds, context=tls()))
    return closing(HTTPConnection(host, address.port, timeout=seconds))


def ascii_host(name: str) -> str:
    return name if name.isascii() else idna.encode(name, uts46=True).decode()


def ascii_address(address: str) -> str:
    local, _, domain = address.rpartition("@")
    return f"{local}@{ascii_host(domain)}"
