"""Groups of orders, laid out for the panel."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaign.kernel.words import listing, name_order
from gm_console.web.hex_board.moves import MODES
from gm_console.web.hex_board.selection import Selection, order_text
from scenarios.europa.actions import Action, ActionGroup
from scenarios.europa.commands import Answer, Attack, EndPhase, EndTurn, Instruct, Land

_MOST_BUTTONS, _MOST_LISTED = 3, 400


class Way(NamedTuple):
    """One way to give an order. One with a `link` is looked at there before it is given."""

    label: str
    note: str
    order: str
    link: str = ""


class Offer(NamedTuple):
    """`note` holds for all its ways. One with an `aim` has too many for buttons: that address
    marks them on the map. The panel scrolls to the first that `is_main`."""

    title: str
    note: str
    ways: list[Way]
    aim: str = ""
    is_main: bool = False


class Offers(NamedTuple):
    """`closed` and `seldom` have the titles of the impossible orders, each with its reason."""

    open: list[Offer]
    closed: list[tuple[str, str]]
    seldom: list[tuple[str, str]]


def for_picked(chosen: Selection) -> Offers:
    stuck = chosen.moves.closed if chosen.moves else {}
    moving = [ActionGroup(MODES[mode], [], why, mode != "ordinary") for mode, why in stuck.items()]
    if stuck and chosen.view.phase not in ("movement", "exploitation"):
        moving = [ActionGroup(MODES["ordinary"], [], "In the movement phase.", minor=True)]
    return _laid_out(chosen, [*moving, *chosen.groups])


def for_side(chosen: Selection) -> Offers:
    """But for what the panel has a place of its own for."""
    placed = EndPhase | EndTurn | Instruct | Answer
    groups = (
        g for g in chosen.side_groups if not any(isinstance(a.command, placed) for a in g.actions)
    )
    return _laid_out(chosen, sorted(groups, key=lambda group: name_order(group.title)))


def endings(chosen: Selection) -> list[Action]:
    offered = (action for group in chosen.side_groups for action in group.actions)
    return [action for action in offered if isinstance(action.command, EndPhase | EndTurn)]


def aiming(chosen: Selection) -> Offer | None:
    """Of very many hexes, only the named ones are listed."""
    if not (group := chosen.aimed):
        return None
    listed = group.actions
    if len(listed) > _MOST_LISTED:
        listed = [action for action in listed if action.label != action.hex]
    return Offer(group.title, _common_note(group.actions), _ways(chosen, listed, group.actions))


def _laid_out(chosen: Selection, groups: Sequence[ActionGroup]) -> Offers:
    return Offers(
        [_offer(chosen, group) for group in groups if group.actions],
        _by_reason(group for group in groups if group.reason and not group.minor),
        _by_reason(group for group in groups if group.reason and group.minor),
    )


def _offer(chosen: Selection, group: ActionGroup) -> Offer:
    title, actions = group.title, group.actions
    is_attack = isinstance(actions[0].command, Attack)
    if len(actions) > _MOST_BUTTONS and not is_attack and any(action.hex for action in actions):
        return Offer(title, _common_note(actions), [], chosen.address(aim=title))
    is_landing = isinstance(actions[0].command, Land)
    return Offer(title, _common_note(actions), _ways(chosen, actions, actions), is_main=is_landing)


def _ways(chosen: Selection, listed: Sequence[Action], whole: Sequence[Action]) -> list[Way]:
    common = _common_note(whole).split(". ")
    ways = []
    for action in listed:
        order, link = action.command, ""
        if isinstance(order, Attack) and not order.surprise:
            link = chosen.link_to(order.hex, order.units)
        note = ". ".join(part for part in action.note.split(". ") if part not in common)
        ways.append(Way(action.label, note, order_text(*action.commands), link))
    return ways


def _common_note(actions: Sequence[Action]) -> str:
    first, *others = (note.split(". ") for note in dict.fromkeys(a.note for a in actions))
    return ". ".join(part for part in first if all(part in other for other in others))


def _by_reason(groups: Iterable[ActionGroup]) -> list[tuple[str, str]]:
    titles: dict[str, list[str]] = {}
    for group in groups:
        titles.setdefault(group.reason, []).append(group.title)
    return [(_joined(each), reason) for reason, each in titles.items()]


def _joined(titles: Sequence[str]) -> str:
    """`Bring on A and B`, for `Bring on A` and `Bring on B`."""
    first, *others = titles
    words = first.split()
    verb = " ".join(words[: 2 if words[1:2] == ["on"] else 1]) + " "
    if not all(title.startswith(verb) for title in others):
        return listing(titles)
    return listing([first, *(title.removeprefix(verb) for title in others)])
