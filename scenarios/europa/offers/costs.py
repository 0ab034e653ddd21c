"""What an order costs and risks, in words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from campaign.kernel.words import counted, listing
from scenarios.europa import commands
from scenarios.europa.commands import Command
from scenarios.europa.offers.proposals import Action
from scenarios.europa.rules.air_strength import bombing_strength
from scenarios.europa.rules.air_transport import drop_modifier
from scenarios.europa.rules.airbases import range_times, range_to
from scenarios.europa.rules.engineering import demolition
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.landings import Landing
from scenarios.europa.rules.odds import assess
from scenarios.europa.rules.overruns import assess_overrun
from scenarios.europa.rules.sea import Convoy
from scenarios.europa.rules.shipping import port_mps
from scenarios.europa.rules.sizes import cargo_size
from scenarios.europa.rules.strength import Fight
from scenarios.europa.rules.voyages import Voyage, damage_number


def costed(game: Game, action: Action, found: object) -> Action:
    """`found` is what the rules worked out in judging it, or None if it was not judged."""
    order, tag = action.command, ""
    notes = list(_costs(game, order, found))
    voyage = found.passage if isinstance(found, Landing) else found
    if isinstance(voyage, Voyage):
        notes.insert(0, f"Takes {voyage.load} RE of transport")
        if risk := sinking_risk(game, voyage.origin, voyage.to):
            notes.append(f"Each ship has a {(tag := percent(risk))} risk of being sunk")
    elif isinstance(order, commands.Drop) and order.units:
        tag = percent(_drop_risk(game, order))
        notes.append(f"{tag} risk of being lost or disrupted")
    elif isinstance(order, commands.Fly) and order.mission == "ground support":
        flight = (game.state.air[name] for name in order.air)
        tag = f"+{sum(bombing_strength(game, air, order.mission, order.hex) for air in flight)}"
        notes += (f"Up to {tag} to the attack", "Only one air unit counts for each attacking RE")
    return action._replace(note=". ".join(filter(None, (*notes, action.note))), tag=tag)


def sinking_risk(game: Game, origin: str, to: str) -> Fraction:
    """The chance that interdiction harms one vessel."""
    if (needed := damage_number(game, game.side, origin, to)) is None:
        return Fraction(0)
    return Fraction(sum(a + b >= needed for a in range(1, 7) for b in range(1, 7)), 36)


def percent(chance: Fraction) -> str:
    return f"{round(100 * chance)}%"


def _costs(game: Game, order: Command, found: object) -> Iterator[str]:
    state, works = game.state, game.charts.engineering
    match order:
        case commands.Attack(surprise="") if isinstance(found, Fight):
            worked = assess(game, found)
            yield f"{worked.odds}, die {worked.modifier:+}"
        case commands.Overrun(names, at):
            yield f"{max(assess_overrun(game, at, game.own_units(names)).costs.values())} MP"
        case commands.Sail(names) if names[0] in state.units:
            if isinstance(found, Convoy) and found.ships:
                yield f"In {listing(map(str, found.ships))}"
            yield f"{max(port_mps(game, state.units[name]) for name in names)} MP"
        case commands.Sail(names):
            carriers = sum(state.ships[name].kind == "carrier" for name in names)
            if cost := carriers * Fraction(game.terms.sea.carrier_cost):
                yield f"Costs {cost} VP for each movement phase that ends with them on the map"
        case commands.ShipSupplies() if isinstance(found, Convoy):
            yield f"In {listing(map(str, found.ships))}"
        case commands.Land() if isinstance(found, Landing) and isinstance(found.passage, list):
            yield f"In {_ships(game, [loading.ship for loading in found.passage])}"
        case commands.Embark(_, names) if names:
            yield f"Takes {cargo_size(game, [state.units[name] for name in names])} RE of its hold"
        case commands.Airlift(flight) | commands.Drop(flight):
            yield f"Takes {counted(len(flight), 'transport aircraft', 'transport aircraft')}"
        case commands.Fly(flight, mission, at) if range_times(game, mission) > 1:
            planes = (state.air[name] for name in flight)
            if any(range_to(game, air, at) > air.counter.range for air in planes):
                yield f"At extended range, with {game.charts.air.extended_share} of the bombs"
        case commands.Bombard():
            yield "Spends the shells"
        case commands.Build():
            yield "Takes a whole turn"
        case commands.Demolish(name, what):
            hits, mps = demolition(game, state.units[name], what)
            yield f"{mps} MP" + f", for {hits} hits" * (hits > 1)
        case commands.Repair():
            yield f"{works.repair_mp} MP"


def _ships(game: Game, names: Sequence[str]) -> str:
    return listing(str(game.state.ships[name]) for name in dict.fromkeys(names))


def _drop_risk(game: Game, order: commands.Drop) -> Fraction:
    modifier = drop_modifier(game, game.state.units[order.units[0]], order.hex)
    return Fraction(
        sum(face + modifier <= game.charts.air.drop_disrupted for face in range(1, 7)), 6
    )
