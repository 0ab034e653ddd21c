"""The names that one view allows a form to use."""

from collections.abc import Sequence
from functools import cache, cached_property

from campaign.kernel.refusal import Fault
from campaign.kernel.words import listing, shortened, suggestion
from campaign.view import View
from forms.campaign_orders.vocabulary import COMMON
from forms.text.names import LONGEST_NAME, Match, SectorNames, UnitNames, name_hints
from forms.text.tokens import Phrase

_MOST_LISTED = 8


class NameIndex:
    """A view's DSUs, regiments and sectors. Nothing outside the view is matched or suggested."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.parent = {rsu.id: dsu.id for dsu in view.dsus.values() for rsu in dsu.rsus}
        self.sectors = SectorNames(view.setting.board)
        self.dsus = UnitNames((dsu.id, dsu.name) for dsu in view.dsus.values())
        self.regiments_of = cache(self._regiments_of)

    @cached_property
    def hints(self) -> list[str]:
        return name_hints(self.view)

    def regiment(self, words: Sequence[str], dsu: str) -> Match:
        """The regiment that words name in a DSU's block, or anywhere if `dsu` is empty."""
        own = self.regiments_of(dsu).find(words)
        if own.exact:
            return own
        if (anywhere := self.regiments_of("").exactly(words)).ids:
            return anywhere
        if self.dsus.exactly(words).ids or COMMON.issuperset(words):
            return Match()
        return own

    def division(self, words: Sequence[str]) -> Match:
        match = self.dsus.find(words)
        if not match.exact and (self.regiments_of("").exactly(words).ids or {*words} <= COMMON):
            return Match()
        return match

    def exact_at(self, names: UnitNames, phrase: Phrase, start: int) -> tuple[str, int] | None:
        """The unit whose whole id or name starts at a word, and the index after it."""
        if not names.any_starts(phrase.word(start)):
            return None
        for end in range(phrase.clause_end(start, LONGEST_NAME), start, -1):
            if unit := names.exactly(phrase.words[start:end]).only:
                return unit, end
        return None

    def regiment_ids(self, dsu: str) -> list[str]:
        return [rsu.id for rsu in self.view.dsus[dsu].live] if dsu else list(self.parent)

    def regiment_fault(self, typed: str, match: Match, dsu: str, place: str) -> Fault:
        """Why a name is not that of one of the DSU's regiments."""
        if match.only:
            owner = self.parent[match.only]
            text = f"{match.only} belongs to {owner}, not to {dsu}"
            return Fault(text, "K3", place, f"Give its order under the DSU {owner}")
        if match.ids:
            return _fits_several(typed, match, "regiment", place)
        text = f"{dsu} has no" if dsu else "There is no"
        fix = suggestion(typed, self.regiment_ids(dsu)) or "Copy its name from today's order form"
        return Fault(f"{text} regiment “{shortened(typed)}”", "K3", place, fix)

    def division_fault(self, typed: str, match: Match, place: str) -> Fault:
        if match.ids:
            return _fits_several(typed, match, "DSU", place)
        names = [name for dsu in self.view.dsus.values() for name in (dsu.id, dsu.name) if name]
        fix = suggestion(typed, names, 0) or suggestion(typed, self.view.dsus)
        fix = fix or "Copy its name from today's order form"
        return Fault(f"There is no DSU “{shortened(typed)}” to give orders to", "K3", place, fix)

    def _regiments_of(self, dsu: str) -> UnitNames:
        dsus = [self.view.dsus[dsu]] if dsu else self.view.dsus.values()
        return UnitNames((rsu.id, rsu.name) for each in dsus for rsu in each.rsus)


def _fits_several(typed: str, match: Match, what: str, place: str) -> Fault:
    text = f"“{shortened(typed)}” fits more than one {what}"
    return Fault(text, "K3", place, f"Write it in full: {listing(match.ids[:_MOST_LISTED], 'or')}")
