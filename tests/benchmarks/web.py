"""The real server in its own process, over loopback, on Konrad 1945 widened to 50 commanders."""

import html
import http.client
import re
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode, urlsplit

from scenarios.bundled import bundled_campaign
from tests.benchmarks.figures import Figure, seconds
from tests.console import Console
from tests.positions import FOOT, dsu
from tests.served import serving

PLAYERS = 50
ROUNDS = 5


class Client:
    def __init__(self, link):
        self.link, self.cookies = urlsplit(link), {}
        self.root = self.ask(self.link.path)[0].headers.get("Location", self.link.path)

    def ask(self, path, form=None):
        connection = http.client.HTTPConnection(self.link.netloc, timeout=30)
        headers = {"Cookie": "; ".join(self.cookies.values())}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        response = connection.getresponse()
        body = response.read().decode()
        connection.close()
        assert response.status < 400, body
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies[cookie.partition("=")[0]] = cookie.partition(";")[0]
        return response, body

    def order_form(self):
        page = self.ask(self.root)[1]
        action = html.unescape(re.search(r'action="([^"]*/orders\?[^"]*)"', page)[1])
        form = dict.fromkeys(re.findall(r'name="(order:[^"]+)"', page), "RES")
        return action, form | {
            "csrf_token": re.search(r'name="csrf_token" value="([^"]+)"', page)[1]
        }


def measure(folder):
    console = Console(folder)
    rear = [f"{column}{row}" for column in "DEFG" for row in (1, 2, 5, 8)] * 2
    more = [dsu(f"More{n}x", "soviet", at, FOOT, FOOT, FOOT) for n, at in enumerate(rear)]
    console(
        "new", console.file("wide.toml", bundled_campaign("konrad-1945").decode() + "\n".join(more))
    )
    console("advance")
    on_map = [name for name, state in console.json("status")["dsus"].items() if "supplied" in state]
    seats = [name for name in on_map if name not in ("180RD", "320RD", "108GRD", "316RD")][:PLAYERS]
    roster = "".join(f"Sample {n},{seat}\n" for n, seat in enumerate([*seats, "axis"]))
    console("roster", console.file("roster.csv", f"Player,DSU\n{roster}"))
    with serving(console.home):
        links = console.json("links")
        players = [Client(links["seats"][seat]) for seat in seats]
        yield from _burst(console, players)
        pages = {"GM's": links["gm"], "OAC's": links["seats"]["axis"], "public": links["public"]}
        for name, link in (pages | {"player's": links["seats"]["Wiking"]}).items():
            client = Client(link)
            taken = seconds(lambda client=client: client.ask(client.root), 21)
            yield Figure(f"The {name} front page", 1000 * taken, "ms", at_most=50)


def _burst(console, players):
    forms, together = [player.order_form() for player in players], threading.Barrier(PLAYERS)

    def send(player, form):
        together.wait(30)
        start = time.perf_counter()
        player.ask(*form)
        return time.perf_counter() - start

    with ThreadPoolExecutor(PLAYERS) as pool:
        taken = [t for _ in range(ROUNDS) for t in list(pool.map(send, players, forms))]
    stored = sum(
        row["status"] in ("accepted", "replaced") for row in console.json("log", "--day", 1)
    )
    name = f"{PLAYERS} players sending orders at once"
    yield Figure(
        f"{name}: 95th percentile", statistics.quantiles(taken, n=20)[-1], "s", at_most=0.5
    )
    yield Figure(f"{name}: lost of {len(taken)}", len(taken) - stored, "", at_most=0)
