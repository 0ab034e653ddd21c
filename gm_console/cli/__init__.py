"""The command line: thin callers of the desk."""

from gm_console.cli.root import main

__all__ = ["main"]
