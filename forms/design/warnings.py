"""Warnings about a design that is legal, but probably not what its author meant."""

from collections.abc import Iterator

from campaign.definition import Setting, Side
from campaign.kernel.refusal import Fault
from campaign.kernel.words import listing
from campaign.state import Campaign, State
from campaign.supply import joined_to_supply
from forms.design.rule_tables import standard_weather
from scenarios.bundled import standard

_WINTER = (12, 1, 2)


def warnings_about(campaign: Campaign) -> Iterator[Fault]:
    setting, state = campaign.setting, campaign.opening
    for side in setting.sides.values():
        yield from _about_side(setting, state, side)
    yield from _about_dsus(setting, state)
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
        text = f"The {side.name} side already holds {listing(won)}, and so wins on the first day"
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
            text = f"{dsu.id} starts in {dsu.sector}, out of supply"
            yield Fault(text, "K9.1", fix="Check the map and its side's supply sectors")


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
