"""A PostgreSQL server of the tests' own, which listens only on a socket in a private folder."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

PASSWORD = "sample-password"


def programs():
    """The folder of the server's programs, if they and the driver are here."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    usable = os.name == "posix" and find_spec("psycopg")
    return next((Path(path).resolve().parent for path in found[::-1] if path and usable), None)


class Server:
    def __init__(self, folder):
        self.folder = folder
        self._numbers = itertools.count(1)
        # PostgreSQL will not run as root.
        as_nobody = {"user": 65534, "group": 65534, "extra_groups": []}
        self._how = {"cwd": folder, **(as_nobody if os.geteuid() == 0 else {})}
        (folder / "password").write_text(PASSWORD)
        for path in (folder, folder / "password") if os.geteuid() == 0 else ():
            os.chown(path, 65534, 65534)
        options = "-D data -U konrad -A password --pwfile password -E UTF8 --no-locale --no-sync"
        initdb = [programs() / "initdb", *options.split()]
        subprocess.run(initdb, check=True, capture_output=True, **self._how)

    def start(self):
        import psycopg

        settings = ["listen_addresses=", f"unix_socket_directories={self.folder}", "port=5432"]
        command = [programs() / "postgres", "-FD", "data", *(f"--{each}" for each in settings)]
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._how)
        for _ in range(600):
            with suppress(psycopg.OperationalError):
                return self.run("SELECT 1")
            time.sleep(0.05)
        raise AssertionError((self.folder / "log").read_text())

    def stop(self):
        self._process.send_signal(signal.SIGINT)
        self._process.wait()

    def url(self, database):
        place = f"host={quote(str(self.folder))}&port=5432"
        return f"postgresql://konrad:{PASSWORD}@/{database}?{place}"

    def run(self, statement, url=""):
        import psycopg

        with psycopg.connect(url or self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, options=""):
        name = f"club{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name} {options}")
        return self.url(name)


@contextmanager
def running_server():
    # Not under pytest's folder: a socket's path must be short, and the server's user must reach it.
    with tempfile.TemporaryDirectory(prefix="konrad-pg-") as folder:
        server = Server(Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop()
