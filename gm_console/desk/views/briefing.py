"""A campaign's briefing and its rule book."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec.structs import asdict

from campaign.definition import Setting
from campaign.kernel.events import GM
from campaign.kernel.words import counted, listing
from campaign.tables import Rules
from campaign.view import View
from gm_console.desk.campaign.game import reading
from gm_console.desk.campaign.posts import BRIEFING, READERS, ShownPost, posts_where
from gm_console.desk.core.actors import HOST, ORGANISER, Actor
from gm_console.desk.core.open_game import HEX_GAME
from gm_console.desk.core.settings import WAYS, Settings
from gm_console.store.home import Home
from gm_console.store.schema import Post
from reports.rule_book import special_days
from scenarios.bundled import bundled_campaign

_TABLES = {"weather": "the weather (K4.1, K4.2)", "aircraft": "aircraft (K4.6)"}


class Briefing(NamedTuple):
    """`words` are the GM's own, by side; those for everyone are under "". `sections` hold
    sentences under their headings."""

    view: View
    words: dict[str, ShownPost]
    sections: dict[str, list[str]]

    def as_text(self) -> str:
        words = [post.text for post in self.words.values()]
        lists = ("\n- ".join([title, *lines]) for title, lines in self.sections.items())
        return "\n\n".join([f"{self.view.setting.name}: the briefing", *words, *lists])


def briefing(home: Home, actor: Actor, audience: str = "") -> Briefing:
    with reading(home, actor, *READERS) as game:
        audience = game.audience(audience)
        view, options = game.view(audience), game.options
        posts = sorted(posts_where(game, Post.kind == BRIEFING), key=lambda post: post.side)
    sections = {
        "How it is won": _victory(view),
        **{f"The {s.name} side": _side(view, s.id) for s in view.setting.sides.values()},
        "Special days": special_days(view.setting, view.day),
        "How it is run": _running(options),
        "Where it differs from the usual rules": _differences(view.setting.rules),
    }
    return Briefing(
        view,
        {post.side: post for post in posts if audience == GM or post.side in ("", audience)},
        {title: found for title, lines in sections.items() if (found := list(lines))},
    )


def present_view(home: Home, actor: Actor, side: str = "") -> View:
    """For the map beside posts. In a side's room, the GM sees what that side sees."""
    with reading(home, actor, *READERS) as game:
        return game.view(game.audience(side if actor.role == GM else ""))


def rules_in_force(home: Home, actor: Actor) -> Setting:
    """The usual ones for whoever is in no campaign."""
    if actor.kind == HEX_GAME or actor.role in (HOST, ORGANISER):
        return standard_setting()
    with reading(home, actor, *READERS) as game:
        return game.view().setting


@cache
def standard_setting() -> Setting:
    from forms.design.files import read_campaign

    return read_campaign(bundled_campaign("konrad-1945"), "konrad-1945.toml").setting


def _victory(view: View) -> Iterator[str]:
    setting, first = view.setting, view.setting.first_day
    yield (
        f"Play runs from day {first}, {setting.date_of(first)}, "
        f"to day {setting.last_day}, {setting.date_of(setting.last_day)}."
    )
    prizes = [sector for sector in setting.board.sectors.values() if sector.points]
    yield (
        "After the last day, the side with more objective points wins. "
        "A sector counts only while it is in supply (K12.1)."
    )
    prizes.sort(key=lambda sector: -sector.points)
    yield f"The objectives: {listing(f'{s.label} ({s.points})' for s in prizes) or 'none'}."


def _side(view: View, side_id: str) -> Iterator[str]:
    side, label = view.setting.sides[side_id], view.setting.board.label
    yield f"It holds {counted(view.points[side_id], 'objective point')} today."
    if side.sudden_death:
        goals = listing((label[sector] for sector in side.sudden_death), "or")
        yield f"It wins at once by holding {goals}."
    if side.supply:
        yield f"Its supply comes from {listing(label[sector] for sector in side.supply)} (K9.1)."
    yield f"In flying weather it has {side.air[0]} to {side.air[1]} air strikes a day (K4.4)."
    dsus = view.dsus_of(side_id)
    if on_map := [f"{dsu.id} at {dsu.sector}" for dsu in dsus if dsu.on_map]:
        yield f"On the map: {listing(on_map)}."
    due = sorted((dsu for dsu in dsus if dsu.live and not dsu.on_map), key=lambda dsu: dsu.arrives)
    if due:
        yield f"To come: {listing(f'{d.id} on day {d.arrives} at {d.entry}' for d in due)}."


def _running(options: Settings) -> Iterator[str]:
    hour = f"{options.hour} ({options.time_zone.replace('_', ' ')})"
    for what, days in (("Orders", options.order_days), ("Battles", options.battle_days)):
        yield (
            f"{what} are due after {counted(days, 'day')}, at {hour}."
            if days
            else f"{what} have a deadline only when the GM sets one."
        )
    yield "A division without orders defends where it stands (K3.8)."
    yield f"Unless the GM says otherwise, a battle is {WAYS[options.battles]}."


def _differences(rules: Rules) -> Iterator[str]:
    from forms.design.workbook.plan import MEANINGS

    usual = standard_setting().rules
    for group, meanings in MEANINGS.items():
        standard = asdict(getattr(usual, group))
        for key, value in asdict(getattr(rules, group)).items():
            if value != standard[key]:
                yield f"{meanings[key].removesuffix('.')}: {value}, not {standard[key]}."
    for name, words in _TABLES.items():
        if getattr(rules, name) != getattr(usual, name):
            yield f"It has its own table for {words}."
