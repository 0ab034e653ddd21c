"""All that may be done now but moving, as ready-made commands, so that a page needs no rules.

Candidates are proposed freely in `offers`, and judged by the rules on the audience's own view.
Those that are accepted are offered with their cost, and the refusals explain the rest.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal
from campaign.kernel.words import listing, name_order, pick
from scenarios.europa import commands
from scenarios.europa.model.state import Choice
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.offers import air, ground, landings, sea, side
from scenarios.europa.offers.costs import costed
from scenarios.europa.offers.proposals import Action, Proposal, Proposals, judge, plain
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.orders import phases_for
from scenarios.europa.view import HexView

__all__ = ["Action", "ActionGroup", "actions", "all_orders", "why_not"]


class ActionGroup(NamedTuple):
    """One kind of thing to do, such as "Bomb port", with an action for each target. With no
    actions it has the `reason` why, and is `minor` if few would look for it just now."""

    title: str
    actions: list[Action]
    reason: str = ""
    minor: bool = False


def actions(view: HexView, unit_id: str | None = None) -> list[ActionGroup]:
    """What one piece may do, or with None the side as a whole."""
    return [group for group in all_orders(view, [unit_id] if unit_id else []) if group.actions]


def all_orders(view: HexView, picked: Sequence[str] = ()) -> list[ActionGroup]:
    """What some pieces in one place may and may not do together. With none, the same for the side
    as a whole: answers, arrivals, replacements, supplies, mines, ending the phase and standing
    instructions. Moves by land are in `queries.reach`."""
    if view.verdict:
        return []
    game, proposals = view.game, list[Proposal]()
    if view.audience in (view.awaited, GM):
        if not view.choice:
            proposals += _for_pieces(view, picked) if picked else side.for_side(game)
        elif not picked:
            proposals += _answers(game, view.choice)
    if not picked and view.audience != GM:
        proposals += _instructions(view)
    by_title: dict[str, list[Proposal]] = {}
    for each in proposals:
        by_title.setdefault(each.title, []).append(each)
    return [_judged(game, title, group) for title, group in by_title.items()]


def why_not(view: HexView, action: Action) -> str:
    """Why the rules refuse it; empty if they do not."""
    try:
        judge(view.game, action.command, action.before)
    except Refusal as refusal:
        return str(refusal.faults[0])
    return ""


def _judged(game: Game, title: str, proposals: Sequence[Proposal]) -> ActionGroup:
    """Of many refusals, the commonest is the one that holds wherever the order is aimed."""
    legal: dict[str, Action] = {}
    reasons: Counter[str] = Counter()
    is_minor = all(each.minor for each in proposals)
    for _, action, sure, reason, _ in proposals:
        if action.label in legal:
            continue
        if not sure and game.state.phase not in (phases := phases_for(game, action.command)):
            reason, is_minor = (
                f"In the {listing(phases, 'or')} phase" if phases else "Not in this game",
                True,
            )
        if reason:
            reasons[f"{reason}."] += 1
            continue
        try:
            found = None if sure else judge(game, action.command, action.before)
        except Refusal as refusal:
            reasons[str(refusal.faults[0])] += 1
        else:
            legal[action.label] = costed(game, action, found)
    if not legal:
        return ActionGroup(title, [], reasons.most_common(1)[0][0], is_minor)
    return ActionGroup(title, _in_order(legal.values()))


def _in_order(offered: Iterable[Action]) -> list[Action]:
    """Places go by name, and bare hexes after them. Anything else stays as it was proposed."""
    found = list(offered)
    if any(action.hex for action in found):
        found.sort(key=lambda action: (action.label == action.hex, name_order(action.label)))
    return found


def _answers(game: Game, choice: Choice) -> Proposals:
    """The usual answer, none, each option alone, and all. Any other mix is an `Answer` too."""
    labels = {option.id: option.label for option in choice.options}
    for picks in dict.fromkeys([choice.default, (), *((name,) for name in labels), tuple(labels)]):
        if choice.fewest <= len(picks) <= choice.most:
            label = listing(labels[name] for name in picks) or "None"
            at = picks[0] if len(picks) == 1 and picks[0] in game.board.number else None
            yield Proposal(choice.prompt, Action(label, at, commands.Answer(picks)), sure=True)


def _instructions(view: HexView) -> Proposals:
    for given in view.instructions.values():
        for kind, (now, usual, policies) in given.items():
            for policy in policies:
                if policy != now:
                    label = f"Usual: {usual}" if policy == "usual" else policy.capitalize()
                    title = f"Standing instruction: {kind} (now {now})"
                    yield plain(title, label, commands.Instruct(kind, policy))._replace(sure=True)


def _for_pieces(view: HexView, picked: Sequence[str]) -> Proposals:
    game, state = view.game, view.game.state
    names = [pick(name, (*state.units, *state.air, *state.ships), "unit") for name in picked]
    ships = [
        s for name in names if (s := state.ships.get(name)) and s.side == game.side and s.place
    ]
    found = (state.units.get(name) or state.air.get(name) for name in names)
    pieces = [piece for piece in found if piece and piece.side == game.side]
    in_play = [piece for piece in pieces if piece.status in ("on map", "off map")]
    troops = [piece for piece in in_play if isinstance(piece, Unit)]
    flight = [piece for piece in in_play if isinstance(piece, AirUnit)]
    if troops:
        yield from landings.for_troops(game, troops)
    if afoot := [unit for unit in troops if unit.hex]:
        yield from ground.fighting(view, afoot)
    yield from sea.for_convoy(game, ships, troops)
    yield from sea.for_ships(game, ships)
    if troops:
        yield from sea.for_troops(game, troops, ships)
    if flight:
        yield from air.flying(game, flight, troops)
    if troops and not any(each.is_transport for each in flight):
        yield from air.being_flown(game, troops)
    yield from side.special_for(game, [piece.id for piece in (*pieces, *ships)])
    if state.phase == "set-up" and (placed := [piece for piece in in_play if piece.hex]):
        yield from side.deploying(game, placed)
    yield from ground.regrouping(game, troops)
    yield from ground.working(game, afoot)
    for piece in pieces:
        if piece.status == "waiting":
            yield from side.arrivals(game, piece)
        if isinstance(piece, Unit):
            yield from side.rebuilding(game, piece)
