"""The files that every kit has (K13.11)."""

from functools import cache

from msgspec import json

from campaign.view import View
from reports.battle_setup import setup_pdf, setup_svg
from reports.kit.printed import build_list_pdf
from reports.kit.workbook import build_list_workbook
from scenarios.battlefield.setup import FieldSetup
from scenarios.kit.model import Battle, schema


def kit_files(view: View, setup: FieldSetup, battle: Battle) -> dict[str, bytes]:
    sector = setup.sector.id
    return {
        "setup.pdf": setup_pdf(view, sector, setup),
        "build-list.pdf": build_list_pdf(view, battle),
        "build-list.xlsx": build_list_workbook(battle),
        "battlefield.svg": setup_svg(view, sector, setup).encode(),
        "battle.json": as_json(battle),
        "battle.schema.json": schema_file(),
    }


def as_json(value: object) -> bytes:
    return json.format(json.encode(value), indent=1) + b"\n"


@cache
def schema_file() -> bytes:
    return as_json(schema())
