"""The data files that come with the package: `core`, and a folder for each title."""

from importlib.resources import files

_DATA = files("scenarios.europa") / "data"


def bundled_titles() -> list[str]:
    return sorted(folder.name for folder in _DATA.iterdir() if (folder / "scenario.toml").is_file())


def bundled_file(title: str, name: str) -> bytes | None:
    file = _DATA / title / name
    return file.read_bytes() if file.is_file() else None
