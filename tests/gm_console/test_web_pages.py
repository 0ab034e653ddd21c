import io
import json
import re

import jsonschema
from openapi_spec_validator import validate
from openpyxl import load_workbook

from tests.console import ATTACK, DEFEND, HOLD, SMALL, pdf_text
from tests.web import Visitor, upload, words

TAPS = {"order:Pz5": "MOB", "order:Germania": "MOB", "order:Westland": "RES", "plot": "C2"}
ORDERS = "orders?dsu=Wiking&day=4"
BATTLE = "days/4/battles/C2"


def test_a_link_is_traded_for_a_cookie_and_lives_until_revoked_or_replaced(site):
    link, client = site.link("Wiking"), site.app.test_client()
    plain = client.get(link).headers["Set-Cookie"]
    behind_https = client.get(link, headers={"X-Forwarded-Proto": "https"}).headers["Set-Cookie"]
    assert ("HttpOnly" in plain, "Secure" in plain, "Secure" in behind_https) == (True, False, True)
    ann = site("Wiking")
    assert site.link("Wiking") == link
    site("gm").do("links/revoke", whose="Wiking")
    assert (ann.get().status_code, client.get(link).status_code) == (403, 403)
    ann = site("Wiking")
    site("gm").do("seats/fill", seat="Wiking", name="Cy")
    assert (ann.get().status_code, ann.api("GET", "status").status_code) == (403, 401)


def test_tapped_orders_get_warnings_and_a_receipt(site, opened):
    ann = site("Wiking")
    foreseen = ann.post("orders/check?dsu=Wiking&day=4", TAPS).json
    assert "Germania will be fatigued" in foreseen["warnings"][0]
    assert opened.json("status")["rsus"]["Pz5"]["order"] == ""
    assert "Revision 1" in ann.do(ORDERS, TAPS)
    assert "night attack; retreat to A2" in ann.do(ORDERS, TAPS, notes="Night attack", retreat="A2")
    assert ann.post(ORDERS, TAPS, night="yes", notes="No night attack").status_code == 422


def test_only_legal_choices_are_offered(site, opened):
    opened("amend", "Pz5.shattered=yes", "--why", "A test")
    page = site("Wiking").get().text
    assert re.findall(r'name="order:(\w+)" value="MOB"', page) == ["Germania", "Westland"]
    assert re.findall(r'name="plot" value="(\w+)"', page) == ["A2", "B1", "C2"]
    assert 'name="smo"' not in page


def test_a_refused_form_keeps_all_that_was_typed(site, opened):
    refused = site("Wiking").post(
        ORDERS, TAPS | {"order:Westland": "DEF REAR"}, notes="<b>Mind</b>"
    )
    assert (refused.status_code, "K3.2" in refused.text) == (422, True)
    assert re.findall(r'value="([\w ]+)" checked', refused.text) == ["MOB", "MOB", "DEF REAR", "C2"]
    assert "&lt;b&gt;Mind&lt;/b&gt;</textarea>" in refused.text
    refused = site("gm").post(
        "rulings/amend", step=2, target="Pz6", field="armour", value=3, why="Typo"
    )
    assert ('value="Pz6"' in refused.text, "Typo</textarea>" in refused.text) == (True, True)


def test_a_stale_form_is_told_so_and_kept_for_the_gm(site, opened):
    gm = site("gm")
    gm.do("advance", step=2, force="yes")
    assert gm.post("advance", step=2, force="yes").status_code == 409
    late = site("Wiking").post(ORDERS, TAPS)
    assert (late.status_code, "orders of day 4 have closed" in late.text) == (409, True)
    assert opened.json("status")["rsus"]["Pz5"]["order"] == ""
    gm.do("late", revision=re.search(r'name="revision" value="(\d+)"', gm.get().text)[1])
    assert opened.json("status")["rsus"]["Pz5"]["order"] == "MOB"
    assert "too late" not in gm.text()


def test_the_gm_uploads_many_forms_at_once(site, opened):
    files = [upload("a.txt", ATTACK), upload("b.txt", DEFEND), upload("c.txt", "Hello")]
    answer = words(site("gm").post("forms", day=4, file=files))
    for line in ("Wiking: accepted", "Guards: accepted", "c.txt: refused"):
        assert line in answer


def test_an_oac_orders_only_where_the_player_has_not(site, opened):
    bo, ann = site("axis"), site("Wiking")
    bo.do("forms", day=4, text=HOLD)
    bo.do("forms", day=4, text=ATTACK)
    ann.do("forms", day=4, text=HOLD + "Notes: 2 air strikes")
    assert "K3.7" in bo.post("forms", day=4, text=ATTACK).text
    assert "asks for 2" in bo.text()
    assert (
        "do not command Pape"
        in ann.post("forms", day=4, text="DSU: Pape\nPz10: RES\nKG271: RES").text
    )
    assert "1 strike left" in bo.do("command/air", {"air:Wiking": 3}, day=4)
    bo.do("command/directive", to="Wiking", text="Take Tata")
    assert "Take Tata" in ann.text()


def test_the_oac_is_warned_of_friendly_clashes(site, opened):
    opened("amend", "Pape.sector=B2", "--why", "A test")
    opened.orders(ATTACK + "Notes: Night attack\nDSU: Pape\nPz10: MOB C2\nKG271: RES")
    assert "will be scrubbed by the day move of Pape" in site("axis").text()


def test_orders_left_for_later_days(site, opened):
    ann, march = site("Wiking"), TAPS | {"plot": "A2", "order:Germania": "DEF FORW"}
    ann.do(ORDERS, march)
    assert "will be in A2" in ann.text("orders?day=5")
    assert (
        ann.post("orders?dsu=Wiking&day=5", march | {"plot": "C2"}, later="yes").status_code == 422
    )
    ann.do("orders?dsu=Wiking&day=5", march | {"plot": "A1"}, later="yes")
    ann.do("orders?dsu=Wiking&day=6", march | {"plot": "B1"}, later="yes")
    ann.do("orders/withdraw?dsu=Wiking", later_day=6)
    opened("advance", "--force")
    opened("advance", "--force")
    assert opened.json("status")["dsus"]["Wiking"]["sector"] == "A1"
    assert "Wiking (Ann)" in opened.refused("advance")


def test_reports_that_agree_enter_the_battle(site, fighting):
    ann, di = site("Wiking"), site("Guards")
    assert ann.post(f"{BATTLE}/report", {"loss:Pz5:armour": 45}, outcome="draw").status_code == 422
    ann.do(f"{BATTLE}/report", {"loss:Pz5:armour": 4}, outcome="minor victory")
    assert "Your opponent reports a minor loss for you" in di.text(BATTLE)
    assert "Both sides agree" in di.do(
        f"{BATTLE}/report", {"loss:Gd217:infantry": 9}, outcome="minor victory"
    )
    assert ann.post(f"{BATTLE}/report", outcome="major victory").status_code == 409
    fighting("advance")
    assert (fighting.json("status")["rsus"]["Gd217"]["infantry"], fighting.points()["Ann"]) == (
        81,
        25,
    )


def test_reports_that_differ_go_to_the_gm_and_the_reason_to_both(site, fighting):
    ann, di, gm = site("Wiking"), site("Guards"), site("gm")
    ann.do(f"{BATTLE}/report", outcome="major victory")
    di.do(f"{BATTLE}/report", outcome="draw")
    assert re.search("Ann reports a major victory .*No losses.*Di reports a draw", gm.text(BATTLE))
    assert gm.post(f"{BATTLE}/result", outcome="minor victory").status_code == 422
    gm.do(f"{BATTLE}/result", outcome="minor victory", why="I counted the hexes")
    assert all("I counted the hexes" in player.text(BATTLE) for player in (ann, di))


def test_a_result_sheet_is_a_report(site, fighting):
    ann = site("Wiking")
    book = load_workbook(io.BytesIO(ann.get(f"{BATTLE}/result.xlsx").data))
    label = next(
        c for row in book.active for c in row if str(c.value).startswith("Result") and c.row > 1
    )
    label.offset(column=1).value = "Axis minor victory"
    book.save(saved := io.BytesIO())
    ann.do(f"{BATTLE}/sheet", file=upload("c2.xlsx", saved.getvalue()))
    assert "Ann reports a minor victory" in ann.text(BATTLE)
    assert "minor victory" in fighting("sheet", fighting.file("c2.xlsx", saved.getvalue()))


def test_lopsided_odds_offer_an_unplayed_result(site, fighting):
    assert "unplayed" not in site("gm").text(BATTLE)
    fighting("amend", "Gd217.infantry=28", "--why", "A test")
    assert "At 5.1:1" in site("gm").text(BATTLE)
    assert "5.1" not in site("Wiking").text(BATTLE)


def test_a_reserve_signs_up_stands_in_and_takes_a_seat(site, fighting):
    gm, door = site("gm"), site("sign_up")
    assert door.post("sign-up", name="ann", email="else@example.org").status_code == 422
    assert door.post("sign-up", name="Cy", time_zone="Budapest").status_code == 422
    assert "You are a reserve" in door.do("sign-up", name="Cy", side="axis", time_zone="Asia/Tokyo")
    cy = site("Cy")
    gm.do(f"{BATTLE}/files", file=upload("tata.scn", "<script>"))
    site("Wiking").do(f"{BATTLE}/files", file=upload("turn3.btl", "saved"))
    assert cy.get(BATTLE).status_code == 403
    gm.do(f"{BATTLE}/stand-in", {"for": "Wiking"}, offer="yes")
    cy.do("offers", offer=1, accept="yes")
    assert (cy.get(f"{BATTLE}/files/save-axis").data, "Pape" in cy.text(BATTLE)) == (
        b"saved",
        False,
    )
    assert "attachment" in cy.get(f"{BATTLE}/files/scenario").headers["Content-Disposition"]
    for player in (cy, site("Guards")):
        player.do(f"{BATTLE}/report", outcome="draw")
    assert (fighting.points()["Cy"], fighting.points()["Ann"]) == (20, 0)
    gm.do("seats/offer", seat="Pape")
    assert "Open your seat: Pape" in cy.do("offers", offer=2, accept="yes")


def test_the_organiser_exports_all_campaigns(site, fighting):
    fighting("result", "C2", "draw")
    organiser = site("organiser")
    assert "Nobody has points" in organiser.text()
    fighting("advance")
    organiser.do("ladder/export")
    first = organiser.get("ladder/export-1.json").json
    assert [(row["handle"], row["points"]) for row in first["players"]] == [
        ("Ann", 20),
        ("di45", 20),
    ]
    fighting("result", "C2", "major loss", "--day", 4, "--why", "Recounted")
    assert organiser.get("ladder/export-1.json").json["players"] == first["players"]


def test_the_public_checks_the_dice(site, fighting):
    public = site("public")
    saved = public.get("dice.json").json
    fighting("advance", "--force")
    assert "1 roll matches its key" in public.text("dice")
    assert "still the ones in use" in public.do("dice", file=upload("dice.json", json.dumps(saved)))
    saved["hashes"]["day 5 public"] = "00"
    assert "not the one saved" in public.do("dice", file=upload("dice.json", json.dumps(saved)))


def test_the_fog_lifts_at_the_end(site, fighting):
    fighting("advance", "--force")
    fighting("end", "--why", "Enough")
    assert "Germania" in site("Guards").text("days?day=4")
    assert "Wiking attacked C2" in pdf_text(site("public").get("history.pdf").data)


def test_a_gm_checks_and_makes_a_campaign_from_a_file(site):
    gm = site("gm")
    assert (
        "line 3" in gm.post("new", file=upload("x.toml", SMALL.replace("day = 4", "dya = 4"))).text
    )
    assert "has no fault" in gm.do("new", file=upload("x.toml", SMALL), check="yes")
    assert "The file has a seed" in gm.do("new", file=upload("x.toml", SMALL))
    workbook = gm.get("campaign-start.xlsx").data
    assert "Day 4: muster" in gm.do("new", file=upload("again.xlsx", workbook))
    links = site.console.json("--campaign", "again", "links")
    assert "Ann" in Visitor(site.app, links["gm"]).text("seats")


def test_names_stay_text(site, opened):
    opened("seat", "<script>x</script>", "--dsu", "Pape")
    for path in ("", "seats", "ladder", "outbox", "command?side=axis"):
        assert "<script>x" not in site("gm").get(path).text


def test_the_api(site, opened):
    ann, gm = site("Wiking"), site("gm")
    assert ann.api("POST", "orders", json={"txet": ""}).status_code == 422
    assert ann.api("POST", "orders", json={"text": ATTACK, "day": 5}).status_code == 409
    assert ann.api("POST", "orders", data=ATTACK).json["accepted"]["Wiking"]["plot"] == ["C2"]
    assert (ann.api("GET", "orders").json["awaited"], gm.api("GET", "orders").json["awaited"]) == (
        [],
        ["Guards"],
    )
    assert gm.api("GET", "status").json == opened.json("status")
    opened("advance", "--force")
    report = {"day": 4, "result": "draw", "losses": {"Pz5": {"armour": 2}}}
    assert ann.api("POST", "results/C2", json=report | {"played": False}).status_code == 422
    assert ann.api("POST", "results/C2", json=report).status_code == 200
    assert gm.api("GET", "results").json["battles"]["C2"]["result"] is None
    gm.api("POST", "results/C2", json=report)
    assert gm.api("GET", "ladder").json["players"][0]["points"] == 20


def test_the_openapi_description_is_valid_and_complete(site):
    description = site.app.test_client().get("/api/v1/openapi.json").json
    validate(description)
    routes = {
        (re.sub("<(.*?)>", r"{\1}", rule.rule.removeprefix("/api/v1")), method.lower())
        for rule in site.app.url_map.iter_rules()
        for method in rule.methods & {"GET", "POST"}
        if rule.endpoint.startswith("api.")
    }
    assert routes == {
        (path, method) for path, item in description["paths"].items() for method in item
    }


def test_the_answers_of_the_api_fit_its_description(site, opened):
    description = site.app.test_client().get("/api/v1/openapi.json").json
    gm = site("gm")
    answers = {("orders", "post"): gm.api("POST", "orders", json={"text": ATTACK})}
    answers |= {(p, "get"): gm.api("GET", p) for p in ("status", "orders", "results", "ladder")}
    for (path, method), answer in answers.items():
        described = description["paths"][f"/{path}"][method]["responses"][str(answer.status_code)]
        schema = described["content"]["application/json"]["schema"]
        jsonschema.validate(answer.json, schema | {"components": description["components"]})
        named = description["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        assert set(answer.json) <= set(named["properties"])
    by_regiment = description["components"]["schemas"]["OrdersData"]["properties"]["orders"]
    assert "DEF REAR" in by_regiment["additionalProperties"]["enum"]


def test_old_notes_cannot_switch_back_on_what_was_switched_off(site, opened):
    ann = site("Wiking")
    ann.do("forms", day=4, text=ATTACK + "Notes: Night attack.")
    assert "still ask for a night attack" in ann.post(ORDERS, TAPS, notes="Night attack.").text


def test_a_report_that_comes_after_the_day_reaches_the_gm(site, fighting):
    fighting("advance", "--force")
    assert (
        site("Wiking")
        .post(f"{BATTLE}/report", {"loss:Pz5:armour": 4}, outcome="minor victory")
        .status_code
        == 409
    )
    gm = site("gm")
    assert "a minor victory for the attacker; losses: Pz5 4 armour" in gm.text()
    revision = re.search(r'name="revision" value="(\d+)"', gm.get().text)[1]
    assert gm.post("late", revision=revision).status_code == 422
    assert "too late" not in gm.do("late", revision=revision, discard="yes")
