"""The hex that the reader looks at, and the companies that are picked."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from werkzeug.datastructures import MultiDict

from campaign.kernel.refusal import Refusal
from campaign.kernel.words import counted, listing, name_order
from gm_console.web.hex_board.selection import Selection, look_at
from scenarios.europa.actions import Action, why_not
from scenarios.europa.commands import Command, Deploy, Move
from scenarios.europa.model.units import Unit
from scenarios.europa.titles.full_battle import options
from scenarios.europa.titles.full_battle.companies import finished
from scenarios.europa.titles.full_battle.figures import is_artillery
from scenarios.europa.view import HexView


@dataclass
class BattleSelection(Selection):
    """`closed` are the divisions that others command. At an enemy's hex the `picked` are those
    who would attack it, and `coming` were picked before it was clicked."""

    closed: Collection[str] = ()
    is_open: bool = True
    coming: Sequence[str] = ()

    @property
    def may_act(self) -> bool:
        return self.is_open and super().may_act

    @property
    def is_set_up(self) -> bool:
        return self.view.phase == "set-up"

    @property
    def at_enemy(self) -> bool:
        game = self.view.game
        return self.may_act and not self.is_set_up and game.holder(self.at) not in (None, game.side)

    @cached_property
    def at_command(self) -> dict[str, Unit]:
        """The counters that the reader may give orders to now."""
        game = self.view.game
        barred, companies = {*self.closed, *finished(game.state)}, game.scenario.companies
        own = game.troops(game.side) if self.may_act else ()
        return {unit.id: unit for unit in own if companies[unit.id].division not in barred}

    @cached_property
    def battalions(self) -> dict[str, list[Unit]]:
        """Its guns go by a name of their own, since they should not follow it into an attack."""
        companies, found = self.view.scenario.companies, dict[str, list[Unit]]()
        mixed = {companies[u.id].battalion for u in self.at_command.values() if not is_artillery(u)}
        for unit in self.at_command.values():
            name = companies[unit.id].battalion
            found.setdefault(name + " guns" * (is_artillery(unit) and name in mixed), []).append(
                unit
            )
        order = sorted(found, key=lambda name: (is_artillery(found[name][0]), _by_regiment(name)))
        return {name: found[name] for name in order}

    @property
    def units(self) -> list[Unit]:
        return [self.at_command[name] for name in self.picked]

    def party_of(self, unit: Unit) -> list[str]:
        """With those of its battalion that can go along, and do not hold an objective."""
        members = next(each for each in self.battalions.values() if unit in each)
        return [each.id for each in members if each is unit or self.is_free(each, unit.hex)]

    def is_free(self, unit: Unit, leaving: str = "") -> bool:
        is_garrison = unit.hex in self.view.owners and unit.hex != leaving
        return options.can_move(self.view.game, unit) and (self.is_set_up or not is_garrison)

    def called(self, names: Sequence[str]) -> str:
        for battalion, members in self.battalions.items():
            if len(names) > 1 and {unit.id for unit in members}.issuperset(names):
                part = f"{counted(len(names), 'company', 'companies')} of "
                return part * (len(names) < len(members)) + battalion
        return listing(names)

    def going_to(self, names: Sequence[str], at: str) -> list[Command]:
        return [Deploy(name, at) for name in names] if self.is_set_up else [Move(tuple(names), at)]


def select(blank: BattleSelection, asked: MultiDict[str, str]) -> BattleSelection:
    """As on any hex page. `was` is the hex that was looked at before."""
    try:
        look_at(blank, asked.get("at", "").strip())
    except Refusal as refusal:
        blank.faults += map(str, refusal.faults)
    wanted, blank.coming = (
        [name for name in dict.fromkeys(asked.getlist(key)) if name in blank.at_command]
        for key in ("unit", "with")
    )
    if blank.at_enemy:
        game, coming = blank.view.game, [blank.at_command[name] for name in blank.coming]
        troops = [unit for unit in coming if not is_artillery(unit)]
        is_far = troops and all(game.distance(unit.hex, blank.at) > 1 for unit in troops)
        if is_far and not options.could_close_with(game, blank.at, troops):
            _offer_arrival(blank, quietly=False)
        return glance(blank, blank.at) if "unit" not in asked else _with(blank, wanted)
    if "unit" in asked or not blank.at:
        return _with(blank, wanted)
    choices = _choices(blank)
    if asked.get("was") == blank.at and blank.coming in choices:
        return _with(blank, choices[(choices.index(list(blank.coming)) + 1) % len(choices)])
    if blank.coming:
        _offer_arrival(blank, quietly=bool(choices))
    return _with(blank, choices[0] if choices else list(blank.coming))


def glance(blank: BattleSelection, at: str) -> BattleSelection:
    """At an enemy's hex, with all who could attack it. Anywhere else, with nothing picked."""
    blank.at = at
    if not blank.at_enemy:
        return blank
    party = options.usual_attackers(blank.view.game, at, list(blank.at_command.values()))
    return _with(blank, [unit.id for unit in party])


def blank_for(view: HexView, closed: Collection[str], is_open: bool) -> BattleSelection:
    return BattleSelection(view, [], closed=closed, is_open=is_open)


def _with(chosen: BattleSelection, picked: list[str]) -> BattleSelection:
    chosen.picked = picked
    return chosen


def _choices(chosen: BattleSelection) -> list[list[str]]:
    """What one click after another on a hex picks: its battalions, then its companies."""
    game = chosen.view.game
    here = [unit for unit in game.stack(chosen.at) if unit.id in chosen.at_command]
    here.sort(key=lambda unit: not options.can_move(game, unit))
    parties = (*(tuple(chosen.party_of(unit)) for unit in here), *((unit.id,) for unit in here))
    return [list(party) for party in dict.fromkeys(parties)]


def _offer_arrival(chosen: BattleSelection, quietly: bool) -> None:
    *first, last = chosen.going_to(chosen.coming, chosen.at)
    who = chosen.called(chosen.coming)
    label = f"Set up {who} here" if chosen.is_set_up else f"Move {who} as near as possible"
    offer = Action(label, chosen.at, last, tuple(first))
    if not (reason := why_not(chosen.view, offer)):
        chosen.joining = offer
    elif not quietly:
        chosen.faults.append(reason)


def _by_regiment(battalion: str) -> tuple[object, ...]:
    number, _, regiment = battalion.partition("/")
    return name_order(regiment), name_order(number)
