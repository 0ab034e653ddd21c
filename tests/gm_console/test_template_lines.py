"""The formatter leaves a long expression as it is, so the limit is held here."""

from pathlib import Path

from gm_console import web

LONGEST = 140


def test_no_line_of_a_template_is_too_long():
    templates = list((Path(web.__file__).parent / "templates").rglob("*.html"))
    too_long = [
        f"{template.name}:{number}"
        for template in templates
        for number, line in enumerate(template.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > LONGEST
    ]
    assert templates
    assert too_long == []
