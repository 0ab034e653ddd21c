"""A dice file that was saved earlier is checked against all that has been published since."""

import json

import pytest

from tests.console import pdf_text
from tests.web import upload, words


def dice_file(visitor):
    return visitor.get("dice.json").json


def altered(proof, **changes):
    first, *rest = proof["rolls"]
    return proof | {"rolls": [first | (changes or {"value": first["value"] % 10 + 1}), *rest]}


def check(site, saved):
    """What the page and the command say of a saved file."""
    ann, console = site("Wiking"), site.console
    page = ann.post("dice", file=upload("dice.json", json.dumps(saved)))
    now, then = (
        console.file(name, json.dumps(proof))
        for name, proof in (("now.json", dice_file(ann)), ("then.json", saved))
    )
    return page, console.run("verify", now, "--against", then)


@pytest.mark.parametrize("days_since", [0, 2])
def test_an_altered_roll_in_a_saved_file_is_caught(site, mustered, days_since):
    mustered("advance")
    saved = dice_file(site("Wiking"))
    for _ in range(days_since):
        mustered("advance", "--force")
    page, command = check(site, saved)
    assert (command.exit_code, "alert good" in page.text) == (0, bool(days_since))
    page, command = check(site, altered(saved))
    assert (command.exit_code, "alert good" in page.text) == (1, False)
    assert "then.json: The roll “weather”" in command.stderr
    assert "Something does not match. The roll “weather”" in words(page)


@pytest.mark.parametrize("change", [{"value": 2}, {"label": "wind"}])
def test_a_roll_by_hand_that_has_changed_or_gone_is_never_passed_as_good(site, opened, change):
    saved = altered(dice_file(site("Wiking")), **change)
    opened("advance", "--force")
    page, command = check(site, saved)
    assert "alert good" not in page.text
    assert all("Only an undo" in said for said in (words(page), command.stdout))


def test_at_muster_nobody_is_told_to_save_a_file_without_hashes(site, mustered):
    ann = site("Wiking")
    saved = dice_file(ann)
    assert 'dice.json"' not in ann.get("dice").text
    assert "once the first day is open" in ann.text("dice")
    assert "no hashes yet" in mustered("verify", mustered.file("muster.json", json.dumps(saved)))
    mustered("advance")
    assert "Save your dice file today" in ann.text()
    mustered("advance", "--force")
    page, command = check(site, saved)
    assert "alert good" not in page.text
    assert "and for no roll" in command.stdout
    assert "hashes are those saved" not in command.stdout


def test_the_first_secrets_hash_is_published_but_opens_no_story(site, opened):
    ann = site("Wiking")
    promise = dice_file(ann)["first_secret_hash"]
    assert [promise in ann.text(page) for page in ("", "days", "dice")] == [False, False, True]
    report = pdf_text(ann.get("days/4/report.pdf").data)
    assert report.index("The forecast is") < report.index("first dice secret")
    assert promise in report
