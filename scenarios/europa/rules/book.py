"""Named rules, and the amendments that replace them.

A rule is a function of the game, marked `@rule`. A title or a house rule replaces it without the
core knowing, and is handed the version that it replaces, so that amendments stack:

    SLOW_GUNS = Amendment()

    @SLOW_GUNS.replaces(allowance)
    def guns_move_at_half_speed(usual, game, unit):
        return usual(game, unit) / 2 if unit.has("artillery") else usual(game, unit)
"""

from collections.abc import Callable, Iterable
from functools import partial, update_wrapper, wraps
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

if TYPE_CHECKING:
    from scenarios.europa.model.scenario import Scenario
    from scenarios.europa.rules.game import Game

P = ParamSpec("P")
R = TypeVar("R")

Usual = Callable[Concatenate["Game", P], R]
Replacement = Callable[Concatenate[Usual[P, R], "Game", P], R]
Rulebook = dict["Rule[..., Any]", Callable[..., Any]]
Refit = Callable[["Scenario"], "Scenario"]


class Rule(Generic[P, R]):
    """Calling it runs the version that is in force in that game."""

    def __init__(self, core: Usual[P, R]) -> None:
        self.core = core
        update_wrapper(self, core)

    def __call__(self, game: "Game", /, *args: P.args, **kwargs: P.kwargs) -> R:
        in_force: Usual[P, R] = game.rulebook.get(self, self.core)
        return in_force(game, *args, **kwargs)


def rule(core: Usual[P, R]) -> Rule[P, R]:
    return Rule(core)


class Amendment:
    """The replacements that one title or option makes. `figures` names the numbers that they
    read from the scenario, and `areas` the parts of the map."""

    def __init__(self, figures: Iterable[str] = (), areas: Iterable[str] = ()) -> None:
        self.figures = tuple(figures)
        self.areas = tuple(areas)
        self.replacements: list[tuple[Rule[..., Any], Callable[..., Any]]] = []
        self.refits: list[Refit] = []

    def refit(self, change: Refit) -> Refit:
        """Marks a change that is made once, to the scenario as its files give it."""
        self.refits.append(change)
        return change

    def replaces(self, named: Rule[P, R]) -> Callable[[Replacement[P, R]], Replacement[P, R]]:
        def register(replacement: Replacement[P, R]) -> Replacement[P, R]:
            self.replacements.append((named, replacement))
            return replacement

        return register


class Switch(Amendment):
    """An option: an amendment that a GM may tick. It is for any title unless `titles` names some.

    `rule` is what its events and refusals cite.
    """

    def __init__(
        self,
        name: str,
        title: str,
        summary: str,
        titles: Iterable[str] = (),
        figures: Iterable[str] = (),
        areas: Iterable[str] = (),
    ) -> None:
        super().__init__(figures, areas)
        self.name = name
        self.title = title
        self.summary = summary
        self.titles = tuple(titles)
        self.rule = f"{'option' if self.titles else 'house rule'} {name}"

    def suits(self, title: str) -> bool:
        return not self.titles or title in self.titles


def compile_rulebook(amendments: Iterable[Amendment]) -> Rulebook:
    """Later amendments wrap earlier ones."""
    book: Rulebook = {}
    for amendment in amendments:
        for named, replacement in amendment.replacements:
            book[named] = partial(replacement, book.get(named, named.core))
    return book


def derived(work_out: Usual[P, R]) -> Usual[P, R]:
    """Remember what a function finds until the position changes. Callers must not alter it."""

    @wraps(work_out)
    def remembered(game: "Game", /, *args: P.args, **kwargs: P.kwargs) -> R:
        key = (work_out, *args, *kwargs.items())
        found: R | None = game.memo.get(key)
        if found is None:
            found = game.memo[key] = work_out(game, *args, **kwargs)
        return found

    return remembered
