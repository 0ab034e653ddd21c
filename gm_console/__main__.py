"""`python -m gm_console` is the same as `konrad`."""

from gm_console.cli import main

main()
