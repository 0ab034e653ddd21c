"""Maps on pages: a window of a large one, the public's copy, and the routes of a strategic move."""

import re
from html import unescape

import pytest
from flask import template_rendered
from pypdf import PdfReader

from tests.console import SMALL
from tests.web import Site, words


def large(side):
    row = " ".join(["A", "A", *["S"] * (side - 2)])
    design = SMALL.replace('["A A S S", "A A S S"]', str([row] * side))
    return design.replace("[sectors]", '[sectors]\nAK30 = { name = "Far Town" }')


def sectors(response):
    return re.findall(r'data-sector="(\w+)"', response.text)


@pytest.fixture
def vast(console):
    console("new", console.file("vast.toml", large(45)))
    console("seat", "Ann", "--dsu", "Wiking")
    console("advance")
    site = Site(console)
    yield site
    site.home.close()


def test_a_large_map_is_shown_through_a_window_that_moves(vast):
    public = vast("public")
    page = public.get()
    assert len(sectors(page)) == 11 * 11
    assert "Sectors A18 to K28, of a map of 45 x 45" in words(page)
    assert "← West" not in page.text
    east = unescape(re.search(r'href="([^"#]+)#map">East', page.text)[1])
    assert "Sectors J18 to T28" in words(public.get(east))
    assert "AK30" in sectors(public.get("days?day=4&at=far town"))
    assert "There is no sector “ZZ9”" in public.text("?at=ZZ9")
    assert "Sectors A1 to K11" in vast("Wiking").text()
    assert "Sectors A1 to K11" in vast.console("status")


def test_a_vast_maps_papers_hold_only_the_parts_with_troops(vast):
    paper = vast.console.file("day.pdf", vast("Wiking").get("days/4/report.pdf").data)
    text = " ".join(page.extract_text() for page in PdfReader(paper).pages)
    assert re.findall(r"Sectors \w+ to \w+", text) == ["Sectors A1 to L12"]


def test_strategic_moves_are_named_or_the_reason_is_given(site, opened):
    ann = site("Wiking")
    assert "No strategic move is possible. Wiking cannot make an SMO with the enemy" in ann.text()
    opened("amend", "Wiking.sector=A2", "--why", "A test")
    assert "A1 → B1 → C1 Dunaalmás" in ann.text()
    opened("amend", "Pz5.fatigue=2", "--why", "A test")
    assert "would be fatigued at 3 FAPO, so it cannot make an SMO (K8.1)" in ann.text()


def test_the_public_page_is_drawn_once_until_something_public_changes(site, opened):
    public, drawn = site("public"), []

    def note(app, template, **more):
        drawn.append(template.name)

    with template_rendered.connected_to(note, site.app):
        assert public.text("days") == public.text("days")
        assert drawn == ["days.html"]
    for change, news in (
        (("deadline", "2038-01-08 20:00"), "Friday 8 January"),
        (("deadline", "pause"), "The GM paused it"),
        (("advance", "--force"), "The front on day 5"),
    ):
        opened(*change)
        assert news in public.text()
    first, second = (public.get("days/4/report.pdf") for _ in range(2))
    assert (second.data, second.mimetype) == (first.data, "application/pdf")


def test_one_browsers_message_is_not_kept_for_the_next(site, opened):
    first, second = site("public"), site("public")
    with first.client.session_transaction() as session:
        session["_flashes"] = [("message", "Received: Pz5 MOB C2")]
    assert "Pz5 MOB" in first.text("days")
    assert "Pz5 MOB" not in second.text("days")
