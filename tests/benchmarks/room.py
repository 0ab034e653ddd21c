"""An OAC's pages in two homes of Konrad 1945: one has no post, and the other 2,000."""

import statistics
import time
from random import Random

from gm_console.desk.campaign import send_post
from gm_console.desk.campaign.posts import PAGE_LENGTH
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.submissions import UploadedFile
from gm_console.web import throttle
from reports.markdown import parser, writers
from tests.benchmarks.figures import Figure
from tests.console import Console
from tests.pictures import picture
from tests.web import Site

POSTS, TIMES = 2000, 41
SAMPLE = "we shall hold **the bridge** at C2 and move on D3 tomorrow if K3.2 lets us rest"
WORDS = SAMPLE.split()


def measure(folder):
    throttle._spend = lambda *_: None
    empty, full = (_site(folder / name) for name in ("empty", "full"))
    chance, gm, shot = Random(1), Actor("gm"), UploadedFile("a.png", picture())
    for number in range(POSTS):
        draft = send_post.Draft(" ".join(chance.choices(WORDS, k=40)), [shot] * (number % 10 == 0))
        if number % 100 == 50:
            send_post.post_news(full.home, gm, draft)
        elif number % 100 == 75:
            send_post.write_report(full.home, gm, draft._replace(title="A sample"), seat="axis")
        else:
            send_post.say_in_room(full.home, gm, draft, seat="axis")
    oldest = full.console.json("room", "axis", "--last", POSTS)["posts"][PAGE_LENGTH]["key"]
    readers = empty("axis"), full("axis")
    for name, path, prepare in (
        ("The room", "room", None),
        ("Its oldest page", f"room?before={oldest}", None),
        ("The room, first look after a restart", "room", _forget),
        ("News", "news", None),
        ("Today", "", None),
    ):
        runs = [[_cpu(reader, path, prepare) for reader in readers] for _ in range(TIMES)]
        without, behind = map(statistics.median, zip(*runs, strict=True))
        yield Figure(f"{name}: with no post", 1000 * without, "ms")
        yield Figure(f"{name}: with {POSTS:,} posts", behind / without, "times", at_most=1.5)
    empty.home.close()
    full.home.close()


def _site(folder):
    console = Console(folder)
    console("new", "konrad-1945")
    console("seat", "Sample Ann", "--side", "axis")
    console("advance")
    return Site(console)


def _forget():
    parser.to_html.cache_clear()
    writers.excerpt.cache_clear()


def _cpu(reader, path, prepare):
    if prepare:
        prepare()
    start = time.process_time()
    answer = reader.client.get(reader.root + path, headers={"Accept-Encoding": "gzip"})
    assert answer.status_code == 200
    return time.process_time() - start
