"""Every POST route, whatever it does: sent twice, sent from a stale page, and sent with no key."""

import re
from pathlib import Path

import pytest
from flask import g

from gm_console.store.home import set_fact
from gm_console.web import routing, stale, throttle
from gm_console.web.access import home, link_holder
from tests.console import ATTACK, DEFEND, HOLD
from tests.gm_console.test_web_routes import addresses
from tests.web import Visitor, words

# An action that no change can make stale must be here, under its reason.
NEVER_STALE = {
    "it stores nothing": {"check_orders", "check_dice", "play_case", "calculate"},
    "it makes or adds something new": {
        *("make_campaign", "make_hex_game", "make_tournament", "sign_up", "enter_players"),
        *("add_file", "start_simulation", "send_test", "upload_backup"),
        *("add_template", "keep_files", "say_in_room", "post_news", "write_report"),
        *("begin_campaign", "run_checks"),
    },
    "it names the very thing that it acts on": {
        *("put_away", "tick_off", "drop_reserve", "answer_offer", "withdraw_player", "group_game"),
        *("merge_names", "remove_file", "archive_game", "withdraw_export", "rule_on_names"),
        *("remove_template", "remove_sector_file", "show_sector_file", "set_game_ids"),
        *("tick_read", "take_mail", "dismiss_mail"),
    },
    "it says the same whenever it is sent": {
        *("send_again", "settle_held", "stop_simulation", "give_phrase", "change_details"),
        *("replace_conversion", "leave_to_computer", "read_mailbox"),
        *("say_willing", "note_willing", "approve_reserve"),
    },
    "the desk asks before it replaces what stands": {"edit_post", "remove_post", "set_briefing"},
    "what comes late is kept for the GM": {"send_forms"},
    "the desk checks the position itself": {
        "give_hex_order",
        "take_back",
        "restore_backup",
        "revise_by_file",
    },
}


@pytest.fixture
def deeds(monkeypatch):
    """Each action's own work is replaced by one write, so that any form will do."""
    done, real = [], routing._act

    def deed(**values):
        with home().writing() as session:
            set_fact(session, "deeds", str(len(done)))
        done.append(values)
        return [f"Deed number {len(done)}."]

    monkeypatch.setattr(routing, "_act", lambda act, values: real(deed, values))
    monkeypatch.setattr(throttle, "_spend", lambda *_: None)
    return done


@pytest.fixture
def visitors(site, opened):
    """Someone for every action, in a home where every topic has something to tell."""
    opened("roster", opened.file("roster.csv", "Player\nRay\n"))
    opened("directive", "axis", "Take Tata.")
    opened.orders(ATTACK + DEFEND)
    opened("advance")
    stay = {"order:Pz5": "DEF FORW", "order:Germania": "RES", "order:Westland": "DEF REAR"}
    site("Wiking").do("orders?dsu=Wiking&day=5", stay, later="yes")
    site("Wiking").do("days/4/battles/C2/report", {"loss:Pz5:armour": 2}, outcome="draw")
    found = [
        site(whose) for whose in ("gm", "Wiking", "axis", "Ray", "sign_up", "organiser", "host")
    ]
    for command in (
        ("new", "Cup"),
        ("enter", "Ed", "Flo"),
        ("adjust", "Ed", 5, "--why", "A test"),
        ("pair", "training", "--start"),
        ("decide", "cup-r1-t1", "draw", "--why", "A test"),
    ):
        opened("tournament", *command)
    opened("--campaign", "small", "ladder", "-o", opened.folder / "ladder.csv")
    hexes = opened.json("--campaign", "cup-r1-t1", "links")
    links = (hexes["gm"], hexes["seats"]["axis"])
    return found + [Visitor(site.app, link) for link in links]


def send(visitor, path, **fields):
    return visitor.client.post(visitor.root + path, data={"csrf_token": visitor.csrf, **fields})


def routes(site, visitors, deeds):
    """(endpoint, path, those who may send it) for every POST route."""
    for endpoint, path in addresses(site, "POST"):
        # A sector battle's game is served by the same views as a hex game.
        if "/game/" not in path:
            allowed = [v for v in visitors if send(v, path).status_code == 303]
            assert allowed, endpoint
            yield endpoint, path, allowed


def test_every_route_is_done_once_for_a_key_and_each_time_for_none(site, visitors, deeds):
    for endpoint, path, (visitor, *_) in routes(site, visitors, deeds):
        deeds.clear()
        first, again = (send(visitor, path, _key="one", typed="a") for _ in range(2))
        assert (len(deeds), again.status_code, again.location) == (1, 303, first.location), endpoint
        with visitor.client.session_transaction() as session:
            told = [line for _, line in session.pop("_flashes")]
        assert told[-2:] == ["Deed number 1.", "You sent this twice. It was done only once."]
        for fields in ({"_key": "one", "typed": "b"}, {"_key": "two", "typed": "b"}, {}, {}):
            send(visitor, path, **fields)
        assert len(deeds) == 5, endpoint


def test_every_route_refuses_a_stale_page_and_takes_a_fresh_one(site, visitors, deeds):
    never_stale = set()
    for endpoint, path, allowed in routes(site, visitors, deeds):
        if not stale.DEPENDENCE[f"desk.{endpoint}"].topics:
            never_stale.add(endpoint)
            continue
        visitor = next((v for v in allowed if _on_its_own_page(v, endpoint)), allowed[0])
        deeds.clear()
        answer = send(visitor, path, _key=f"old {path}", _seen="0badcafe", dsu="Wiking")
        assert (answer.status_code, deeds) == (409, []), endpoint
        assert "has changed since you opened the page" in words(answer), endpoint
        send(visitor, path, _key=f"new {path}", _seen=_marks(site, visitor, path))
        assert len(deeds) == 1, endpoint
    unexplained = never_stale ^ set().union(*NEVER_STALE.values())
    assert not unexplained, "Give the action `sees=`, or its reason in NEVER_STALE"


def _on_its_own_page(visitor, endpoint):
    return "cup-r1-t1" in visitor.root and endpoint.startswith(("hex_", "send_turn"))


def _marks(site, visitor, path):
    with site.app.test_request_context(headers={"Cookie": f"link={visitor.token}"}):
        g.actor = link_holder()
        return stale.seen_marks(visitor.root + path, {})


def test_no_route_and_no_form_goes_round_the_mechanism(site):
    posts = {rule.endpoint for rule in site.app.url_map.iter_rules() if "POST" in rule.methods}
    assert {name for name in posts if not name.startswith("api.")} == set(stale.DEPENDENCE)
    templates = Path(site.app.root_path, "templates").glob("*.html")
    with_forms = {t.name for t in templates if re.search("method=.post", t.read_text("utf-8"))}
    assert with_forms == {"controls.html"}


def test_every_post_of_the_api_is_done_once_for_a_key(site, deeds):
    ann = site("Wiking")
    rules = [r for r in site.app.url_map.iter_rules() if r.endpoint.startswith("api.")]
    for rule in (rule for rule in rules if "POST" in rule.methods):
        site.app.view_functions[rule.endpoint] = lambda **values: routing._act(None, values)
        deeds.clear()
        answers = [
            ann.client.post(
                re.sub("<.*?>", "1", rule.rule),
                json={},
                headers={"Authorization": f"Bearer {ann.token}", **key},
            ).json
            for key in [{"Idempotency-Key": "one"}] * 2 + [{}] * 2
        ]
        assert answers == [[f"Deed number {n}."] for n in (1, 1, 2, 3)], rule.endpoint


def test_a_program_may_send_a_key(site, opened):
    ann = site("Wiking")

    def give(text, **key):
        headers = {"Authorization": f"Bearer {ann.token}", **key}
        return ann.client.post("/api/v1/orders", json={"text": text}, headers=headers).json

    key = {"Idempotency-Key": "one"}
    assert give(HOLD, **key) == give(HOLD, **key)
    assert len(opened.json("log", "--day", 4)) == 1
    give(ATTACK, **key), give(HOLD), give(HOLD)
    assert len(opened.json("log", "--day", 4)) == 4
