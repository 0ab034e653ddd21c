"""Putting a scenario's four files together, and naming the faults of all four at once."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import counted
from forms.hex_scenario import checks
from forms.hex_scenario.charts import read_charts
from forms.hex_scenario.forces import Forces, read_forces
from forms.hex_scenario.maps import UNKNOWN_MAP, read_map, sheets_of, with_proper_names
from forms.hex_scenario.salvage import Draft, misses
from forms.hex_scenario.sources import FILES, File, bundled, files_at, sent_files
from forms.hex_scenario.terms import read_terms
from forms.toml.reader import TomlSection
from scenarios.europa.bundled import bundled_titles
from scenarios.europa.model.charts import Charts
from scenarios.europa.model.hexmap import Map
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.terms import Terms
from scenarios.europa.titles import chosen_options, refitted

_SETTINGS, _CHARTS, _MAP, _FORCES = FILES
# These stand in for keys that were faulty, so that the rest can still be checked.
_ANY_TERMS = {"name": "", "first_turn": "Jan I 00", "last_turn": "Dec II 99"}


def load_scenario(title_or_folder: str | Path, options: Iterable[str] = ()) -> Scenario:
    """A bundled title; or a folder or zip file with any of `FILES`, the rest coming from the title
    that its scenario.toml names in `rules`. `options` are switched on besides the file's own."""
    if isinstance(title_or_folder, str) and title_or_folder in bundled_titles():
        return _Reading(title_or_folder, {}).scenario(options)
    return _Reading("", files_at(Path(title_or_folder)), str(title_or_folder)).scenario(options)


def load_uploads(
    files: Iterable[tuple[str, bytes]], title: str = "", options: Iterable[str] = ()
) -> Scenario:
    """From loose files or a zip file. `title` fills the gaps if no scenario.toml is among them."""
    return _Reading(title, sent_files(files)).scenario(options)


def charts_of(title: str, own: TomlSection | None = None) -> Charts:
    layers = (bundled(name, _CHARTS) for name in dict.fromkeys(("core", "options", title)))
    return read_charts([layer for layer in (*layers, own) if layer is not None])


class _Reading:
    def __init__(self, title: str, files: Mapping[str, File], where: str = "") -> None:
        self._title = title
        self._given = set(files)
        self._where = where
        self._own: dict[str, TomlSection] = {}
        self._drafts: dict[str, Draft] = {}
        self._faults: list[Fault] = []
        for name, file in files.items():
            try:
                self._own[name] = file.open()
            except Refusal as refusal:
                self._faults += refusal.faults
        if _SETTINGS in self._own:
            top = self._own[_SETTINGS]
            self._title = top.choice("rules", ("core", *bundled_titles()), "title", "core")
            self._faults += top.faults
        elif _SETTINGS not in files and not title:
            fix = 'Add one; the line rules = "training" is enough to build on that title'
            raise refuse(f"{_SETTINGS} is missing", place=where, fix=fix)
        # Without knowing the title, nothing can be said of what it would have supplied.
        self._title_is_known = _SETTINGS not in files or (
            _SETTINGS in self._own and not self._own[_SETTINGS].faults
        )

    def scenario(self, options: Iterable[str]) -> Scenario:
        charts = self._charts()
        hexmap = self._map(charts)
        terms = self._terms(hexmap or UNKNOWN_MAP, charts)
        forces = self._forces(hexmap or UNKNOWN_MAP, charts, terms)
        if hexmap and terms and forces:
            self._check_sense(Scenario(terms, hexmap, charts, *forces))
        raise_any(self._all_faults())
        assert hexmap and terms and forces, "A file that was not read has left a fault"
        terms = replace(terms, options=chosen_options(terms.rules, (*terms.options, *options)))
        return refitted(Scenario(terms, hexmap, charts, *forces))

    def _charts(self) -> Charts:
        title = self._title or "core"
        if _CHARTS not in self._own:
            return charts_of(title)
        draft = self._drafts[_CHARTS] = Draft(self._own[_CHARTS])
        return draft.read(lambda top: charts_of(title, top)) or charts_of(title)

    def _map(self, charts: Charts) -> Map | None:
        if (top := self._whole(_MAP)) is None:
            return None
        draft = self._drafts[_MAP] = Draft(top, with_proper_names(top.data, sheets_of(top)))
        return draft.read(lambda top: read_map(top, charts))

    def _terms(self, hexmap: Map, charts: Charts) -> Terms | None:
        if (top := self._whole(_SETTINGS)) is None:
            return None
        base = bundled(self._title, _SETTINGS) if _SETTINGS in self._own else None
        data: dict[str, Any] = (base.data if base else {}) | top.data
        if "rules" in data and _SETTINGS in self._own:
            data["rules"] = base.data.get("rules", "core") if base else "core"
        draft = self._drafts[_SETTINGS] = Draft(top, with_proper_names(data, hexmap.sheets))

        def read(top: TomlSection) -> Terms:
            is_first = not draft.faults and self._title_is_known
            return read_terms(top if is_first else top.over(_ANY_TERMS), hexmap, charts)

        return draft.read(read) or draft.read(read)

    def _forces(self, hexmap: Map, charts: Charts, terms: Terms | None) -> Forces | None:
        if (top := self._whole(_FORCES)) is None:
            return None
        draft = self._drafts[_FORCES] = Draft(top, with_proper_names(top.data, hexmap.sheets))
        is_sure = terms and self._title_is_known and not self._drafts[_SETTINGS].has_lost("sea")
        boxes = [box.name for box in terms.sea.boxes] if terms and is_sure else None
        return draft.read(lambda top: read_forces(top, hexmap, charts, boxes))

    def _whole(self, name: str) -> TomlSection | None:
        """The user's file, or else the title's."""
        if name in self._given:
            return self._own.get(name)
        top = bundled(self._title, name) if self._title_is_known else None
        if top is None and self._title_is_known:
            fix = "Add it; `konrad hex export training -o FOLDER` gives one to start from"
            self._faults.append(Fault(f"{name} is missing", place=self._where, fix=fix))
        return top

    def _check_sense(self, scenario: Scenario) -> None:
        """What a title supplies is let be where it does no harm, as an arrival after the end of a
        game that the user has shortened."""
        self._check(_FORCES, checks.check_deployment, scenario)
        if _MAP in self._own:
            self._check(_MAP, checks.check_ground, scenario)
        if _FORCES in self._own:
            self._check(_FORCES, checks.check_schedule, scenario)
        if is_whole := not self._drafts[_FORCES].has_lost():
            self._check(_FORCES, checks.check_sides, scenario)
        if _SETTINGS in self._own:
            self._check(_SETTINGS, checks.check_settings, scenario, self._own[_SETTINGS])
        if is_whole and self._own:
            keys = ["house", *self._own.get(_SETTINGS, ())]
            self._check(_SETTINGS, checks.check_references, scenario, keys)

    def _check(
        self,
        name: str,
        check: Callable[[Scenario, TomlSection], None],
        scenario: Scenario,
        keys: Iterable[str] | None = None,
    ) -> None:
        draft = self._drafts[name]
        check(scenario, top := draft.table())
        draft.note([f for f in top.faults if keys is None or draft.key_of(f) in set(keys)])

    def _all_faults(self) -> Iterator[Fault]:
        yield from self._faults
        lost: set[str] = set()
        for name in (_CHARTS, _MAP, _SETTINGS, _FORCES):
            if draft := self._drafts.get(name):
                faults = [fault for fault in draft.in_order() if not misses(fault, lost)]
                yield from self._explained(name, draft, faults)
                lost |= draft.lost_names

    def _explained(self, name: str, draft: Draft, faults: list[Fault]) -> Iterator[Fault]:
        """Where the user's files do not fit what the title supplies, one fault says so."""
        if not self._own:
            yield from faults
        elif name not in self._own:
            more = f", and {counted(len(faults) - 1, 'more fault')} there" if faults[1:] else ""
            fix = f"Make your files fit it, or add a {name} of your own"
            yield from (replace(f, text=f.text + more, fix=fix) for f in faults[:1])
        else:
            base = bundled(self._title, name) if name == _SETTINGS else None
            inherited = set(base or ()) - set(self._own[name])
            yield from (fault for fault in faults if draft.key_of(fault) not in inherited)
            for key, fault in {draft.key_of(fault): fault for fault in faults}.items():
                if key in inherited:
                    fix = f"“{key}” comes from {self._title}; give your own, even an empty one"
                    yield replace(fault, fix=fix)
