"""The reader of scenario.toml."""

from itertools import pairwise

from campaign.kernel.refusal import Refusal, raise_any
from forms.hex_scenario.maps import UNKNOWN_MAP, check_known, tests_for
from forms.toml.reader import TomlSection
from forms.toml.validate import read_as
from scenarios.europa.model.basics import FULL_TURN, date_number
from scenarios.europa.model.charts import Charts
from scenarios.europa.model.hexmap import Map
from scenarios.europa.model.scenario import FULL_BATTLE
from scenarios.europa.model.terms import Terms
from scenarios.europa.titles import OPTIONS, TITLES, chosen_options


def read_terms(top: TomlSection, hexmap: Map, charts: Charts) -> Terms:
    terms = read_as(Terms, top, tests_for(hexmap))
    _check_rules(top, terms, hexmap)
    if date_number(terms.last_turn) < date_number(terms.first_turn):
        top.fault("last_turn", "The last turn comes before the first", "Give a later one")
    for index, turn in enumerate(terms.special_turns):
        if (turn.id, turn.phases) == ("set-up", ("set-up",)):
            continue
        if not turn.phases or turn.phases != tuple(p for p in FULL_TURN if p in turn.phases):
            text = f"The phases must be some of {', '.join(FULL_TURN)}, in that order"
            top.fault(("special_turns", index, "phases"), text, "Correct the list")
    check_known(top, ("climate",), terms.climate, charts.climate, "weather zone")
    for zone in terms.zones:
        check_known(top, ("zones", zone), zone, charts.climate, "weather zone")
    marks = [level.at_least for level in terms.victory.levels]
    given = [mark for mark in marks if mark is not None]
    if marks != [*given, None] or any(higher <= lower for higher, lower in pairwise(given)):
        fix = "List them from the highest “at_least” down, and give the last none"
        top.fault(("victory", "levels"), "The levels of victory are out of order", fix)
    raise_any(top.faults)
    return terms


def _check_rules(top: TomlSection, terms: Terms, hexmap: Map) -> None:
    # A full battle needs a campaign's platoons, which no scenario file has.
    check_known(top, ("rules",), terms.rules, [t for t in TITLES if t != FULL_BATTLE], "title")
    for index, name in enumerate(terms.options):
        try:
            chosen_options(terms.rules, [name])
        except Refusal as refusal:
            for fault in refusal.faults:
                top.fault(("options", index), fault.text, fault.fix or "See `konrad hex options`")
    for amendment in filter(None, [TITLES.get(terms.rules), *map(OPTIONS.get, terms.options)]):
        for name in amendment.figures:
            if name not in terms.figures:
                top.fault("figures", f"These rules need the figure “{name}”", "Add it")
        for name in amendment.areas:
            if name not in hexmap.areas and hexmap is not UNKNOWN_MAP:
                top.fault("rules", f"These rules need “{name}” on the map", "Add it as a region")
