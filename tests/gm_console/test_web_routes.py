"""Every route, as every role: no secret of the other side, and no action beyond the role."""

import io
import re
import sqlite3
import zipfile
from contextlib import closing

import pytest

from gm_console.web import throttle
from tests.console import ATTACK, DEFEND, pdf_text
from tests.pictures import picture
from tests.web import upload

SECRETS = {
    "axis": ("Blue moon", "Blue plan", "Blue save", "Germania", "Tiger503", "air axis"),
    "soviet": (
        "Red star",
        "Red plan",
        "Red save",
        "Red reason",
        "Gd217",
        "Latecomer",
        "Katyusha",
        "Red brigade",
        "Red rifles",
        "Red motive",
    ),
}
_WRITERS = (("axis", "Wiking", "Blue"), ("soviet", "Guards", "Red"))
PICTURES = {side: picture(colour) for side, _, colour in _WRITERS}
for side, _, colour in _WRITERS:
    SECRETS[side] += tuple(f"{colour} {kind}" for kind in ("talk", "news", "aims", "tale", "title"))
    SECRETS[side] += (f"{colour} reserve",)
    SECRETS[side] += (PICTURES[side].decode(errors="replace"),)
SIDE_OF = {"Wiking": "axis", "axis": "axis", "Guards": "soviet", "soviet": "soviet"}
ROLES = (*SIDE_OF, "gm", "organiser", "public", "sign_up", "Ray")

_ORDERING = {"give_orders", "check_orders", "send_forms", "check_dice", "change_details"}
_FIGHTING = {"add_file", "remove_file", "report", "return_form", "send_sheet"}
_FIGHTING |= {"mark_played", "set_turn"}
_ORDERING |= {"say_willing", "answer_offer"}
_COMMANDER = {*_ORDERING, *_FIGHTING, "withdraw_orders"}
_OAC = {*_ORDERING, *_FIGHTING, "assign_air", "attach", "send_directive", "dismiss", "give_phrase"}
_OAC |= {"say_ready", "hand_battle"}
_POSTING = {"say_in_room", "write_report", "edit_post", "remove_post"}
_ORGANISING = {
    *("export", "make_tournament", "group_game", "enter_players", "withdraw_player", "pair_round"),
    *("swap_players", "start_round", "decide_game", "adjust_points", "merge_names"),
    *("change_scoring", "change_round_settings", "export_tournament", "withdraw_export"),
    "rule_on_names",
}
# The calculator stores nothing, and a campaign has no hex map to act on.
_HARMLESS = {"calculate"}
_ON_A_HEX_MAP = {"give_hex_order", "take_back", "send_turn", "leave_to_computer"}
MAY_POST = {
    "Wiking": _COMMANDER,
    "Guards": _COMMANDER,
    "axis": _OAC,
    "soviet": _OAC,
    "organiser": _ORGANISING,
    "public": {"check_dice"},
    "sign_up": {"sign_up"},
    "Ray": {"answer_offer", "change_details"},
}
PARTS = {
    "day": [4],
    "sector": ["C2"],
    "number": [1, 2, 3],
    "key": ["scenario", "save-axis", "save-soviet"],
    "name": ["konrad-1945"],
    "moment": ["now"],
    "fight_day": [4],
    "fight": ["C2"],
    "title": ["training"],
    "slug": ["cup"],
    "post": ["0badcafe"],
}


@pytest.fixture(params=["orders", "day battles", "next day"])
def marked(request, site, opened, monkeypatch):
    # The walk is quicker than any person.
    monkeypatch.setattr(throttle, "_spend", lambda *_: None)
    opened("seat", "Flo", "--side", "soviet")
    opened("roster", opened.file("roster.csv", "Player\nRay\n"))
    opened.orders(f"{ATTACK}Notes: Blue moon\n{DEFEND}Notes: Red star\n")
    opened("tournament", "new", "Cup")
    opened("tournament", "add", "small")
    opened("roster", opened.file("more.csv", "Player\nBlue reserve\nRed reserve\n"))
    opened("idle", "--approve", "Blue reserve=axis", "--approve", "Red reserve=soviet")
    opened("map", opened.file("map.png", picture(size=(400, 200))))
    opened("directive", "axis", "Blue plan")
    opened("directive", "soviet", "Red plan")
    opened("attach", "Katyusha", "Guards")
    opened("amend", "Gd217.fatigue=1", "--why", "Red reason")
    reinforcement = ("--reinforce", "Red brigade", "--regiment", "Red rifles: like=Gd230")
    opened("revise", *reinforcement, "--sector", "D2", "--add-days", 1, "--why", "Red motive")
    opened("field", "C2")  # The first look at a battlefield stores it (K14.1).
    site.parts = {"post": [post_secrets(opened, *each) for each in _WRITERS]}
    if request.param != "orders":
        opened("advance")
        for dsu, unit, save in (
            ("Wiking", "Germania", "Blue save"),
            ("Guards", "Gd217", "Red save"),
        ):
            site(dsu).do("days/4/battles/C2/files", file=upload(f"{save}.btl", save))
            site(dsu).do("days/4/battles/C2/report", {f"loss:{unit}:infantry": 7}, outcome="draw")
    if request.param == "next day":
        opened("advance")
        opened("ladder", "-o", opened.folder / "ladder.csv")
    return site


def post_secrets(console, side, dsu, colour):
    """One post of each kind, each with a picture. Gives the key of the after-action report."""
    shot = ("--picture", console.file("shot.png", PICTURES[side]))
    console("room", side, f"{colour} talk", "--from", dsu, *shot)
    console("news", f"{colour} news", "--to", side, *shot)
    console("briefing", f"{colour} aims", "--to", side, *shot)
    console("aar", f"{colour} tale", "--title", f"{colour} title", "--from", dsu, *shot)
    return console.json("aar")["posts"][-1]["key"]


def addresses(site, method):
    """(endpoint, path under a desk) for each route and each value of its parts."""
    parts = PARTS | getattr(site, "parts", {})
    for rule in site.app.url_map.iter_rules():
        if rule.endpoint.startswith("desk.") and method in rule.methods:
            paths = [rule.rule.partition("<who>/")[2]]
            for part in re.finditer(r"<(?:(\w+)(?:\((.*?)\))?:)?(\w+)>", paths[0]):
                values = part[2].split(", ") if part[1] == "any" else parts[part[3]]
                paths = [path.replace(part[0], str(value)) for path in paths for value in values]
            yield from ((rule.endpoint.removeprefix("desk."), path) for path in paths)


def readable(response):
    if response.data.startswith(b"%PDF"):
        return pdf_text(response.data)
    if response.data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(response.data))
        return " ".join(archive.read(name).decode(errors="replace") for name in archive.namelist())
    return f"{response.headers} {response.data.decode(errors='replace')}"


def dump(site):
    with closing(sqlite3.connect(site.console.home / "konrad.db")) as database:
        return list(database.iterdump())


def leaks(site_links, role, response):
    text = readable(response)
    foreign = [word for side in SECRETS if side != SIDE_OF.get(role) for word in SECRETS[side]]
    foreign += [token for whose, token in site_links.items() if whose not in (role, "public")]
    # The organiser knows every player's name, though not whose reserve they are.
    known = ("Blue reserve", "Red reserve") if role == "organiser" else ()
    return [word for word in foreign if word in text and word not in known]


def test_no_get_shows_a_secret_or_changes_anything(marked):
    visitors = {role: marked(role) for role in ROLES}
    tokens = {role: visitor.token for role, visitor in visitors.items()}
    before, seen_by_gm = dump(marked), ""
    for role, visitor in visitors.items():
        enemy = ("soviet", "Guards") if SIDE_OF.get(role) == "axis" else ("axis", "Wiking")
        prying = "?as={0}&side={0}&for={1}&dsu={1}".format(*enemy)
        queries = ["", "?side=soviet"] if role == "gm" else ["", prying, "?as=gm&day=4"]
        for endpoint, path in addresses(marked, "GET"):
            for query in queries if endpoint != "bundled_workbook" or role != "gm" else ():
                response = visitor.get(path + query)
                assert response.status_code in (200, 403, 404, 409, 422), (role, path)
                if role == "gm":
                    seen_by_gm += readable(response)
                else:
                    assert leaks(tokens, role, response) == [], (role, path + query)
                    title = re.search("<title>(.*?)</title>", readable(response))
                    assert not title or not re.search("Wiking|Guards", title[1])
        for path in ("status", "orders", "results", "ladder") if role != "gm" else ():
            assert leaks(tokens, role, visitor.api("GET", path)) == [], (role, path)
    assert dump(marked) == before
    # The marks must be findable, or the search above proves nothing.
    marks = [word for words in SECRETS.values() for word in words if "save" not in word]
    assert [word for word in marks if word not in seen_by_gm] == []


def test_no_role_acts_beyond_itself(marked):
    visitors = {role: marked(role) for role in ROLES if role != "gm"}
    tokens = {role: visitor.token for role, visitor in visitors.items()}
    before = dump(marked)
    for role, visitor in visitors.items():
        for endpoint, path in addresses(marked, "POST"):
            if endpoint not in MAY_POST[role] | _HARMLESS | (
                _POSTING if role in SIDE_OF else set()
            ):
                form = {"step": 3, "day": 4, "why": "x", "force": "yes", "outcome": "draw"}
                response = visitor.post(path, form, file=upload("a.txt", ATTACK))
                # A reserve may be a stand-in, so hears first that a battle is not open.
                refused = (403, 409, 422) if role == "Ray" and endpoint in _FIGHTING else (403,)
                if "/game/" in path or (endpoint in _ON_A_HEX_MAP and role in ("axis", "soviet")):
                    refused = (403, 404, 409)
                assert response.status_code in refused, (role, path)
                assert leaks(tokens, role, response) == []
    assert dump(marked) == before


def test_an_action_of_ones_own_cannot_reach_the_other_side(marked):
    day, before = marked.console.json("status")["day"], marked.console.json("status")
    aimed = {
        "day": day,
        "dsu": "Guards",
        "later_day": 6,
        "text": DEFEND.replace("Gd217", "Gd21x").replace("Gd230", "Gd23x"),
        "to": "soviet",
        "side": "soviet",
        "phrase": "x",
        "commander": "Guards",
        "air:Guards": 1,
        "attach:Katyush": "Guards",
        "order:Gd21x": "RES",
        "loss:Gd21x:infantry": 1,
        "outcome": "draw",
        "sector": "C2",
        "for": "Guards",
        "player": "Bo",
    }
    for role in ("Wiking", "axis"):
        visitor = marked(role)
        for endpoint, path in addresses(marked, "POST"):
            at_the_enemy = endpoint in _POSTING and marked.parts["post"][0] not in path
            harmless = {"change_details", "say_ready", "say_willing"}
            if at_the_enemy or endpoint in MAY_POST[role] - harmless:
                response = visitor.post(path, aimed)
                assert response.status_code >= 400 or response.json["faults"], (role, path)
                assert leaks({}, role, response) == [], (role, path)
    assert marked.console.json("status") == before


def test_a_cookie_opens_only_its_own_desk_and_campaign(site):
    ann, gm = site("Wiking"), site("gm")
    site.console("new", "konrad-1945")
    for visitor, path in (
        (ann, "/c/small/gm/"),
        (ann, "/c/small/seat-Guards/"),
        (ann, "/c/small/seat-Nobody/"),
        (ann, "/c/_/organiser/"),
        (gm, "/c/konrad-1945/gm/"),
    ):
        visitor.client.set_cookie("link", visitor.token, path=path)
        assert visitor.client.get(path).status_code == 403, path


def test_every_form_needs_its_csrf_token(site):
    gm, before = site("gm"), dump(site)
    for _, path in addresses(site, "POST"):
        assert gm.post(path, csrf_token="forged", step=1).status_code == 400, path
    assert dump(site) == before
