"""Which tests `--quick` keeps: the rules, forms and reports, and the console's main paths.

None of them starts a browser or a server.
"""

from fnmatch import fnmatchcase

# Patterns of node ids, after "tests/".
KEPT = (
    "campaign/*",
    "forms/*",
    "reports/*",
    "scenarios/*",
    "promises/*",
    "gm_console/test_cli_orders.py*",
    "gm_console/test_cli_steps.py*",
    "gm_console/test_store.py*",
    "gm_console/test_template_lines.py*",
    "test_manual.py::test_links_*",
)
EXCEPT = (
    "*postgres*",
    "*libreoffice*",
    "*fuzz.py*",
    "reports/test_hex_papers.py*",
    "reports/test_lgeneral.py*",
    "scenarios/europa/test_*computer.py*",
    "scenarios/europa/test_whole_titles.py*",
    "scenarios/sector_battle/test_results.py*",
)


def is_quick(test):
    name = test.nodeid.removeprefix("tests/")
    kept = any(fnmatchcase(name, pattern) for pattern in KEPT)
    return kept and not any(fnmatchcase(name, pattern) for pattern in EXCEPT)
