from pathlib import Path

import pytest

from forms.hex_case import read_hex_case
from scenarios.europa.calculator import answer

CASES = sorted((Path(__file__).parents[2] / "cases" / "europa").glob("*.toml"))


@pytest.mark.parametrize("file", CASES, ids=lambda file: file.stem)
def test_case(file):
    answers = answer(read_hex_case(file.read_bytes(), file.name))
    assert [miss for each in answers for miss in each.misses] == []
    assert all(each.steps for each in answers)
