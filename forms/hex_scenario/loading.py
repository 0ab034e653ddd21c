"""Finding a scenario's four files, and putting them together."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import pick, shortened, suggestion
from forms.design.files import open_toml
from forms.hex_scenario.charts import read_charts
from forms.hex_scenario.forces import note_refusal, read_forces
from forms.hex_scenario.maps import read_map
from forms.hex_scenario.terms import read_terms
from forms.limits import check_size
from forms.toml_table import Table
from scenarios.europa.bundled import bundled_file, bundled_titles
from scenarios.europa.model.charts import Charts
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.position import game_of, opening_state
from scenarios.europa.rules.deployment import check_placing
from scenarios.europa.titles import OPTIONS

FILES = ("scenario.toml", "charts.toml", "map.toml", "forces.toml")


def load_scenario(title_or_folder: str | Path, options: Iterable[str] = ()) -> Scenario:
    """A bundled title, or a folder with any of `FILES`, the rest coming from the title that its
    scenario.toml names in `rules`. `options` are switched on besides the file's own."""
    title, own = _find(title_or_folder)

    def layers(name: str) -> list[Table]:
        return [table for table in (_bundled(title, name), own.get(name)) if table is not None]

    for name in FILES:
        if not layers(name) and name != "charts.toml":
            raise refuse(f"{name} is missing", place=str(title_or_folder), fix="Add it")
    charts = charts_of(title, own.get("charts.toml"))
    hexmap = read_map(layers("map.toml")[-1], charts)
    settings, order_of_battle = layers("scenario.toml"), layers("forces.toml")[-1]
    settings_top = settings[-1].over(settings[0].data)
    if extra := [pick(name, OPTIONS, "option") for name in options]:
        settings_top.data["options"] = [*settings_top.items("options"), *extra]
    faults: list[Fault] = []
    try:
        terms = read_terms(settings_top, hexmap, charts)
    except Refusal as refusal:
        faults += refusal.faults
    try:
        forces = read_forces(order_of_battle, hexmap, charts)
    except Refusal as refusal:
        faults += refusal.faults
    raise_any(faults)
    scenario = Scenario(terms, hexmap, charts, *forces)
    _check_deployment(scenario, order_of_battle)
    return scenario


def charts_of(title: str, own: Table | None = None) -> Charts:
    bundled = (_bundled(name, "charts.toml") for name in dict.fromkeys(("core", title)))
    return read_charts([layer for layer in (*bundled, own) if layer is not None])


def _find(title_or_folder: str | Path) -> tuple[str, dict[str, Table]]:
    """The title that fills the gaps, and the user's own files."""
    titles, folder = bundled_titles(), Path(title_or_folder)
    if isinstance(title_or_folder, str) and title_or_folder in titles:
        return title_or_folder, {}
    try:
        own = {name: _open(folder / name) for name in FILES if (folder / name).is_file()}
        is_folder = folder.is_dir()
    except OSError as error:
        raise refuse(f"It cannot be read: {error.strerror}", place=shortened(str(folder))) from None
    if not is_folder:
        text = f"There is no title or folder “{shortened(str(title_or_folder))}”"
        raise refuse(text, fix=suggestion(str(title_or_folder), titles))
    if "scenario.toml" not in own:
        fix = f'Add one; the line rules = "{titles[0]}" is enough to build on that title'
        raise refuse("scenario.toml is missing", place=str(folder), fix=fix)
    top = own["scenario.toml"]
    title = top.choice("rules", ("core", *titles), "title", "core")
    raise_any(top.faults)
    return title, own


def _open(file: Path) -> Table:
    check_size(file.stat().st_size, str(file))
    return open_toml(file.read_bytes(), str(file))


def _bundled(title: str, name: str) -> Table | None:
    content = bundled_file(title, name)
    return None if content is None else open_toml(content, f"{title}/{name}")


def _check_deployment(scenario: Scenario, top: Table) -> None:
    """Each unit must be able to stand where it starts, by the rules of the set-up."""
    game = game_of(scenario, opening_state(scenario))
    lists: dict[str, Sequence[Unit | AirUnit]] = {"unit": scenario.units, "air": scenario.air}
    for key, pieces in lists.items():
        for index, piece in enumerate(pieces):
            if piece.hex:
                try:
                    check_placing(game, game.change(piece, hex=""), piece.hex, "E4")
                except Refusal as refusal:
                    note_refusal(top, (key, index), refusal)
                game.change(piece, hex=piece.hex)
    raise_any(top.faults)
