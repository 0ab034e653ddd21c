"""Which tests `--quick` leaves out: those that take long, or start a browser, server or program."""

from fnmatch import fnmatchcase

# Patterns of node ids, after "tests/".
SLOW = (
    "browser/*",
    "test_packaging.py*",
    "*postgres*",
    "*libreoffice*",
    "reports/test_lgeneral.py*",
    "*/test_fuzz.py*",
    "*/test_design_fuzz.py*",
    "*/test_whole_*",
    "gm_console/test_backup*",
    "gm_console/test_crashes.py*",
    "gm_console/test_every_action.py*",
    "gm_console/test_races.py*",
    "gm_console/test_revise.py::test_undoing*",
    "gm_console/test_room.py::test_every_rule*",
    "gm_console/test_room.py::test_nothing*",
    "gm_console/test_simulate.py*",
    "gm_console/test_web_access.py*",
    "gm_console/test_web_routes.py*",
)
SERVERS = {"postbox", "provider"}


def is_quick(test):
    name = test.nodeid.removeprefix("tests/")
    slow = any(fnmatchcase(name, pattern) for pattern in SLOW)
    return not slow and SERVERS.isdisjoint(test.fixturenames)
