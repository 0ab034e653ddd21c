"""The real console, in a process of its own on a free port."""

import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def serving(home, port=0):
    command = [sys.executable, "-m", "gm_console", "--home", str(home), "serve", f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert any(line.startswith("Next:") for line in server.stdout), "It did not start"
            yield server
        finally:
            server.terminate()
