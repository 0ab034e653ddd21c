"""The set-up and the turn report of a hex game."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from campaign.kernel.events import GM, Event
from campaign.kernel.refusal import Refusal
from reports.hexes.mixed_numbers import with_mixed_numbers
from reports.hexes.setup import setup_pdf
from reports.hexes.turn import turn_pdf
from reports.paper.pdf import PAGE_WIDTH
from scenarios.europa.commands import Instruct
from scenarios.europa.computer.self_play import dice_for
from scenarios.europa.model.state import LandingPlan
from scenarios.europa.referee import apply, start, view_for
from tests.reports.hex_games import AWKWARD, INVASION, after, holland, opening, plain
from tests.reports.papers import pages_of, text_extents, text_of


@pytest.fixture(scope="module")
def setup_text():
    return text_of(setup_pdf(opening(holland(), "allied")))


@pytest.fixture(scope="module")
def invasion_text():
    return text_of(turn_pdf(view_for("axis", holland(), *after(INVASION)), INVASION))


def test_the_setup_lists_every_unit_with_its_place_arrival_or_cost(setup_text):
    scenario = holland()
    pieces = (*scenario.units, *scenario.air)
    cards = sorted((setup_text.index(f"{p.name} {p.counter} · {p.id}"), p.id) for p in pieces)
    card_of = {name: setup_text[at:end] for (at, name), (end, _) in pairwise([*cards, (None, "")])}
    for piece in pieces:
        posting = scenario.schedule.get(piece.id)
        assert piece.hex in card_of[piece.id]
        if posting and posting.cost is not None:
            assert f"Costs {posting.cost} VP" in card_of[piece.id]
        elif posting and posting.arrives:
            assert f"Arrives {posting.arrives}" in card_of[piece.id]


def test_the_setup_gives_the_turns_levels_and_special_rules(setup_text):
    terms = holland().terms
    assert all(f"{turn.day} {turn.name}" in setup_text for turn in holland().turns)
    assert all(rule.rule in setup_text for rule in terms.special_rules)
    assert all(rule.text[:50] in setup_text for rule in terms.special_rules)
    best, next_best, *_ = terms.victory.levels
    bounds = f"at least {next_best.at_least}, less than {best.at_least}"
    assert f"{next_best.name} Allied {bounds}" in setup_text
    assert "No optional rule is in force" in setup_text


def test_the_setup_prints_the_scenarios_own_charts(setup_text):
    table = holland().charts.combat
    for roll, results in enumerate(table.rows, table.lowest_roll):
        assert f"{roll} {' '.join(results)}" in setup_text
    assert "Canal intensive 2 2 2 3 -1 C/m attackers × 1/2; no AECA or AECD" in setup_text
    assert "Narrow strait +2 Attackers × 1/4; no ZOC across it" in setup_text
    assert "Supplies by sea 5 RE" in setup_text


def test_the_setup_owns_to_its_reconstructions_and_credits_the_data(setup_text):
    for note in (holland().map.note, holland().forces_note, holland().charts.note):
        assert "reconstruction" in note
        assert note in setup_text
    assert "GeoNames (CC BY 4.0)" in setup_text


def test_a_turn_report_tells_each_event_with_its_rolls_and_rule(invasion_text):
    events = [event for event in after(INVASION)[1] if event.day == INVASION]
    assert any(event.rolls for event in events)
    for event in events:
        if event.kind != "turn" and event.shown_to("axis"):
            assert with_mixed_numbers(event.text)[:60] in invasion_text
            assert event.rule in invasion_text
        if event.kind == "combat":
            assert f"Die: {event.rolls[0]}." in invasion_text


def test_a_turn_report_has_weather_points_losses_and_what_is_left(invasion_text):
    view = view_for("axis", holland(), *after(INVASION))
    assert "WEATHER Clear" in invasion_text
    assert f"AXIS POINTS {view.points['axis']} VP" in invasion_text
    losses = invasion_text.partition("Losses")[2].partition("What happened")[0]
    assert any(unit.status == "eliminated" for unit in view.units.values())
    for unit in view.units.values():
        assert (f"{unit.name} Eliminated" in losses) == (unit.status == "eliminated")
        assert (f"{unit.name} {unit.id} {unit.counter}" in invasion_text) == bool(unit.hex)


def test_a_turn_report_leaves_out_other_turns():
    text = text_of(turn_pdf(view_for("axis", holland(), *after(INVASION)), 2))
    assert "Neither side lost a unit" in text
    assert "Attack on" not in text


def test_weather_rolled_for_the_next_turn_is_called_so():
    state, _ = start(holland())
    view = view_for("axis", holland(), replace(state, day=7, phase="initial"))
    assert "WEATHER FOR MAY II 40" in text_of(turn_pdf(view, 6))
    assert "so far: the initial phase" in text_of(turn_pdf(view, 7))


@pytest.mark.parametrize("day", [0, 2, 99])
def test_there_is_no_report_for_a_turn_that_has_not_begun(day):
    with pytest.raises(Refusal, match=f"no report for turn {day}"):
        turn_pdf(opening(holland()), day)


def test_a_sides_secrets_change_nothing_in_the_papers_of_others():
    scenario = holland()
    state, events = start(scenario)
    told = apply(scenario, state, "axis", Instruct("retreat", "ask"), dice_for(1))
    plotting = replace(told.state, plans={scenario.units[-1].id: LandingPlan("0623", 1)})
    skipped = Event(1, "set-up", "skipped", "E9.1", "Skipped “attack 0822”", ("axis", GM))

    def papers(audience, state, events):
        view = view_for(audience, scenario, state, events)
        return turn_pdf(view, 1), setup_pdf(view)

    secrets = [*events, *told.events, skipped]
    for outsider in ("allied", "public"):
        assert papers(outsider, plotting, secrets) == papers(outsider, state, events)
    for insider in ("axis", GM):
        report, _ = papers(insider, plotting, secrets)
        assert "Orders that were skipped Skipped “attack 0822” E9.1" in text_of(report)
        assert told.events[0].text in text_of(report)
        assert all("EYES ONLY" in page for page in pages_of(report))


def test_awkward_names_stay_text_and_on_the_page():
    view = opening(plain(name=AWKWARD + " and more" * 30))
    for pdf in (setup_pdf(view), turn_pdf(view, 1)):
        assert AWKWARD in text_of(pdf)
        assert all(0 < left <= right < PAGE_WIDTH for left, right, _ in text_extents(pdf))


def test_a_large_map_has_close_ups_only_where_there_are_units():
    pages = pages_of(turn_pdf(opening(plain(size=60)), 1))
    (close_up,) = (page for page in pages if "Close-up:" in page)
    assert "0303" in close_up
