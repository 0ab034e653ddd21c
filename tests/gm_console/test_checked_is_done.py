"""What was checked is what is done."""

import io
import zipfile

from forms.hex_scenario import export_files
from tests.console import ATTACK, DEFEND, HOLD, SMALL
from tests.tabs import Tab

MINE = ("mine.toml", SMALL.replace("Bridge at Tát", "My own"))
CHECK = "Only check it, and show the map"


def test_a_checked_campaign_is_the_one_that_is_made(site):
    checked = Tab(site("gm"), "new").press(CHECK, file=MINE)
    assert "Use mine.toml, as sent" in checked.text
    refused = checked.press(CHECK).press("Make the campaign", id="small")
    assert refused.status == 422
    assert "My own" in refused.press("Make the campaign", id="").text


def test_a_kept_file_gives_way_to_a_new_one_or_is_unticked(site):
    checked = Tab(site("gm"), "new").press(CHECK, file=MINE)
    other = checked.press(CHECK, file=("other.toml", SMALL))
    assert "other.toml has no fault" in other.text
    assert "mine.toml" not in other.text
    assert (
        "konrad-1945 has no fault" in checked.press(CHECK, _kept=None, bundled="konrad-1945").text
    )


def test_a_kept_file_is_its_senders_alone_and_never_replaced_in_silence(site, opened):
    ticket = (
        Tab(site("Guards"), "forms").press("Check first", file=("d.txt", DEFEND)).field("_kept")
    )
    answer = Tab(site("gm"), "forms").press("Send", _kept=ticket)
    assert "d.txt: This file is no longer kept" in answer.text
    assert opened.json("log", "--day", 4) == []


def test_a_checked_hex_scenario_is_the_one_that_is_made(site):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in export_files("training").items():
            archive.writestr(name, content)
    tab = Tab(site("gm"), "new")
    checked = tab.press("Only check it", title="training", file=("own.zip", packed.getvalue()))
    assert "has no fault" in checked.text
    assert (checked.field("title"), checked.field("_kept")[-7:]) == ("training", "own.zip")
    assert "/c/training/gm/" in checked.press("Make the hex game").response.request.path


def test_checked_forms_are_the_ones_that_are_sent(site, opened):
    checked = Tab(site("gm"), "forms").press("Check first", file=("wiking.txt", ATTACK))
    sent = checked.press("Send")
    assert "Wiking: accepted for day 4" in sent.text
    assert sent.field("_kept") is None


def test_typed_text_does_not_lose_to_a_kept_file(site):
    refused = Tab(site("gm"), "try").press("Play it", file=("wrong.toml", "not a case"))
    assert "both typed text and the file wrong.toml" in refused.press("Play it", text="x").text


def test_a_simulation_can_be_run_again_on_its_file(site, monkeypatch):
    played = []

    def simulate(campaign, runs, *_, **__):
        played.append((campaign.setting.name, runs))

    def run(tab, **typed):
        tab.press("Simulate", typed)
        site.app.extensions["simulations"]._latest["small"].ended.wait(5)
        return Tab(gm, "simulation")

    monkeypatch.setattr("gm_console.desk.campaign.simulations.simulate", simulate)
    gm = site("gm")
    refused = Tab(gm, "simulation").press("Simulate", file=MINE, runs=0)
    run(run(refused, runs=4), runs=8)
    assert played == [("My own", 4), ("My own", 8)]


def test_pasted_orders_count_though_they_are_the_same_as_yesterdays(site, opened):
    gm = site("gm")
    Tab(gm, "forms").press("Send", text=HOLD)
    opened("advance", "--force")
    checked = Tab(gm, "forms").press("Check first", text=HOLD)
    assert "would be accepted for day 5" in checked.text
    assert "Wiking: accepted for day 5" in checked.press("Send").text


def test_a_check_says_that_an_old_file_would_be_skipped(opened):
    file = opened.file("wiking.txt", HOLD)
    opened("orders", file)
    opened("advance", "--force")
    checked = opened.json("orders", file, "--check")
    assert "was taken in on day 4" in checked["warnings"][0]
    assert checked == opened.json("orders", file)
