"""Loads a scenario from its four files, and gathers the faults of all four."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import counted
from forms.hex_scenario import checks
from forms.hex_scenario.charts import read_charts
from forms.hex_scenario.forces import ForcesFile, read_forces
from forms.hex_scenario.maps import UNKNOWN_MAP, read_map, sheets_of, with_proper_names
from forms.hex_scenario.sources import FILES, File, bundled, files_at, sent_files
from forms.hex_scenario.terms import read_terms
from forms.toml.reader import Path as TomlPath
from forms.toml.reader import TomlSection
from forms.toml.validate import check_shape
from scenarios.europa.bundled import bundled_titles
from scenarios.europa.model.charts import Charts
from scenarios.europa.model.hexes import MapSheet
from scenarios.europa.model.hexmap import Map
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.terms import Terms
from scenarios.europa.titles import chosen_options, refitted

_SETTINGS, _CHARTS, _MAP, _FORCES = FILES
_SHAPES = {_CHARTS: Charts, _MAP: Map, _SETTINGS: Terms, _FORCES: ForcesFile}

T = TypeVar("T")


def load_scenario(title_or_folder: str | Path, options: Iterable[str] = ()) -> Scenario:
    """A bundled title; or a folder or zip file with any of `FILES`, the rest coming from the title
    that its scenario.toml names in `rules`. `options` are switched on besides the file's own."""
    if isinstance(title_or_folder, str) and title_or_folder in bundled_titles():
        return _Loader(title_or_folder, {}).scenario(options)
    return _Loader("", files_at(Path(title_or_folder)), str(title_or_folder)).scenario(options)


def load_uploads(
    files: Iterable[tuple[str, bytes]], title: str = "", options: Iterable[str] = ()
) -> Scenario:
    """From loose files or a zip file. `title` fills the gaps if no scenario.toml is among them."""
    return _Loader(title, sent_files(files)).scenario(options)


def charts_of(title: str, own: TomlSection | None = None) -> Charts:
    layers = (bundled(name, _CHARTS) for name in dict.fromkeys(("core", "options", title)))
    return read_charts([layer for layer in (*layers, own) if layer is not None])


class _Loader:
    """Reads each file once. Faults of sense are looked for only when all four have read well."""

    def __init__(self, title: str, files: Mapping[str, File], where: str = "") -> None:
        self._title = title
        self._given = set(files)
        self._where = where
        self._own: dict[str, TomlSection] = {}
        self._read_from: dict[str, TomlSection] = {}
        self._faults: list[Fault] = []
        # The top-level key of each place that a fault has been noted at.
        self._key_at: dict[str, str] = {}
        for name, file in files.items():
            try:
                self._own[name] = file.open()
            except Refusal as refusal:
                self._faults += refusal.faults
        if _SETTINGS in self._own:
            top = self._own[_SETTINGS]
            self._title = top.choice("rules", ("core", *bundled_titles()), "title", "core")
        elif _SETTINGS not in files and not title:
            fix = 'Add one; the line rules = "training" is enough to build on that title'
            raise refuse(f"{_SETTINGS} is missing", place=where, fix=fix)

    def scenario(self, options: Iterable[str]) -> Scenario:
        charts = self._charts()
        hexmap = self._read(_MAP, None, read_map, charts)
        ground = hexmap or UNKNOWN_MAP
        terms = self._terms(ground, charts)
        boxes = [box.name for box in terms.sea.boxes] if terms else None
        forces = self._read(_FORCES, ground.sheets, read_forces, ground, charts, boxes)
        if hexmap and terms and forces:
            self._check_sense(Scenario(terms, hexmap, charts, *forces))
        for name, top in self._read_from.items():
            self._faults += self._explained(name, sorted(top.faults, key=_line))
        raise_any(self._faults)
        assert hexmap and terms and forces, "A file that was not read has left a fault"
        terms = replace(terms, options=chosen_options(terms.rules, (*terms.options, *options)))
        return refitted(Scenario(terms, hexmap, charts, *forces))

    def _charts(self) -> Charts:
        """Without the title and its charts, the other files can be checked only for their shape."""
        settings = self._own.get(_SETTINGS)
        unread = self._given - set(self._own)
        if unread & {_SETTINGS, _CHARTS} or (settings and settings.faults):
            unchecked = set(self._own)
        else:
            try:
                return charts_of(self._title or "core", self._own.get(_CHARTS))
            except Refusal as refusal:
                self._faults += sorted(refusal.faults, key=_line)
                unchecked = set(self._own) - {_CHARTS}
        for name, shape in _SHAPES.items():
            if name in unchecked:
                top = self._own[name]
                check_shape(top, shape, partial=name in (_CHARTS, _SETTINGS))
                self._faults += sorted(top.faults, key=_line)
        raise Refusal(*self._faults)

    def _terms(self, hexmap: Map, charts: Charts) -> Terms | None:
        data = None
        if own := self._own.get(_SETTINGS):
            base = bundled(self._title, _SETTINGS)
            inherited = base.data if base else {}
            data = inherited | own.data | {"rules": inherited.get("rules", "core")}
        return self._read(_SETTINGS, hexmap.sheets, read_terms, hexmap, charts, data=data)

    def _read(
        self,
        name: str,
        sheets: Sequence[MapSheet] | None,
        reader: Callable[..., T],
        *known: object,
        data: dict[str, Any] | None = None,
    ) -> T | None:
        """From the user's file, or else the title's. With no `sheets`, the file gives its own."""
        file = self._own.get(name) if name in self._given else bundled(self._title, name)
        if file is None:
            if name not in self._given:
                fix = "Add it; `konrad hex export training -o FOLDER` gives one to start from"
                self._faults.append(Fault(f"{name} is missing", place=self._where, fix=fix))
            return None

        def locate(path: TomlPath) -> str:
            self._key_at[place := file.place(*path)] = str(path[0]) if path else ""
            return place

        data = with_proper_names(data or file.data, sheets_of(file) if sheets is None else sheets)
        top = self._read_from[name] = TomlSection(data, locate)
        try:
            return reader(top, *known)
        except Refusal as refusal:
            top.faults[:] = refusal.faults
            return None

    def _check_sense(self, scenario: Scenario) -> None:
        """What a title supplies is let be where it does no harm, as an arrival after the end of a
        game that the user has shortened."""
        forces, settings = self._read_from[_FORCES], self._read_from[_SETTINGS]
        checks.check_deployment(scenario, forces)
        if _MAP in self._own:
            checks.check_ground(scenario, self._read_from[_MAP])
        if _FORCES in self._own:
            checks.check_schedule(scenario, forces)
        checks.check_sides(scenario, forces)
        if self._own:
            checks.check_settings(scenario, settings)
            checks.check_references(scenario, settings)
            keys = {"house", *self._own.get(_SETTINGS, ())}
            settings.faults[:] = [f for f in settings.faults if self._key_at[f.place] in keys]

    def _explained(self, name: str, faults: list[Fault]) -> Iterator[Fault]:
        """Where the user's files do not fit what the title supplies, one fault says so."""
        if not self._own:
            yield from faults
        elif name not in self._own:
            more = f", and {counted(len(faults) - 1, 'more fault')} there" if faults[1:] else ""
            fix = f"Make your files fit it, or add a {name} of your own"
            yield from (replace(f, text=f.text + more, fix=fix) for f in faults[:1])
        else:
            inherited = set(self._read_from[name]) - set(self._own[name])
            by_key = [(self._key_at.get(fault.place), fault) for fault in faults]
            yield from (fault for key, fault in by_key if key not in inherited)
            for key, fault in dict(by_key).items():
                if key in inherited:
                    fix = f"“{key}” comes from {self._title}; give your own, even an empty one"
                    yield replace(fault, fix=fix)


def _line(fault: Fault) -> float:
    """Faults of a whole file come last."""
    found = re.search(r", line (\d+)", fault.place)
    return int(found[1]) if found else math.inf
