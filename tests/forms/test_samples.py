"""Every sample form, and every order of the case files, reads as it is said to."""

import json
import tomllib

import pytest

from campaign.fog import view_for
from forms.design.files import read_campaign
from gm_console.desk.campaign.receipts import orders_data
from tests.forms.position import SAMPLES, judged, opened, read, refused

EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
CASES = sorted((SAMPLES.parents[1] / "cases" / "konrad").glob("*.toml"))


@pytest.mark.parametrize("name", EXPECTED)
def test_sample(name):
    content, expected = (SAMPLES / name).read_bytes(), EXPECTED[name]
    if "refused" in expected:
        faults = refused(content)
        assert [word for word in expected["refused"] if word not in faults] == []
        return
    accepted, faults = judged(content)
    assert faults == ""
    assert accepted.keys() == expected["accepted"].keys()
    for dsu, wanted in expected["accepted"].items():
        orders = accepted[dsu]
        assert orders.by_rsu == wanted["orders"]
        assert (list(orders.plot), orders.night) == (wanted["plot"], wanted["night"])
        assert orders.retreat == wanted.get("retreat", "")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_case_file_orders_read_line_for_line(case):
    view = view_for("gm", *opened(read_campaign(case.read_bytes(), case.name)))
    for play in tomllib.loads(case.read_text(encoding="utf-8"))["play"]:
        typed = [line for line in play.get("orders", "").splitlines() if line.strip()]
        reading = read("\n".join(typed), view)
        written = [
            f"{line.rsu}: {line.order} {' '.join(line.plot)}".replace(" FORW", "").strip()
            for draft in reading.drafts
            for line in draft.lines
        ]
        assert written == [line for line in typed if not line.startswith(("DSU", "Notes"))]
        assert [fault for draft in reading.drafts for fault in draft.faults] == []


MESSAGES = json.loads((SAMPLES / "messages" / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", MESSAGES)
def test_message(name):
    content, expected = (SAMPLES / "messages" / name).read_bytes(), MESSAGES[name]
    accepted, faults = judged(content)
    if expected["means"] is None or (expected.get("or_ask") and not accepted):
        assert faults and not accepted
        return
    assert (faults, accepted.keys()) == ("", expected["means"].keys())
    for dsu, wanted in expected["means"].items():
        data = orders_data(accepted[dsu])
        assert {key: data[key] for key in wanted} == wanted
        assert expected.get("keeps", "") in " ".join(accepted[dsu].unread)
