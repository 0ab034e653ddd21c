"""Names and ids in any script, and with any of the signs that the manual allows."""

import pytest

from tests.console import SMALL, pdf_text
from tests.web import Site


def test_tournaments_whose_names_differ_get_ids_that_differ(console):
    names = ("Кубок 2027", "Лига 2027", "C", "C++")
    made = [console("tournament", "new", name).split()[3] for name in names]
    assert made == ["kubok-2027.", "liga-2027.", "c.", "c-2."]
    assert "already a tournament" in console.refused("tournament", "new", "кубок 2027")


def test_so_do_campaigns_from_files_with_cyrillic_names(console):
    for name, slug in (("Курск", "kursk"), ("Ржев", "rzhev")):
        assert f"({slug})" in console("new", console.file(f"{name}.toml", SMALL))


@pytest.mark.parametrize(("name", "spelt"), [("王伟", "WangWei"), ("דוד לוי", "dvd lvy")])
def test_a_name_that_cannot_be_printed_is_warned_of_and_spelt_out(site, opened, name, spelt):
    warning = f"they spell “{name}” as “{spelt}”."
    assert warning in opened("seat", name, "--dsu", "Pape")
    assert warning in site("Pape").text("you")
    assert spelt in pdf_text(site("gm").get("days/4/report.pdf").data)
    assert warning in opened("tournament", "new", name)
    assert warning in opened("tournament", "enter", name)
    assert warning in opened("check", opened.file("c.toml", SMALL.replace("Tata", name)))


def test_a_name_that_can_be_printed_is_not(opened):
    assert "PDFs" not in opened("seat", "Győző Νίκος Иванов", "--dsu", "Pape")


@pytest.mark.parametrize("unit", ["96/Inf.'&+", "Gds'", "A-"])
def test_an_id_may_end_in_any_sign_that_it_may_hold(console, unit):
    design = SMALL.replace('"Pz5"', f'"{unit}"').replace('"Wiking"', f'"2 {unit}"')
    console("new", console.file("signs.toml", design))
    console("advance")
    orders = f"DSU: 2 {unit}\n{unit}: MOB C2\nGermania: DEF\nWestland: RES\n"
    assert f"{unit} MOB C2" in console.orders(orders)
    for ending in ("xlsx", "csv", "txt"):
        form = console.folder / f"form.{ending}"
        console("form", f"2 {unit}", "-o", form)
        receipt = console("orders", form)
        assert f"{unit} MOB C2" in receipt
        assert "did not act" not in receipt
    console("advance", "--force")
    console("result", "C2", "draw", "--loss", f"{unit}.armour=4")
    site = Site(console)
    assert unit in site("gm").text("days/4/battles/C2")
    site.home.close()
