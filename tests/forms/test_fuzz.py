"""Damaged and senseless input gives accepted orders or clear refusals, and never an error."""

from random import Random

import pytest

from campaign.kernel.refusal import Refusal
from forms.campaign_orders import grammar
from forms.results import read_result_sheet
from tests.forms.everyday import TUNED
from tests.forms.position import CLEAN, SAMPLES, judged, read
from tests.forms.test_results import CSV, filled, view

WORDS = [
    *sorted(grammar.table().words),
    *("Wiking", "Pz5", "Germania", "283", "28", "C2", "Tata", "Z99", "DSU:", "Notes:", "Day", "3")
    * 12,
    *("\n", "\n", ",", ";", ":", "\t", "(", ")", "?", '"', ">", ".", "²", "ǅ", "٣", "9" * 5000) * 6,
    "\nDSU,RSU,Order,Plot,Notes,Day\n",
]


def damaged(content, chance):
    data = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        word = f" {chance.choice(WORDS)} ".encode()
        data[at : at + chance.choice((0, 1, 8))] = chance.choice((b"", word, chance.randbytes(1)))
    return bytes(data)


def assert_clear(form):
    reading = read(form)
    assert reading.drafts or reading.unknown or reading.faults
    faults = [*reading.faults, *(fault for draft in reading.drafts for fault in draft.faults)]
    assert all(fault.place.startswith("form") and fault.fix for fault in faults)
    assert any(judged(form))


@pytest.mark.parametrize("name", sorted({path.name for path in SAMPLES.glob("*.*")} - {TUNED.name}))
def test_damaged_samples(name):
    chance, content = Random(name), (SAMPLES / name).read_bytes()
    for _ in range(8 if name.endswith(("xlsx", "eml", "toml")) else 40):
        assert_clear(damaged(content, chance))


def test_word_salad():
    chance = Random(1)
    for _ in range(400):
        salad = " ".join(chance.choices(WORDS, k=chance.randint(1, 14)))
        assert_clear(chance.choice(("", CLEAN, f"{CLEAN}Notes: ", "Pz5: ")) + salad)


def test_damaged_result_sheets():
    chance = Random(2)
    for content in [CSV.encode()] * 300 + [filled(B7="draw")] * 10:
        try:
            assert read_result_sheet(damaged(content, chance), "r", view()).sector == "C2"
        except Refusal as refusal:
            assert all(fault.place.startswith("r") for fault in refusal.faults)
