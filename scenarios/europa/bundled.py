"""The data files that come with the package: `core`, `options`, and a folder for each title."""

from importlib.resources import files

_DATA = files("scenarios.europa") / "data"
_NEEDED = ("scenario.toml", "map.toml", "forces.toml")


def bundled_titles() -> list[str]:
    """Those that have all their files."""
    whole = (each for each in _DATA.iterdir() if all((each / name).is_file() for name in _NEEDED))
    return sorted(folder.name for folder in whole)


def bundled_file(title: str, name: str) -> bytes | None:
    file = _DATA / title / name
    return file.read_bytes() if file.is_file() else None
