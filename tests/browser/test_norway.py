"""A newcomer invades Norway. The test knows no hex and no unit but those that the screens name."""

import re

from playwright.sync_api import expect


def places_in_guide(board, words):
    """The places that the guide points out beside some words, as their links name them."""
    names = board.panel.locator(".guide li", has_text=words).get_by_role("link").all_inner_texts()
    assert names and {number(name) for name in names} <= set(board.marked("guide"))
    return names


def number(place):
    return re.search(r"\((.+)\)", place)[1]


def plan_the_landings(axis):
    first_port, *other_ports = places_in_guide(axis, "Plan a landing")
    capital = places_in_guide(axis, "needs a division")[0]
    open_cities = places_in_guide(axis, "One regiment takes a city")
    axis.follow(first_port)
    axis.aim("Plan a landing for all of the .*", number(capital))
    axis.shows("The beach is held")
    axis.shows("The landing is destroyed")
    for port, cities in zip(other_ports, (open_cities[:2], open_cities[2:]), strict=True):
        for city in cities:
            axis.follow(port)
            free = axis.panel.locator(".pieces-list li", has_text="Regiment")
            free = free.filter(has_not_text="to land at").first
            if "picked" not in free.get_attribute("class"):
                axis.follow(free.get_by_role("link").first.get_attribute("aria-label"))
            axis.aim("Plan a landing", number(city))
    axis.shows("No enemy is in sight there")
    return capital, open_cities


def send_the_bombers(axis, capital):
    axis.unfold("Find your forces")
    axis.follow("He111")
    axis.follow("ready of its type")
    axis.aim("Ground support", number(capital))
    axis.shows("This counts the aircraft that you have sent")
    axis.unfold("Find your forces")
    axis.follow("Parachute")
    axis.follow(re.compile("^Drop .*…"))
    (town,) = (
        name for name in places_in_guide(axis, "drop") if number(name) in axis.marked("reach")
    )
    axis.tap(number(town))
    return town


def test_an_invasion_by_what_the_screens_say(browser, console, table):
    axis, allied = table("weseruebung", "--option", "historical-start", widths=(1280, 390))
    allied.shows("Your first turn")
    allied.end("set-up")
    axis.shows("End the set-up")
    axis.end("set-up")

    axis.press("End the initial")
    axis.shows("the surprise landings are lost for good")
    axis.follow("No, go back")
    capital, cities = plan_the_landings(axis)
    assert "to land at" not in allied.page.content()
    axis.end("initial")

    axis.shows("10 of 10 RE left")
    for beach in (capital, *cities):
        axis.follow(f"Landing at {beach}")
        axis.shows("RE of transport")
        axis.offer("Land", beach)
    axis.shows("3 of 10 RE left")
    axis.end("movement")
    town = send_the_bombers(axis, capital)
    axis.end("air")

    axis.follow(capital)
    axis.shows("How it is worked out")
    browser.audit(axis.page)
    promised = [words.lower() for words in axis.panel.locator(".chances b").all_inner_texts()]
    axis.press("Attack at")
    result = axis.panel.locator(".news li", has_text="a roll of")
    expect(result).to_be_in_viewport()
    assert any(words in result.inner_text() for words in promised)
    axis.end("combat")

    allied.shows("Send the Norwegian government by")
    expect(allied.panel.locator(".news .headline").first).to_be_in_viewport()
    browser.audit(allied.page)
    owners = console.json("hex", "status")["owners"]
    taken = [place for place in (*cities, town) if owners[number(place)] == "axis"]
    assert len(taken) >= 3
    for place in taken:
        allied.shows(f"{place} falls to the Axis")
