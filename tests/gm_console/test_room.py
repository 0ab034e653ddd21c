"""The rooms, news, after-action reports, the briefing and the rule book."""

import html
import io
import re
import zipfile
from random import Random

import pytest
from pypdf import PdfReader

from gm_console.clock.delivery import deliver
from gm_console.desk.core.links import note_address
from gm_console.web import throttle
from tests.console import DEFEND, SMALL, pdf_text
from tests.gm_console.test_web_routes import addresses
from tests.pictures import opened as opened_picture
from tests.pictures import picture
from tests.web import Site, upload, words

REPORT = {"title": "Into Tata", "battle": "4 C2", "text": "We came from **B2** at dawn."}


def shot(colour="red"):
    return upload("shot.png", picture(colour))


def last_key(console, *command):
    return console.json(*command)["posts"][-1]["key"]


def test_a_room_is_one_sides_and_the_gms(site, opened):
    said = site("Wiking").do("room", text="Who takes c2? Not Z9. Mind K3.2.", file=shot())
    assert "It is posted in the Axis room" in said
    assert "The Axis players and the GM can read this room" in said
    key = last_key(opened, "room", "axis")
    for reader in ("axis", "gm"):
        page = site(reader).get("room?side=axis").text
        assert 'href="#at-C2">c2</a>' in page and 'id="at-C2"' in page and "Not Z9." in page
        assert f'{site(reader).root}rules#K3.2">K3.2</a>' in page
        assert "Who takes c2?" in site(reader).text()
        shown = site(reader).get(f"posts/{key}/pictures/1")
        assert (shown.mimetype, opened_picture(shown.data).size) == ("image/png", (60, 40))
        assert site(reader).get(f"posts/{key}/pictures/1?small=1").mimetype == "image/jpeg"
    for stranger in ("Guards", "public"):
        assert site(stranger).get("room?side=axis").status_code == 403
        for path in (f"posts/{key}", f"posts/{key}/pictures/1"):
            assert site(stranger).get(path).status_code == 404
    assert site("Guards").post("room?side=axis", text="Hello").status_code == 403
    assert "Hello" not in opened("room", "axis")


def test_a_replacement_reads_the_past_and_whoever_left_reads_nothing(site, opened):
    ann = site("Wiking")
    ann.do("room", text="Blue talk", file=shot())
    key = last_key(opened, "room", "axis")
    opened("seat", "Cy", "--dsu", "Wiking")
    assert "Ann (Wiking)" in site("Wiking").text("room")
    assert site("Wiking").post(f"posts/{key}/edit", text="Mine now").status_code == 403
    for path in ("room", f"posts/{key}", f"posts/{key}/pictures/1"):
        assert ann.get(path).status_code == 403
    opened("seat", "Ann", "--side", "soviet")
    assert site("soviet").get(f"posts/{key}").status_code == 404


def test_today_counts_what_is_new_in_the_room_until_it_is_opened(site, opened):
    ann, bo, gm = site("Wiking"), site("axis"), site("gm")

    def new(visitor):
        return re.findall(r"(\w+) room (\S+) new", visitor.text())

    bo.do("room", text="One")
    bo.do("after-action", title="Two", text="Two")
    opened("room", "soviet", "Red", "--from", "Guards")
    opened("news", "No room hides behind this.", "--to", "axis")
    assert (new(ann), new(bo), new(gm)) == ([("Axis", "2")], [], [("Axis", "2"), ("Soviet", "1")])
    ann.get(f"room?before={last_key(opened, 'aar')}")
    gm.get("room?side=soviet")
    assert new(ann) == new(gm) == [("Axis", "2")]
    ann.get("room")
    opened("post", last_key(opened, "news"), "--remove")
    assert new(ann) == []
    for _ in range(16):
        bo.do("room", text="More")
    assert new(ann) == [("Axis", "15+")]


def test_every_post_is_on_one_page_of_the_thread(site, opened):
    ann, path, seen = site("Wiking"), "room", []
    for number in range(45):
        ann.do("room", text=f"Post number {number}.")
    while path:
        page = ann.get(path).text
        seen += map(int, re.findall(r"Post number (\d+)", page))
        older = re.search(r'href="[^"]*/(room\?[^"]*)">Older', page)
        path = older and html.unescape(older[1])
    assert seen == list(range(45))[::-1]


@pytest.mark.parametrize(
    ("sent", "refusal"),
    [
        (lambda: {"text": " \n"}, "There is nothing to post"),
        (lambda: {"text": "Kept" * 1251}, "5,004 characters, and the limit is 5,000"),
        (lambda: {"text": "Kept", "file": upload("a.png", "<svg/>")}, "a.png: This is no picture"),
        (lambda: {"text": "Kept", "file": [shot() for _ in range(9)]}, "may have 8 pictures"),
    ],
)
def test_a_refused_post_keeps_its_words(site, opened, sent, refusal):
    answer = site("Wiking").post("room", sent())
    assert (answer.status_code, opened.json("room", "axis")["posts"]) == (422, [])
    assert refusal in words(answer) and sent()["text"].strip() in answer.text


def test_text_stays_text(site, fighting):
    evil = "<script>alert(1)</script> [x](javascript:y) </textarea> {{ 7*7 }}"
    ann = site("Wiking")
    ann.do("room", text=evil)
    ann.do("after-action", title=evil, text=evil)
    site("gm").do("news", text=evil, to="*")
    site("gm").do("briefing", text=evil)
    key = last_key(fighting, "aar")
    for path in ("", "room", "news", "briefing", f"posts/{key}", f"posts/{key}/copy"):
        page = ann.get(path).text
        assert "alert(1)" in page and "{{ 7*7 }}" in page, path
        assert not re.search('<script>|href="javascript|</textarea> {', page), path


def test_an_author_edits_and_the_gm_removes(site, opened):
    ann, gm = site("Wiking"), site("gm")
    ann.do("room", text="Frist", file=[shot(), shot("blue")])
    at = f"posts/{last_key(opened, 'room', 'axis')}"
    edition = re.search(r'name="edition" value="(\w+)"', ann.get(at).text)[1]
    assert ", edited" in ann.do(f"{at}/edit", text="First", drop=1, file=shot("green"))
    assert [ann.get(f"{at}/pictures/{n}").status_code for n in (1, 2, 3)] == [404, 200, 200]
    other_tab = ann.do(f"{at}/edit", text="Other", edition=edition, _key="a")
    assert "edited since you opened it, and now reads: First" in other_tab
    for visitor, deed in ((gm, "edit"), (site("axis"), "edit"), (site("axis"), "remove")):
        assert visitor.post(f"{at}/{deed}", text="Forged").status_code == 403
    assert "Nobody has written here yet" in gm.do(f"{at}/remove")
    assert ann.get(f"{at}/pictures/2").status_code == 404
    assert "A post by Ann (Wiking) is removed" in opened("log")
    opened("verify")


def test_news_goes_to_all_or_to_one_side(site, opened):
    public = site("public")
    assert "Easter" not in public.text()
    assert site("gm").post("news", text="For whom?").status_code == 422
    site("gm").do("news", text="No deadline at Easter.", to="*")
    assert "No deadline at Easter." in public.text()
    opened("news", "Partisans at D1.", "--to", "Soviet")
    told = {r: site(r).text() + site(r).text("news") for r in ("Wiking", "Guards", "public")}
    assert [reader for reader, text in told.items() if "Partisans" in text] == ["Guards"]
    assert all("Easter" in text for text in told.values())
    opened("post", opened.json("news")["posts"][0]["key"], "No deadline in May.")
    assert "No deadline in May." in public.text()


def test_news_goes_to_a_webhook_as_it_stands_when_it_leaves(site, opened, chat):
    gm = site("gm")
    gm.do("clock/settings", {"set:webhook_soviet": f"{chat.base}/services/1"})
    gm.do("news", text="Blue secret", to="*")
    gm.do(f"posts/{last_key(opened, 'news')}/remove")
    gm.do("news", text="No play at Ester.", to="*")
    gm.do(f"posts/{last_key(opened, 'news')}/edit", text="No play at Easter.")
    deliver(site.home)
    assert [sent["text"].splitlines()[1] for _, sent in chat.posts] == ["No play at Easter."]


def test_a_report_is_its_sides_until_the_fog_lifts(site, fighting):
    ann, di, public = site("Wiking"), site("Guards"), site("public")
    fighting("advance", "--force")
    assert "Write an after-action report" in ann.text("days/4/battles/C2")
    assert ann.post("after-action", REPORT | {"battle": "4 C1"}).status_code == 422
    ann.do("after-action", REPORT, file=shot())
    ann.do("room", text="Blue talk")
    at, talk = f"posts/{last_key(fighting, 'aar')}", last_key(fighting, "room", "axis")
    paths = [at + end for end in ("", "/pictures/1", "/map.png", "/copy", "/copy.zip")]

    def open_to(visitor):
        return {visitor.get(path).status_code for path in paths}

    assert all("Into Tata" in site("axis").text(p) for p in ("room", "days/4/battles/C2"))
    assert (open_to(site("axis")), open_to(di), open_to(public)) == ({200}, {404}, {404})
    fighting("end", "--why", "A test")
    assert (open_to(di), open_to(public)) == ({200}, {200})
    assert di.get(f"posts/{talk}").status_code == 404
    assert di.post(f"{at}/remove").status_code == 403
    history = public.get("history.pdf").data
    byline = "the battle for C2 Tata, day 4, by Ann (Wiking) of the Axis side."
    assert f"Into Tata An after-action report on {byline} We came from B2" in pdf_text(history)
    assert sum(len(page.images) for page in PdfReader(io.BytesIO(history)).pages) == 1
    fighting("undo", "--why", "A test")
    assert open_to(public) == {404}


def test_only_a_public_copy_fetches_its_pictures_from_the_site(site, fighting):
    assert "(Attach day-4-public-map.png here.)" in site("public").text("days/4/copy")
    note_address(site.home, public="https://club.example.org")
    address = "https://club.example.org/c/small/public/days/4/map.png"
    bulletin, report = site("public").text("days/4/copy"), site("Wiking").text("days/4/copy")
    assert f"[img]{address}[/img]" in bulletin and f"]({address})" in bulletin
    assert "[*]C2 Tata, Axis attack by day: Awaited" in bulletin
    assert "For Axis eyes only" in report and "Wiking at C2" in report and "club." not in report
    policy = "Cross-Origin-Resource-Policy"
    assert site("public").get("days/4/map.png").headers[policy] == "cross-origin"
    assert site("Wiking").get("days/4/map.png").headers[policy] == "same-origin"
    names = zipfile.ZipFile(io.BytesIO(site("Wiking").get("days/4/copy.zip").data)).namelist()
    assert names == ["day-4-axis.txt", "day-4-axis.md", "day-4-axis-map.png"]


def test_the_commands_do_what_the_pages_do(site, fighting):
    png, out = fighting.file("a.png", picture()), fighting.folder / "out"
    fighting("room", "axis", "Who takes C2?", "--from", "wiking", "--picture", png)
    assert "entered by the GM" in site("axis").text("room")
    assert "not of the Axis side" in fighting.refused("room", "axis", "Hi", "--from", "Guards")
    fighting("post", last_key(fighting, "room", "axis"), "-o", out)
    text = fighting.file("tata.md", "We won at Tát.".encode("utf-16"))
    assert "needs a title" in fighting.refused("aar", "--from", "Wiking", "--file", text)
    fighting("aar", "--from", "Wiking", "--sector", "c2", "--title", "Tata", "--file", text)
    assert "Axis eyes only" in fighting("copy", "-o", out, "--aar", last_key(fighting, "aar"))
    assert "We won at Tát." in next(out.glob("*.md")).read_text("utf-8")
    assert len(list(out.glob("*.png"))) == 2
    fighting("briefing", "Blue orders", "--to", "axis")
    fighting("briefing", "New orders", "--to", "axis")
    assert re.findall(r"(Blue|New) orders", fighting("briefing", "--to", "axis")) == ["New"]
    assert not re.search("New orders|Wiking|Latecomer", fighting("briefing"))
    assert "after its last day, day 6" in fighting("rules")


def test_posts_travel_in_a_backup_and_a_restore_names_those_that_it_takes(site, opened):
    site("Wiking").do("room", text="Blue talk", file=shot())
    key, backup = last_key(opened, "room", "axis"), opened.folder / "small.konrad"
    opened("backup", backup)
    site("Wiking").do("room", text="Later")
    assert "a post, talk (Ann (Wiking)" in opened.run("restore", backup).output
    opened.home = opened.folder / "elsewhere"
    opened("restore", backup)
    assert "Blue talk" in opened("post", key, "-o", opened.folder / "out")
    assert opened_picture(next(opened.folder.glob("out/*")).read_bytes()).size == (60, 40)


def test_the_briefing_and_the_rule_book_have_this_campaigns_numbers(console):
    console("new", console.file("small.toml", f"{SMALL}\n[rules.fatigue]\nfatigued_at = 5\n"))
    site = Site(console)
    public = site("public")
    assert "is fatigued (K5.2): 5, not 3." in public.text("briefing")
    assert "The objectives: C2 Tata (10) and C1 Dunaalmás (5)." in public.text("briefing")
    assert re.search(r'<li id="K5.2">\s*(<p>)?At 5 FAPO', public.get("rules").text)
    site.home.close()


def test_every_rule_number_on_every_page_links_to_its_rule(site, fighting, monkeypatch):
    monkeypatch.setattr(throttle, "_spend", lambda *_: None)
    fighting("advance", "--force")
    linked = set()
    for visitor in map(site, ("gm", "axis", "Wiking", "organiser")):
        anchors = set(re.findall(r' id="(K[\d.]+)"', visitor.get("rules").text))
        paths = (path for _, path in addresses(site, "GET") if "." not in path)
        pages = [visitor.get(path + "?day=4") for path in paths]
        pages.append(visitor.post("forms", day=5, text="DSU: Wiking\nPz5: MOB D1"))
        for page in (page.text for page in pages if page.mimetype == "text/html"):
            links = re.findall(r'href="([^"]*)rules#(K[\d.]+)">\2</a>', page)
            assert {root for root, _ in links} <= {visitor.root}
            assert {rule for _, rule in links} <= anchors
            linked |= {rule for _, rule in links}
            rest = re.sub(r"(?s)<(a|textarea|svg|code)\b.*?</\1>|<[^>]*>", "", page)
            assert not re.findall(r".{0,30}\bK\d+\.\d+", rest)
    assert {"K3.2", "K6.5", "K12.3", "K11"} <= linked


def test_on_a_large_map_a_link_moves_the_window_and_k10_is_a_sector(console):
    rows = ", ".join(['"A A' + " S" * 23 + '"'] * 12)
    console("new", console.file("wide.toml", SMALL.replace('"A A S S", "A A S S"', rows)))
    console("room", "axis", "See (K10), Y1 and K10.2.")
    site = Site(console)
    page = site("gm").get("room?side=axis").text
    assert re.findall(r'class="to-sector" href="([^"]*)"', page) == [
        "?side=axis&amp;at=K10#at-K10",
        "?side=axis&amp;at=Y1#at-Y1",
    ]
    assert 'id="at-Y1"' not in page and 'id="at-Y1"' in site("gm").get("room?side=axis&at=Y1").text
    site.home.close()


@pytest.mark.parametrize("seed", range(3))
def test_nothing_that_the_enemy_writes_or_orders_changes_a_page_or_a_picture(site, opened, seed):
    chance, di, gm = Random(seed), site("Guards"), site("gm")
    site("Wiking").do("after-action", title="Ours", text="Blue", file=shot())
    own, theirs = f"posts/{last_key(opened, 'aar')}", ["0" * 12]
    paths = ["", "room", "news", "after-action", "briefing", "rules", "days/4/copy"]
    paths += ["days/4/map.png", own, f"{own}/copy", f"{own}/map.png", f"{own}/pictures/1"]
    visitors = site("Wiking"), site("public")

    def seen(key):
        prying = (f"posts/{key}", f"posts/{key}/pictures/1", f"room?before={key}")
        answers = [visitor.get(path) for visitor in visitors for path in (*paths, *prying)]
        fresh = rb'name="(csrf_token|_key)" value="[^"]*"|' + key.encode()
        return [(answer.status_code, re.sub(fresh, b"", answer.data)) for answer in answers]

    deeds = [
        lambda: di.do("room", text="Red C2", file=shot("blue")),
        lambda: di.do("after-action", title="Red", text="Red", file=shot("blue")),
        lambda: gm.do("news", text="Red", to="soviet", file=shot("blue")),
        lambda: gm.do("briefing", text="Red", to="soviet"),
        lambda: gm.do("room?side=soviet", text="Red"),
        lambda: di.post(f"posts/{chance.choice(theirs)}/edit", title="Redder", text="Redder"),
        lambda: gm.post(f"posts/{chance.choice(theirs)}/remove"),
        lambda: opened.orders(DEFEND),
    ]
    before = seen(theirs[0])
    for deed in [*chance.choices(deeds, k=10), *deeds[:3]]:
        deed()
        theirs += (post["key"] for post in opened.json("room", "soviet")["posts"])
    site.app.extensions["public_cache"].clear()
    assert seen(theirs[-1 - seed]) == before
    gm.do("news", text="For all", to="*")
    assert seen(theirs[0]) != before


def test_a_private_link_is_left_out_of_a_post_and_the_sign_up_link_is_not(site, opened):
    own, sign_up = site.link("Wiking"), opened.json("links")["sign_up"]
    ann = site("Wiking")
    ann.do("room", text=f"[Mine]({own}). Join at {sign_up}")
    ann.do("after-action", title="Tata", text=f"See {own.partition('//')[2]}")
    shown = site("axis").get("room").text
    assert (ann.token in shown, sign_up in shown) == (False, True)
    assert shown.count("a private link, left out") == 2


@pytest.mark.parametrize("command", ["news", "briefing"])
def test_a_sides_name_alone_is_not_published(opened, command):
    assert "give `--to axis`" in opened.refused(command, "Axis")


def test_a_link_that_is_cut_short_or_of_another_home_is_left_out_too(site, opened):
    for link in (site.link("Wiking")[:-1], f"https://example.org/l/{'a' * 43}"):
        opened("room", "axis", f"We hold.\n{link}")
        posted = opened.json("room", "axis")["posts"][-1]["text"]
        assert posted == "We hold.\n(a private link, left out)"
