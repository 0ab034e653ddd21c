"""Making each order fall in the phase under whose heading it stands.

The referee plays an order in the first phase that allows it. Left at that, a move under
"Exploitation" would be made in the movement phase whenever no attack came between.
"""

from collections.abc import Iterable

from campaign.kernel.refusal import Fault, raise_any
from forms.hex_orders.draft import Entry
from scenarios.europa.commands import Answer, EndPhase, EndTurn, Instruct
from scenarios.europa.rules.orders import phases_for
from scenarios.europa.view import HexView


def in_their_phases(entries: Iterable[Entry], view: HexView) -> list[Entry]:
    """The entries, with the end of a phase put in wherever only a heading calls for it."""
    phases = view.turn.phases
    now = phases.index(view.phase)
    placed, faults = [], []
    for entry in entries:
        command, place, headed = entry
        if isinstance(command, EndPhase):
            now = (phases.index(command.phase) if command.phase in phases else now) + 1
        elif not isinstance(command, Answer | Instruct | EndTurn):
            allowed = phases_for(view.game, command)
            now = next((at for at in range(now, len(phases)) if phases[at] in allowed), now)
            if headed in allowed and headed not in phases:
                text = f"This turn has no {headed} phase"
                faults.append(Fault(text, place=place, fix="Take the order out"))
            elif headed in allowed and phases.index(headed) > now:
                now = phases.index(headed)
                placed.append(Entry(EndPhase(phases[now - 1]), place))
            elif headed in allowed and phases.index(headed) < now:
                text = f"This order is for the {headed} phase, which is over by then"
                faults.append(Fault(text, place=place, fix="Write the orders in the order of play"))
        placed.append(entry)
    raise_any(faults)
    return placed
