"""A damaged campaign file gives a refusal, or a campaign that can be played and written out."""

import re
from datetime import date
from io import BytesIO
from itertools import islice
from random import Random

import pytest
from openpyxl import load_workbook

from campaign.kernel.refusal import Refusal
from forms.design.files import Design, read_campaign, write_design
from tests.play import bundled, random_steps

SEEDS = range(3)
DESIGN = Design(bundled("crusader-1941"))
TOML_VALUES = [
    *("0", "1", "2", "7", "-1", "100", "1000", "99999999999", "1.5", "nan", "true", "0001-01-01"),
    *("[]", "[[]]", "[0, 0]", "[3, 1]", "{}", "[{}]", "{ a = 1 }", '""', '"."', '"ß"', '"\\u0000"'),
    *('"A1"', '"B1"', '"F4"', '"afrika"', '"gm"', '"rain"', '"foot"', '"21Pz"', '["B1", "B1"]'),
]
CELL_VALUES = [
    *(None, None, 0, 1, 2, 7, -1, 1.5, 1e30, True, date(1941, 1, 2), "=A1", "#REF!", "9" * 5000),
    *("-", ".", "x", "ß", "²", "٣", "A", "C", "A1", "ZZ999", "B1-C1", "3/2", "0/9", "1 to 9999"),
    *("afrika", "afrika -3", "rain", "21Pz", "Side", "Value", "a b", "nan", "31 February 1941"),
]


def judge(content, ending="toml"):
    """Whether the file was accepted."""
    try:
        campaign = read_campaign(content, "file")
    except Refusal as refusal:
        assert refusal.faults
        assert all(fault.place.startswith("file") for fault in refusal.faults)
        return False
    assert list(islice(random_steps(campaign, 1), 5))
    assert read_campaign(write_design(Design(campaign), ending), "file") == campaign
    return True


@pytest.mark.parametrize("seed", SEEDS)
def test_toml_with_other_values(seed):
    chance, text = Random(seed), write_design(DESIGN, "toml").decode()
    values = list(re.finditer(r'(?<== )(\[[^\[\]\n]*\]|"[^"]*"|[\w-]+)', text))
    verdicts = set()
    for found in chance.sample(values, 50):
        changed = text[: found.start()] + chance.choice(TOML_VALUES) + text[found.end() :]
        verdicts.add(judge(changed.encode()))
    assert verdicts == {True, False}


@pytest.mark.parametrize("seed", SEEDS)
def test_workbooks_with_other_cells(seed):
    chance, book = Random(seed), load_workbook(BytesIO(write_design(DESIGN, "xlsx")))
    cells = [cell for sheet in book.worksheets[1:] for row in sheet for cell in row if cell.value]
    for count in (1, 1, 1, 2, 10, 100):
        before = {cell: cell.value for cell in chance.sample(cells, count)}
        for cell in before:
            cell.value = chance.choice(CELL_VALUES)
        book.save(out := BytesIO())
        judge(out.getvalue(), "xlsx")
        for cell, value in before.items():
            cell.value = value


@pytest.mark.parametrize("ending", ["toml", "xlsx"])
def test_damaged_bytes(ending):
    chance, content = Random(ending), write_design(DESIGN, ending)
    for _ in range(20):
        at = chance.randrange(len(content))
        judge(content[:at] + chance.randbytes(1) + content[at + chance.choice((1, 9, 9999)) :])
