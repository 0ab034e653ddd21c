import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from pypdf import PdfReader

from reports.daily import daily_report
from tests.reports.papers import (
    closed,
    fighting,
    grid,
    konrad_days,
    muster,
    pages_of,
    plotted,
    text_of,
)

AXIS_SECRETS = ("Germania", "Tiger503", "Latecomer", "Take the bridge", "Axis air", "AXIS AIR")
SOVIET_SECRETS = ("Gds217", "Ring", "713", "683", "Mines on the road", "SOVIET AIR")


@pytest.mark.parametrize(
    "part",
    [
        "Axis situation report Day 4 of 6 · 4 January 1945 · at the close of the day",
        "FORECAST Clear",
        "3 strikes, 3 assigned",
        "Axis 20 A1 Győr (5), C2 Székesfehérvár (15) D2",
        "Day, cold, visibility 20 Axis minor victory",
        "C1 1 DSU Guards",
        "Commander: Győr Anna",
        "C2 Székesfehérvár · in supply · 3 air strikes",
        "Germania motorized MOB C2 89/101 64/64 3 7 6 fatigued",
        "Tiger503 attached 26/26",
        "Tank riders: Germania. Notes: “Take the bridge first”",
        "Day 6 Latecomer A1 Győr 39 infantry",
        "The day battle for C2 Székesfehérvár The Axis attack",
        "Wiking attacked C2 Székesfehérvár from B2. K6.5",
    ],
)
def test_a_situation_report_holds(part):
    assert part in text_of(daily_report(closed().view("axis")))


def test_a_result_is_told_in_the_readers_words():
    assert "Soviet minor loss" in text_of(daily_report(closed().view("soviet")))


@pytest.mark.parametrize("moment", [plotted, fighting, closed])
@pytest.mark.parametrize(
    ("reader", "secrets"),
    [("axis", SOVIET_SECRETS), ("soviet", AXIS_SECRETS), ("public", AXIS_SECRETS + SOVIET_SECRETS)],
)
def test_no_paper_holds_another_sides_secrets(moment, reader, secrets):
    text = text_of(daily_report(moment().view(reader)))
    assert [secret for secret in secrets if secret in text] == []


def test_the_gm_is_told_every_one_of_those_secrets():
    text = " ".join(text_of(daily_report(moment().view("gm"))) for moment in (fighting, closed))
    assert [secret for secret in AXIS_SECRETS + SOVIET_SECRETS if secret not in text] == []


@pytest.mark.parametrize("reader", ["gm", "axis", "public"])
def test_every_event_of_a_busy_day_is_told(reader):
    view = max(konrad_days(), key=lambda day: len(day.state.battles)).view(reader)
    margins = r" K\d+\.\d+| Operation Konrad: .*? Page \d+ of \d+( FOR .*? ONLY)?"
    story = re.sub(margins, "", text_of(daily_report(view)))
    assert len(view.events) > 10
    assert [event.text for event in view.events if event.text not in story] == []


@pytest.mark.parametrize(
    ("reader", "stamp"), [("soviet", "FOR SOVIET EYES ONLY"), ("gm", "FOR THE GM'S EYES ONLY")]
)
def test_every_page_is_numbered_and_says_whose_it_is(reader, stamp):
    pages = pages_of(daily_report(konrad_days()[3].view(reader)))
    assert len(pages) > 2
    for number, page in enumerate(pages, 1):
        assert f"Page {number} of {len(pages)} {stamp}" in page


def test_the_bulletin_and_a_finished_campaign_are_for_all_eyes():
    assert "EYES" not in text_of(daily_report(closed().view("public")))
    last = text_of(daily_report(konrad_days()[-1].view("axis")))
    assert "EYES" not in last
    assert "side wins" in last
    assert "Soviet forces" in last


def test_a_day_in_progress_says_how_far_it_has_come():
    assert "before the first orders" in text_of(daily_report(muster().view("gm")))
    assert "no orders yet" in text_of(daily_report(muster().advanced().view("axis")))
    assert "Awaited" in text_of(daily_report(fighting().view("public")))


def test_dice_keys_come_last():
    pdf = daily_report(closed().view("axis"), {"day 4 public": "ab" * 32})
    assert f"day 4 public: {'ab' * 32}" in pages_of(pdf)[-1]


def test_hungarian_and_cyrillic_print_in_embedded_fonts():
    pdf = daily_report(closed().view("gm"))
    assert all(name in text_of(pdf) for name in ("Tát", "Székesfehérvár", "Győr", "Толбухин"))
    reader = PdfReader(BytesIO(pdf))
    assert reader.metadata.title.startswith("Bridge at Tát: The GM's report")
    for font in reader.pages[0]["/Resources"]["/Font"].values():
        assert "/FontFile2" in font["/FontDescriptor"]


def test_the_same_view_gives_the_same_bytes_from_any_thread():
    view = closed().view("gm")
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(daily_report, [view] * 8)) == {daily_report(view)}


def test_a_large_map_is_repeated_in_sheets_that_can_be_read():
    assert "Sectors S19 to Y25" in text_of(daily_report(grid(25, 25).view("public")))
    assert "Sectors" not in text_of(daily_report(grid(4, 1).view("public")))
