"""Two commanders on one side of a full battle: each moves their own division (K15.7)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing
from gm_console.desk.campaign.battle_players import commander_of
from gm_console.desk.core.actors import Actor
from gm_console.desk.hex.parent_battle import ParentBattle
from scenarios.europa.commands import Command, EndPhase, EndTurn, Special
from scenarios.europa.model.basics import Side
from scenarios.europa.referee import HexState, Scenario
from scenarios.europa.titles.full_battle.companies import finished
from scenarios.europa.titles.full_battle.orders import FINISH

THE_COMPUTER = "the computer"


def computer_seat(division: str) -> str:
    """As the game's settings list one that its commander has left to the computer."""
    return f"division {division}"


class Commanders(NamedTuple):
    """`names` has who commands each division of one side. One that is not there is anyone's on
    that side. `to_play` are those that have counters, and have not ended this turn."""

    scenario: Scenario
    names: dict[str, str]
    to_play: list[str]

    @property
    def is_left_to_computer(self) -> bool:
        """For the rest of this turn. It plays its divisions once the people have played theirs."""
        return {self.names[division] for division in self.to_play} == {THE_COMPUTER}

    def own(self, actor: Actor) -> list[str]:
        return [division for division, name in self.names.items() if name == actor.name]

    def closed_to(self, actor: Actor) -> dict[str, str]:
        """Its comrades' divisions, each with its commander."""
        others = self.names.items() if actor.role != GM else ()
        return {division: name for division, name in others if name != actor.name}

    def waited_for(self, actor: Actor) -> list[str]:
        """Its comrades who have yet to play, once it has nothing left to play itself."""
        is_done = set(self.own(actor)).isdisjoint(self.to_play)
        return self._comrades_to_play(actor) if is_done else []

    def closing(self, actor: Actor) -> Command:
        """What this actor's end of the turn is."""
        if names := self.waited_for(actor):
            raise refuse(f"You have ended this turn. It waits for {listing(names)}", "F10")
        own = tuple(each for each in self.own(actor) if each in self.to_play)
        return Special(FINISH, own) if self._comrades_to_play(actor) else EndTurn()

    def _comrades_to_play(self, actor: Actor) -> list[str]:
        return [name for each, name in self.closed_to(actor).items() if each in self.to_play]

    def judged(self, actor: Actor, commands: Sequence[Command]) -> list[Command]:
        """The orders as this actor may give them."""
        closed = self.closed_to(actor)
        for division in (each for order in commands for each in self.divisions_in(order)):
            if division in closed:
                raise refuse(f"{division} is moved by {closed[division]}", "F10")
        ends = isinstance(self.closing(actor), Special) if any(map(_ends, commands)) else False
        return [self.closing(actor) if ends and _ends(order) else order for order in commands]

    def divisions_in(self, order: Command) -> Iterator[str]:
        named = {*getattr(order, "units", ()), *getattr(order, "ships", ())}
        named.add(getattr(order, "unit", ""))
        if isinstance(order, Special) and order.verb == FINISH:
            yield from order.units
        for name, company in self.scenario.companies.items():
            if name in named or company.battalion in named:
                yield company.division


def commanders_of(
    field: ParentBattle | None,
    scenario: Scenario,
    state: HexState,
    side: Side,
    computer_seats: Sequence[str],
) -> Commanders:
    if not (field and scenario.is_by_companies):
        return Commanders(scenario, {}, [])
    names = {
        force.dsu: THE_COMPUTER if computer_seat(force.dsu) in computer_seats else name
        for force in field.battle.forces_of(field.sides[side])
        if (name := commander_of(field.campaign, field.battle, force))
    }
    standing = {each.division for unit, each in scenario.companies.items() if state.units[unit].hex}
    return Commanders(scenario, names, [d for d in names if d in standing - {*finished(state)}])


def _ends(order: Command) -> bool:
    return isinstance(order, EndPhase | EndTurn)
