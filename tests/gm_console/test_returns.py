"""Each commander's return: by page, text, sheet, API and command (K13.8 to K13.10)."""

import io
import re
import shutil

import pytest
from openpyxl import load_workbook
from sqlalchemy import select

from campaign.battle import Result
from campaign.units import Strength
from gm_console.desk.campaign.game import writing
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.submissions import CLAIM, Report
from gm_console.store.schema import Notice
from tests.console import Console, pdf_text
from tests.two_divisions import platoons, to_battle
from tests.web import Site, upload, words

BATTLE = "days/4/battles/C2"
WIN = "minor victory"


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    return to_battle(Console(tmp_path_factory.mktemp("two divisions"))).home


@pytest.fixture
def site(console, prepared):
    shutil.copytree(prepared, console.home)
    served = Site(console)
    yield served
    served.home.close()


def boxes(losses):
    return {f"loss:{key.replace('.', ':')}": points for key, points in losses.items()}


def send(site, whose, losses=None, outcome=WIN, **more):
    return site(whose).post(f"{BATTLE}/report", boxes(losses or {}), outcome=outcome, **more)


def all_send(site):
    send(site, "Wiking", {"Pz5.Panther": 7})
    send(site, "Pape", {"Pz10.StuG": 3})
    return send(site, "Guards", {"Gd217.Rifles": 9})


def as_drawn(visitor, action):
    """The fields that the page's form would send untouched, apart from its lists."""
    form = re.search(rf'action="[^"]*/{action}".*?</form>', visitor.get(BATTLE).text, re.DOTALL)[0]
    inputs = [tag for tag in re.findall("<input[^>]*>", form) if 'type="file"' not in tag]
    sent = (tag for tag in inputs if " checked" in tag or not re.search("checkbox|radio", tag))
    pairs = ([re.search(f'{key}="([^"]*)"', tag)[1] for key in ("name", "value")] for tag in sent)
    return {name: value for name, value in pairs if name != "csrf_token"}


def strength(console, rsu, arm):
    return console.json("status")["rsus"][rsu][arm]


def earned(console):
    return {name: points for name, points in console.points().items() if points}


def notices(site):
    with site.home.reading() as session:
        return " ".join(
            f"{n.readers}: {n.subject}. {n.body}" for n in session.scalars(select(Notice))
        )


def set_deadline_and_pass_it(site):
    site("gm").do(f"{BATTLE}/deadline", step=3, change="+24")
    site.run_for(hours=25)


def test_the_battle_waits_for_every_commander(site, console):
    send(site, "Wiking", {"Pz5.Panther": 7, "Pz5.1a": 5})
    assert "It waits for a return from Cy," in words(send(site, "Guards", {"Gd217.Rifles": 9}))
    for reader, named in (("Wiking", "Cy (Pape)"), ("Guards", "Cy"), ("gm", "Cy (Pape)")):
        assert f"Missing: {named}." in site(reader).text(BATTLE)
        assert f"waits for {named}" in site(reader).text()
    assert "Send the report" in site("Pape").text(BATTLE)
    assert "Missing: Cy (Pape)" in console("returns", "c2")
    assert site("Guards").api("GET", "results").json["battles"]["C2"]["missing"] == ["Cy"]
    assert earned(console) == {}
    assert "the result is entered" in words(send(site, "Pape", {"Pz10.StuG": 3}))
    console("advance")
    assert platoons(console, "Pz5") == {"1a": 0, "1b": 4, "1c": 4, "2a": 5, "2b": 5, "2c": 5}
    assert strength(console, "Pz10", "armour") == 9
    assert earned(console) == {"Ann": 25, "Cy": 25, "Di": 15}


def test_a_comrades_figures_are_never_overwritten(site, console):
    send(site, "Wiking", {"Pz5.Panther": 7})
    told = words(send(site, "Pape", {"Pz5.armour": 1, "Germania.infantry": "", "Pz10.StuG": 3}))
    assert "The figures for Wiking were not taken: Ann makes its return" in told
    assert "Pz5 lost 7 Panther G" in console("returns", "C2")
    assert "loss:Pz5" not in site("Pape").get(BATTLE).text
    assert "replaces the one that Cy sent" in words(send(site, "Pape", {"Pz10.StuG": 2}))


def test_no_losses_has_to_be_said(site, console):
    ann = site("Wiking")
    blank = as_drawn(ann, "report") | {"outcome": WIN}
    refused = ann.post(f"{BATTLE}/report", blank)
    assert (refused.status_code, "Every loss of Wiking is blank" in words(refused)) == (422, True)
    both = send(site, "Wiking", {"Pz5.Panther": 1}, **{"unharmed:Wiking": "yes"})
    assert "ticked as having lost nothing" in words(both)
    assert "from Ann" not in console("returns", "C2")
    said = as_drawn(ann, "report") | {"outcome": WIN, "unharmed:Wiking": "yes"}
    assert "No losses" in ann.do(f"{BATTLE}/report", said)
    assert send(site, "Pape", {"Pz10.StuG": 0}).status_code == 200
    assert site("Guards").api("POST", "results/C2", json={"day": 4, "result": WIN}).json["told"]
    assert earned(console)["Di"] == 15


def test_figures_may_be_what_is_left_and_come_back_as_lost(site):
    told = words(
        send(site, "Wiking", {"Pz5.Panther": 8, "Pz5.1b": 0, "Pz5.PzIV": ""}, figures="left")
    )
    assert "Pz5 lost 7 Panther G (5 in 1b)" in told
    drawn = as_drawn(site("Wiking"), "report")
    assert {k: v for k, v in drawn.items() if k.startswith("loss") and v} == boxes(
        {"Pz5.Panther": "7", "Pz5.1b": "5"}
    )


def test_figures_that_contradict_each_other_are_refused_and_kept_in_the_form(site):
    refused = send(site, "Wiking", {"Pz5.Panther": 2, "Pz5.1a": 3})
    assert (refused.status_code, "that includes 1a" in words(refused)) == (422, True)
    assert re.search(r'<details open>.*?loss:Pz5:1a"\s+value="3"', refused.text, re.DOTALL)


def test_the_oac_returns_for_empty_seats_alone(site, console):
    assert "Ann answers for Wiking" in words(send(site, "axis", {"Pz5.Panther": 1}))
    console("unseat", "Pape")
    assert "Your battle: C2" in site("axis").text()
    send(site, "Wiking", {"Pz5.Panther": 7})
    assert "a return from the Axis OAC" in words(send(site, "Guards", {"Gd217.Rifles": 9}))
    assert "result is entered" in words(send(site, "axis", {"Pz10.StuG": 3}))


def test_with_no_oac_a_comrade_returns_for_an_empty_seat(site, console):
    console("unseat", "Pape")
    console("unseat", "axis")
    assert "Every loss of Pape is blank" in words(send(site, "Wiking", {"Pz5.Panther": 7}))
    send(site, "Wiking", {"Pz5.Panther": 7, "Pz10.StuG": 3})
    assert "Missing: Di (Guards)." in console("returns", "C2")


def test_a_division_with_nothing_in_the_battle_owes_no_return_and_is_not_betrayed(console):
    defend = (
        "DSU: Wiking\nPz5: DEF\nGermania: RES\nWestland: RES\nDSU: Pape\nPz10: RES\nKG271: RES\n"
    )
    to_battle(console, f"{defend}DSU: Guards\nGd217: MOB B2\nGd230: RES")
    site, battle = Site(console), "days/4/battles/B2"
    assert "Cy" not in re.search(r"Missing: [^.]*", site("Wiking").text(battle))[0]
    assert re.search(r"Missing: [^.]*Ann[^.]*Cy", site("Guards").text(battle))
    site("Wiking").do(f"{battle}/report", outcome="draw")
    assert "result is entered" in site("Guards").do(f"{battle}/report", outcome="draw")
    site.home.close()


def test_a_report_stored_by_1_0_0_counts_for_its_whole_side(site, console):
    losses = {"Pz5": Strength(armour=4), "Pz10": Strength(armour=2)}
    with writing(site.home, Actor("gm"), "gm") as game:
        report = Report(Result(WIN, losses), game.state.battles["C2"].line_up)
        game.revise(CLAIM, "C2 axis", report, author=Actor("commander", name="Ann"))
    assert "result is entered" in words(send(site, "Guards", {"Gd217.Rifles": 9}))
    console("advance")
    assert [strength(console, rsu, "armour") for rsu in ("Pz5", "Pz10")] == [26, 10]


def test_silence_does_not_pay(site, console):
    send(site, "Wiking", {"Pz5.Panther": 7}, enemy_lost=31)
    send(site, "Pape", {"Pz10.StuG": 3}, enemy_lost=20)
    forecast = "Guards made no return: it is estimated to lose 27 infantry, 4 guns, and the points"
    assert forecast in console.refused("advance")
    assert forecast in console("advance", "--force", "--dry-run")
    assert forecast in site("gm").text()
    console("advance", "--force")
    assert sum(platoons(console, "Gd217").values()) == 62 - 31
    assert earned(console) == {"Ann": 25, "Cy": 25}
    assert "31 SPs (27 infantry, 4 guns), by estimate" in site("Guards").text(BATTLE)
    assert re.search("Di: [^.]*your losses were estimated", notices(site))
    ann = site("Wiking")
    for shown in (
        ann.text(BATTLE),
        ann.text("days?day=4"),
        pdf_text(ann.get("days/4/report.pdf").data),
    ):
        assert "estimated" in shown and "27 infantry" not in shown
    console("verify")


@pytest.mark.parametrize(("stated", "lost"), [("", 2), (8, 2), (14, 7), (999, 12)])
def test_the_estimate_is_the_enemys_total_less_comrades_or_the_models(site, console, stated, lost):
    send(site, "Wiking", {"Pz5.Panther": 7}, outcome="minor loss")
    send(site, "Guards", {"Gd217.Rifles": 9}, outcome="minor loss", enemy_lost=stated)
    set_deadline_and_pass_it(site)
    assert f"Pz10 lost {lost} StuG III" in site("gm").text(BATTLE)
    assert earned(console) == {"Ann": 15, "Di": 25}


@pytest.mark.parametrize("settled", [False, True])
def test_a_late_return_is_a_correction_that_pays(site, console, settled):
    send(site, "Wiking", {"Pz5.Panther": 7})
    send(site, "Guards", {"Gd217.Rifles": 9}, enemy_lost=15)
    set_deadline_and_pass_it(site)
    if settled:
        console("advance")
    assert "Send your late return" in site("Pape").text(BATTLE)
    assert send(site, "Pape", {"Pz10.1c": 1}).status_code == 409
    assert "It came late, and waits for the GM" in site("Pape").text(BATTLE)
    assert "Cy" not in earned(console)
    gm = site("gm")
    if settled:
        gm.do("late", revision=re.search(r'name="revision" value="(\d+)"', gm.get().text)[1])
    else:
        console("returns", "C2", "--accept", "pape")
        console("advance")
    assert platoons(console, "Pz10") == {"1a": 4, "1b": 4, "1c": 3}
    assert earned(console)["Cy"] == 25
    assert "The Axis side lost 8 SPs" in site("Guards").text(BATTLE)
    assert "too late" not in gm.text()
    console("verify")


def test_another_correction_leaves_the_estimate_and_its_points_waiting(site, console):
    send(site, "Wiking", {"Pz5.Panther": 7})
    send(site, "Guards", {"Gd217.Rifles": 9})
    console("advance", "--force")
    gm = site("gm")
    changed = {"loss:Pz5:Panther": 6, "outcome": "major victory", "why": "Recounted"}
    gm.do(f"{BATTLE}/result", as_drawn(gm, "result") | changed)
    assert (earned(console), strength(console, "Pz5", "armour")) == ({"Ann": 30, "Di": 10}, 24)
    console("result", "C2", "--day", 4, "--loss", "Pz10.StuG=0", "--why", "Told by telephone")
    assert (earned(console)["Cy"], strength(console, "Pz10", "armour")) == (30, 12)


def test_no_return_is_an_unplayed_draw_and_late_returns_can_put_it_right(site, console):
    assert "draw with no losses" in console("advance", "--force")
    assert (strength(console, "Pz5", "armour"), earned(console)) == (30, {})
    all_send(site)
    console("result", "C2", WIN, "--day", 4, "--returns", "--why", "They did play it")
    assert (strength(console, "Pz5", "armour"), earned(console)["Di"]) == (23, 15)
    assert "too late" not in site("gm").text()


def test_the_gms_result_stands_as_typed_and_says_what_it_sets_aside(site, console):
    send(site, "Wiking", {"Pz5.Panther": 7})
    told = console("result", "C2", "draw", "--loss", "pz10.1b=2", "--left", "Gd217.zis3=5")
    assert "in place of those returned for Wiking" in told
    assert "Pz10 lost 2 StuG III (2 in 1b)" in site("Pape").text(BATTLE)
    console("advance")
    assert [strength(console, "Pz5", "armour"), strength(console, "Gd217", "guns")] == [30, 5]
    assert earned(console) == {"Ann": 20, "Cy": 20, "Di": 20}


def test_the_gm_rules_on_a_dispute_and_types_no_loss(site, console):
    send(site, "Wiking", {"Pz5.Panther": 7, "Pz5.1c": 5})
    send(site, "Guards", {"Gd217.Rifles": 9}, outcome="draw", enemy_lost=11)
    assert "the GM will rule" in site("Wiking").text(BATTLE)
    assert "the GM will rule" in site("Wiking").text()
    assert "returns differ" in console.refused("result", "C2", "--returns")
    gm = site("gm")
    gm.do(f"{BATTLE}/result", as_drawn(gm, "result") | {"outcome": WIN, "why": "I counted"})
    console("advance")
    assert (platoons(console, "Pz5")["1c"], strength(console, "Pz10", "armour")) == (0, 8)
    assert earned(console) == {"Ann": 25, "Di": 15}


def test_a_forced_dispute_pays_nobody_and_keeps_the_losses(site, console):
    send(site, "Wiking", {"Pz5.Panther": 7})
    send(site, "Pape", {"Pz10.StuG": 3}, outcome="major victory")
    assert "as its returns differ" in console("advance", "--force")
    assert (strength(console, "Pz5", "armour"), earned(console)) == (23, {})


def test_a_quitters_return_does_not_stand_and_the_replacement_is_asked(site, console):
    send(site, "Wiking", {"Pz5.Panther": 15}, outcome="major loss")
    assert "Eve is asked" in console("seat", "Eve", "--dsu", "Wiking", "--email", "eve@example.org")
    assert "send it as your own" in notices(site)
    page = site("Wiking").text(BATTLE)
    assert "Ann reports a major loss" in page and "It does not count" in page
    assert as_drawn(site("Wiking"), "report")["loss:Pz5:Panther"] == "15"
    assert "Your opponent reports" not in site("Guards").text(BATTLE)
    assert "The return that Ann sent does not count" in console("advance", "--force", "--dry-run")
    set_deadline_and_pass_it(site)
    assert earned(console) == {}


def test_a_stand_in_makes_the_return(site, console):
    send(site, "Pape", {"Pz10.StuG": 3})
    console("result", "C2", "--stand-in", "Pape=Ray")
    assert "Ray (Pape)" in console("returns", "C2")
    assert send(site, "Ray", {"Pz10.StuG": 1}).status_code == 200
    assert send(site, "Pape", {"Pz10.StuG": 9}).status_code == 403


def test_a_result_can_be_withdrawn(site, console):
    send(site, "Wiking", {"Pz5.Panther": 7})
    assert "no result to withdraw" in console.refused("result", "C2", "--withdraw")
    console("result", "C2", "major loss")
    site("gm").do(f"{BATTLE}/withdraw")
    assert earned(console) == {}
    assert "Missing: Cy (Pape) and Di (Guards)" in console("returns", "C2")
    all_send(site)
    assert "send them again" in console("result", "C2", "--withdraw", "--why", "Wrong scenario")
    assert "K13.9" in console.refused("advance")
    assert "Wrong scenario" in notices(site)
    assert "result is entered" in words(all_send(site))
    console("verify")


def test_a_withdrawn_result_is_not_brought_back_by_the_deadline_or_an_undo(site, console):
    send(site, "Wiking", {"Pz5.Panther": 7})
    set_deadline_and_pass_it(site)
    assert "deadline is cleared" in site("gm").do(f"{BATTLE}/withdraw")
    assert send(site, "Pape", {"Pz10.StuG": 3}).status_code == 200
    console("result", "C2", "draw")
    assert "--withdraw" in console("undo", "--why", "A mistake")
    console("result", "c2", "--withdraw")
    console("advance")
    assert "waits for a return from Di" in console.refused("advance")


def test_a_withdrawn_computer_battle_is_not_entered_again(site, console):
    console("battle", "C2", "--by", "computer")
    assert "to be reported" in console("result", "C2", "--withdraw")
    assert "Results are missing" in console.refused("advance")


def test_each_side_sees_its_own_losses_and_only_the_enemys_total(site):
    send(site, "Wiking", {"Pz5.Panther": 7}, enemy_lost=12)
    assert "side lost" not in site("Guards").text(BATTLE)
    send(site, "Pape", {"Pz10.StuG": 3})
    assert "The Axis side lost 10 SPs (10 armour). Check that" in site("Guards").text(BATTLE)
    send(site, "Guards", {"Gd217.Rifles": 9})
    ann, di = site("Wiking").text(BATTLE), site("Guards").text(BATTLE)
    assert "Pz5 lost 7 Panther G" in ann and "returned 9 SPs lost, but Ann counted 12" in ann
    assert not re.search("Gd217|Guards|Rifles", ann) and not re.search("Pz|Wiking|Pape|StuG", di)
    assert "Ann counted 12" in notices(site)


def test_a_return_sent_again_after_the_result_is_not_late(site):
    all_send(site)
    assert "already in" in words(send(site, "Guards", {"Gd217.Rifles": 9}))
    assert "too late" not in site("gm").text()


def test_text_sheet_and_api_are_returns(site, console):
    text = "Result: we won a minor victory\nPz5 lost 7 Panther, 1 from 2b\nThanks"
    assert "Not read: the text, line 3" in site("Wiking").do(f"{BATTLE}/return", text=text)
    book = load_workbook(io.BytesIO(site("Pape").get(f"{BATTLE}/result.xlsx").data))
    assert "Pz5" not in str([list(sheet.values) for sheet in book])
    book["Result"]["B7"], book["Result"]["D10"], book["Platoons"]["C4"] = f"Axis {WIN}", 9, 3
    book.save(saved := io.BytesIO())
    site("Pape").do(f"{BATTLE}/sheet", file=upload("pape.xlsx", saved.getvalue()))
    di = site("Guards")
    assert di.api("GET", "results").json["battles"]["C2"]["platoons"].keys() == {"Gd217"}
    body = {"day": 4, "result": WIN, "losses": {"Gd217": {"1a": 6}}, "left": {"Gd217": {"ZiS3": 7}}}
    assert di.api("POST", "results/C2", json=body | {"text": "x"}).status_code == 422
    assert di.api("POST", "results/C2", json=body | {"enemy_lost": -1}).status_code == 422
    assert di.api("POST", "results/C2", json=body | {"enemy_lost": 11}).status_code == 200
    console("advance")
    assert platoons(console, "Pz10") == {"1a": 1, "1b": 4, "1c": 4}
    assert (platoons(console, "Pz5")["2b"], platoons(console, "Gd217")["1a"]) == (4, 0)
    assert strength(console, "Gd217", "guns") == 7


def test_the_gm_takes_in_returns_that_came_by_mail(site, console):
    shot = console.file("end.png", "a picture")
    console("returns", "C2", "-", "--attach", shot, text=f"Axis {WIN}\nPz5 lost 7 Panther")
    assert "whose return" in console.refused("returns", "C2", "-", text=f"Axis {WIN}\nNo losses")
    console("returns", "C2", "-", "--for", "pape", text=f"Axis {WIN}\nNo losses")
    assert "end.png" in site("Pape").text(BATTLE) and "end.png" not in site("Guards").text(BATTLE)
    told = site("gm").do(f"{BATTLE}/return", text="We lost, minor\nGd217 lost 9 Rifles")
    assert "result is entered" in told
    assert earned(console) == {"Ann": 25, "Cy": 25, "Di": 15}


def test_a_battle_keeps_every_file(site, console):
    gm, ann = site("gm"), site("Wiking")
    gm.do(f"{BATTLE}/files", file=[upload("C2.scn", "old"), upload("C2.org", "org")])
    files = (console.file("C2.map", "map"), "--attach", console.file("C2.scn", "new"))
    assert "C2.scn replaces" in console("battle", "C2", "--attach", *files)
    send(
        site, "Wiking", {"Pz5.Panther": 7}, file=[upload("end.png", "Ann's"), upload("a.btl", "a")]
    )
    site("Pape").do(f"{BATTLE}/files", file=upload("end.png", "Cy's"))

    def fetched(visitor):
        keys = re.findall(r'/files/([\w-]+)"', visitor.get(BATTLE).text)
        return {visitor.get(f"{BATTLE}/files/{key}").text: key for key in keys}

    keys = fetched(ann)
    assert set(keys) == {"new", "org", "map", "Ann's", "a", "Cy's"} == set(fetched(gm))
    assert set(fetched(site("Guards"))) == {"new", "org", "map"}
    assert site("Guards").get(f"{BATTLE}/files/{keys['a']}").status_code == 404
    for name, status in (("Cy's", 422), ("map", 422), ("a", 200)):
        assert ann.post(f"{BATTLE}/remove-file", key=keys[name]).status_code == status
    gm.do(f"{BATTLE}/remove-file", key=keys["new"])
    assert set(fetched(gm)) == {"org", "map", "Ann's", "Cy's"}


def test_another_battles_sheet_is_refused_on_this_battles_page(site):
    sheet = "Day,4\nSector,C1\nResult,draw\nUnit,Armour lost\nPz5,1\n"
    for whose, action in (("gm", "sheet"), ("gm", "return"), ("Wiking", "sheet")):
        refused = site(whose).post(f"{BATTLE}/{action}", file=upload("c1.csv", sheet))
        assert "This is the sheet for C1, not for C2" in words(refused)


def test_the_api_takes_any_spelling_of_a_result_and_an_empty_figure(site):
    def post(result):
        losses = {"Pz5": {"Panther": 7, "PzIV": None}}
        body = {"day": 4, "result": result, "losses": losses, "left": {"Germania": {"Truck": None}}}
        return site("Wiking").api("POST", "results/C2", json=body).json

    assert "“victory” is not a result" in post("victory")["errors"][0]
    receipt = post("Minor_Victory")["told"][0]
    assert receipt.endswith("a minor victory for the Axis side. Pz5 lost 7 Panther G.")


def test_the_gm_is_led_through_a_return_that_comes_after_the_day(site, console):
    console("unseat", "--dsu", "Guards")
    said = console("returns", "C2", "-", text="Draw\nPz5 lost 7 Panther")
    assert "Cy (Pape) and Guards (an empty seat)" in said
    console("advance", "--force")
    late = "Draw\nGd217 lost 1 Rifles"
    assert "For an earlier battle, name its day" in console.refused("returns", "C2", "-", text=late)
    assert "still a draw for the attacker" in console("returns", "C2", "-", "--day", 4, text=late)
    said = console("undo", "--why", "A test")
    assert "C2 on day 4 is dropped: its losses and points are as before" in said


def test_a_return_that_no_longer_fits_is_not_shown_as_having_no_losses(site, console):
    send(site, "Wiking", {"Pz5.Panther": 7})
    console("amend", "Pz5.Panther=3", "--why", "A test")
    said = console("returns", "C2")
    assert "Its losses are set aside" in said
    assert "No losses" not in said
