"""The report of one player turn of a hex game."""

from collections.abc import Iterator, Sequence
from functools import partial

from campaign.kernel.events import Event
from campaign.kernel.refusal import refuse
from reports.drawing.shapes import Group, Shape, Type
from reports.hexes.forces import write_cards, write_stacks
from reports.hexes.mixed_numbers import mixed, rewriter, rewritten
from reports.hexes.pages import start_paper, write_close_ups, write_whole_map
from reports.hexes.story import write_story
from reports.hexes.viewport import HexViewport
from reports.maps.symbols import battle
from reports.paper.document import SMALL, Document
from reports.paper.table import Column, Table
from reports.plain_text import capitalised
from scenarios.europa.model.basics import SIDES
from scenarios.europa.model.scenario import PlayerTurn
from scenarios.europa.view import HexView, Piece

_FIGHTS = frozenset({"combat", "overrun"})
_LOSSES = frozenset({"loss", "cadre"})


def turn_pdf(view: HexView, day: int, deadline: str = "") -> bytes:
    """`view` is the position at the end of that turn, or now. Its events of other days are left
    out."""
    if not 1 <= day <= view.day:
        raise refuse(f"There is no report for turn {day}", fix=f"Choose one from 1 to {view.day}")
    turn = view.scenario.turns[day - 1]
    events = rewritten(view, (event for event in view.events if event.day == day))
    swords = partial(_swords, events)

    document = start_paper(view, turn.name, _dateline(view, turn))
    document.tiles(_headlines(view, turn, events))
    if deadline:
        document.paragraph(deadline, Type(9, face="bold"))
    write_whole_map(document, view, swords)
    document.paragraph(
        "Crossed swords mark this turn's attacks and overruns. Close-ups are at the end, and the "
        "key to the map is in the set-up.",
        SMALL,
    )
    _write_skipped(document, events)
    _write_losses(document, view, events)
    write_story(document, events)
    _write_bulletin(document, view)
    for side in SIDES:
        write_stacks(document, view, side)
    write_close_ups(document, view, swords)
    return document.pdf()


def _dateline(view: HexView, turn: PlayerTurn) -> str:
    if turn.day < view.day:
        moment = "at the end of the turn"
    else:
        moment = "the game is over" if view.verdict else f"so far: the {view.phase} phase"
    return f"Player turn {turn.day} of {len(view.scenario.turns)} · {turn.date} · {moment}"


def _headlines(view: HexView, turn: PlayerTurn, events: Sequence[Event]) -> list[tuple[str, str]]:
    zones: dict[str, str] = {}
    for zone, name in sorted(view.weather.items()):
        zones[name] = zones.get(name, "") + zone
    weather = ", ".join(
        f"{letters} {name}" if len(zones) > 1 else name.capitalize()
        for name, letters in zones.items()
    )
    # Ending a turn opens the next, which may have rolled new weather.
    caption = "Weather" if view.turn.date == turn.date else f"Weather for {view.turn.date}"
    return [
        (caption, weather),
        ("Attacks and overruns", str(sum(event.kind in _FIGHTS for event in events))),
        # A full battle is scored only at its end.
        *(_score(view) if view.verdict or not view.scenario.is_by_companies else ()),
    ]


def _score(view: HexView) -> list[tuple[str, str]]:
    return [
        *((f"{side.title()} points", f"{mixed(view.points[side])} VP") for side in SIDES),
        ("Result", view.verdict.level) if view.verdict else ("If it ended now", view.level),
    ]


def _swords(events: Sequence[Event], sheet: HexViewport) -> Iterator[Shape]:
    for at in dict.fromkeys(event.place for event in events if event.kind in _FIGHTS):
        if at in sheet:
            x, y = sheet.centres[at]
            yield Group(x - 33, y - 31, battle(0, 0, night=False), 1.3)


def _write_skipped(document: Document, events: Sequence[Event]) -> None:
    if skipped := [event for event in events if event.kind == "skipped"]:
        document.heading("Orders that were skipped", keep=24)
        for event in skipped:
            document.item(event.text, event.rule)


def _write_bulletin(document: Document, view: HexView) -> None:
    label, rewrite = view.scenario.map.label, rewriter(view)
    mines = [f"{side.title()}, in {label(at)}" for at, side in view.minefields.items()]
    if sections := view.bulletin | ({"Known minefields": mines} if mines else {}):
        document.heading("How things stand")
        Table(document, (Column("Subject", 3), Column("Now", 8))).write(
            ("" if index else subject, rewrite(line))
            for subject, lines in sections.items()
            for index, line in enumerate(lines)
        )


def _write_losses(document: Document, view: HexView, events: Sequence[Event]) -> None:
    pieces: dict[str, Piece] = {**view.units, **view.air, **view.ships}
    fates: dict[str, list[str]] = {}
    for event in events:
        if event.kind in _LOSSES and event.unit in pieces:
            fate = event.text.removeprefix(f"{pieces[event.unit].name} is ")
            fates.setdefault(event.unit, []).append(capitalised(fate))
    # Under fog, an enemy that is gone is not among the pieces, and only the story tells of it.
    if not fates and view.scenario.is_by_companies:
        return
    document.heading("Losses", keep=60 if fates else 14)
    if not fates:
        document.paragraph("Neither side lost a unit.")
    for side in SIDES:
        if lost := [pieces[name] for name in fates if pieces[name].side == side]:
            document.keep(60)
            document.subheading(side.title())
            write_cards(document, lost, lambda piece: fates[piece.id])
