"""Warnings about a design that is legal, but probably not what its author meant."""

from collections.abc import Iterator
from difflib import get_close_matches

from campaign.definition import Setting, Side
from campaign.kernel.refusal import Fault
from campaign.kernel.words import fold, listing, shortened
from campaign.order_kinds import KINDS
from campaign.state import Campaign, State
from campaign.supply import joined_to_supply
from forms.design.rule_tables import standard_weather
from scenarios.battlefield.landscape import TERRAIN_STEMS
from scenarios.bundled import standard

_WINTER = (12, 1, 2)
_USUAL_TERRAINS = ("open", "rolling", "wooded", "hills", "mountains", "marsh", "desert", "town")
_ORDER_WORDS = {word.replace("+", "") for kind in KINDS.values() for word in kind.wordings}


def warnings_about(campaign: Campaign) -> Iterator[Fault]:
    """They are worded to suit a running campaign too, as a revision gives those that it causes."""
    setting, state = campaign.setting, campaign.opening
    for side in setting.sides.values():
        yield from _about_side(setting, state, side)
    yield from _about_dsus(setting, state)
    yield from _about_ids(setting, state)
    yield from _about_terrain(setting)
    yield from _about_rules(setting)
    yield from _about_weather(setting)
    if campaign.seed is not None:
        text = "The file has a seed, so anyone who has the file can foresee the dice"
        yield Fault(text, fix="Take it out for real play")


def _about_side(setting: Setting, state: State, side: Side) -> Iterator[Fault]:
    if not any(dsu.side == side.id for dsu in state.dsus.values()):
        yield Fault(f"The {side.name} side has no DSU", fix="Give it one, or nobody defends it")
    if lost := [sector for sector in side.supply if state.owners[sector] != side.id]:
        text = f"The {side.name} side draws supply from {listing(lost)}, which it does not own"
        yield Fault(text, "K9.1", fix="No supply comes from there until it is taken")
    joined = joined_to_supply(setting, state.owners, side.id)
    if won := [sector for sector in side.sudden_death if sector in joined]:
        text = f"The {side.name} side already holds {listing(won)}, and so wins as the day closes"
        yield Fault(text, "K12.1", fix="For sudden death, name sectors that it has to take")


def _about_dsus(setting: Setting, state: State) -> Iterator[Fault]:
    for dsu in state.dsus.values():
        if dsu.arrives > setting.last_day:
            text = f"{dsu.id} arrives on day {dsu.arrives}, after the last day, {setting.last_day}"
            yield Fault(text, "K1.5", fix="Bring it earlier, or it never plays")
        elif not dsu.on_map and state.owners[dsu.entry] != dsu.side:
            text = f"{dsu.id} is to arrive in {dsu.entry}, which the other side owns"
            fix = "Unless that is taken first, it goes to a supply sector or waits"
            yield Fault(text, "K1.5", fix=fix)
        elif dsu.on_map and not dsu.supplied:
            text = f"{dsu.id} stands in {dsu.sector}, out of supply"
            yield Fault(text, "K9.1", fix="Check the map and its side's supply sectors")


def _about_ids(setting: Setting, state: State) -> Iterator[Fault]:
    sectors = set(map(fold, setting.board.sectors))
    regiments = [rsu.id for _, rsu in state.rsus()]
    clashes = [(key, "a sector") for key in (*state.dsus, *regiments) if fold(key) in sectors]
    clashes += [(key, "an order") for key in regiments if fold(key) in _ORDER_WORDS]
    for key, other in clashes:
        text = f"The id {key} also names {other}, so written orders may be misread"
        yield Fault(text, fix=f"Give the unit another id, and keep {key} as its name")


def _about_terrain(setting: Setting) -> Iterator[Fault]:
    """A terrain may be called anything, so a strange word beside a known one must look misspelt."""
    known, usual = (*_USUAL_TERRAINS, *TERRAIN_STEMS), listing(_USUAL_TERRAINS, "or")
    by_terrain: dict[str, list[str]] = {}
    for sector in setting.board.sectors.values():
        by_terrain.setdefault(sector.terrain, []).append(sector.id)
    for terrain, sectors in by_terrain.items():
        words = terrain.casefold().split()
        strange = [word for word in words if not word.startswith(TERRAIN_STEMS)]
        near = [each for word in strange for each in get_close_matches(word, known, 1, 0.8)]
        what = f"The terrain “{shortened(terrain)}” of {shortened(listing(sectors))}"
        fix = f"Did you mean {near[0]}?" if near else f"Add a word such as {usual}"
        if strange == words:
            yield Fault(f"{what} has no known word, so it is fought over as open ground", fix=fix)
        elif near:
            yield Fault(f"{what} has a word that is not known, and has no effect", fix=fix)


def _about_rules(setting: Setting) -> Iterator[Fault]:
    rules, battle = setting.rules, setting.rules.battle
    special = {day for entry in rules.special_days for day in entry.days}
    if late := sorted(day for day in special if day > setting.last_day):
        text = f"Special rules for day {late[0]} come after the last day, {setting.last_day}"
        yield Fault(text, "K2.2", fix="Move them, or take them out")
    if not battle.major_loss <= battle.minor_loss <= battle.minor_victory <= battle.major_victory:
        text = "The points for a battle's results do not rise from major loss to major victory"
        yield Fault(text, "K7.5", fix="Put the four thresholds in order")
    # A spreadsheet stores 100% as 1.
    if 1 in (battle.ammunition, battle.ammunition_out_of_supply):
        yield Fault("Ammunition is 1%", "K7.5", fix="For 100%, type 100 without the sign")
    prizes = any(side.sudden_death for side in setting.sides.values())
    if not prizes and not any(sector.points for sector in setting.board.sectors.values()):
        text = "No sector has objective points, so the campaign can only be drawn"
        yield Fault(text, "K12.1", fix="Give points to the sectors that are worth fighting for")


def _about_weather(setting: Setting) -> Iterator[Fault]:
    usual = standard()
    elsewhere = set(setting.sides) != set(usual["sides"]) or setting.start.month not in _WINTER
    if elsewhere and setting.rules.weather == standard_weather(usual):
        text = "The weather is that of Hungary in January 1945, with its snow and mud"
        fix = "Unless that suits this front, give it a Weather sheet, or [[rules.weather]] in TOML"
        yield Fault(text, "K4", fix=fix)
