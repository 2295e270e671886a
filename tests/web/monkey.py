"""A seeded monkey taps, double taps, swipes and reloads the board on a phone, in two tabs.

Usage: python monkey.py path/to/raion.html [--actions 5000] [--seed 1]
It fails on an error, or if a line of moves that a screen has shown is in none of "My games" at the
end, unless its deletion was confirmed. A seed fixes the dice but not the engine's timing, so two
runs with one seed drift apart.
"""

import argparse
import json
import random
import tempfile
import time
from collections import Counter, deque
from pathlib import Path

from playwright.sync_api import expect
from visit import Visit, browser

WIDTH, HEIGHT = 390, 720
ACTIONS = {"tap": 820, "stray tap": 30, "double tap": 80, "swipe": 66, "reload": 4}
CHANCE_OF_OTHER_TAB = 0.02
CHANCE_OF_TYPING = 0.3
CHANCE_OF_BACK = 0.03

# An emulated graphics card is slow, and a sideways swipe would leave the page.
FLAGS = ["--disable-gpu", "--disable-features=OverscrollHistoryNavigation"]

RECORDS = Path(__file__).parents[1] / "data/records"
STUDY, BLUNDER, VARIANTS = (
    (RECORDS / name).read_text(encoding="utf-8")
    for name in ["study.kifu", "blunder.kif", "variants.ini"]
)
TEXTS = [
    STUDY,
    BLUNDER,
    STUDY + STUDY.replace("先手：A", "先手：C"),
    VARIANTS,
    "[mine:dobutsu]\nstartFen = 1l1/1c1/1C1/1L1[-] w\n",
    "raion.html#v=1&game=minishogi&moves=2e3d",
    "ライオン <b>",
]

# A solve would take the time of hundreds of taps, so each load starts with solving off.
NO_SOLVING = """{
    const first = { language: "en", look: "animals", hasCoach: null, seconds: 1 };
    const { data = first } = JSON.parse(localStorage["raion.settings"] ?? "{}");
    localStorage["raion.settings"] = JSON.stringify({ version: 2, data: { ...data, solves: false } });
}"""
AIM = """async (luck) => {
    await new Promise(requestAnimationFrame);
    return aim(...luck);
}"""
CLICK = """(element, skipsPictures) => {
    window.skipsPictures = skipsPictures;
    element.closest("button").click();
}"""


class Witness:
    """What the tabs have told of their screens."""

    def __init__(self):
        self.shown, self.deleted, self.faults = set(), set(), []
        self.deletions = Counter()

    def hear(self, message):
        kind, content = json.loads(message["payload"])
        if kind == "shown":
            self.shown.add(content)
        elif kind == "fault":
            self.faults.append(content)
        else:
            self.deletions[kind] += 1
            self.deleted.update(content)


class Tab(Visit):
    def __init__(self, context, path, witness, may_think=True):
        super().__init__(context, path)
        self.faults = witness.faults
        script = Path(__file__).with_name("monkey_page.js").read_text(encoding="utf-8")
        given = json.dumps({"texts": TEXTS, "mayThink": may_think})
        self.page.add_init_script(f"{NO_SOLVING} Object.assign(window, {given}); {script}")
        self.devtools = context.new_cdp_session(self.page)
        self.devtools.on("Runtime.bindingCalled", witness.hear)
        self.devtools.send("Runtime.enable")
        self.devtools.send("Runtime.addBinding", {"name": "tell"})
        self.open()

    def wait_for_start(self):
        self.page.wait_for_selector("main > :not(.waiting)")

    def tap(self, point):
        self.page.touchscreen.tap(*point)

    def swipe(self, start, end):
        middle = [(one + other) / 2 for one, other in zip(start, end)]
        steps = [("touchStart", start), ("touchMove", middle), ("touchMove", end), ("touchEnd", ())]
        for kind, point in steps:
            fingers = [dict(zip("xy", point))] if point else []
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


class Monkey:
    def __init__(self, tabs, seed):
        self.tabs, self.dice = tabs, random.Random(seed)
        self.actions, self.places = Counter(), Counter()
        self.latest = deque(maxlen=20)
        tabs[0].page.bring_to_front()

    def anywhere(self):
        return (self.dice.uniform(1, WIDTH - 1), self.dice.uniform(1, HEIGHT - 1))

    def act(self):
        if self.dice.random() < CHANCE_OF_OTHER_TAB:
            self.tabs.reverse()
            self.tabs[0].page.bring_to_front()
        tab = self.tabs[0]
        (action,) = self.dice.choices(list(ACTIONS), list(ACTIONS.values()))
        aim = tab.page.evaluate(AIM, [self.dice.random() for _ in range(3)])
        point, place = (aim["x"], aim["y"]), aim["place"] or "between screens"
        self.actions[action] += 1
        self.places[place] += 1
        self.latest.append(f"{action}, {aim['name']}")

        if aim["isTyping"] and self.dice.random() < CHANCE_OF_TYPING:
            tab.page.keyboard.insert_text(self.dice.choice(TEXTS))
        if action == "reload":
            tab.reload()
        elif action == "swipe":
            tab.swipe(point, self.anywhere())
        else:
            tab.tap(self.anywhere() if action == "stray tap" else point)
        if action == "double tap":
            tab.tap(point)
        if place.endswith("dialog") and self.dice.random() < CHANCE_OF_BACK:
            tab.page.evaluate("document.querySelector('dialog') && history.back()")


def open_list(tab):
    """Returns its rows. The buttons are known by their icons, since the language may be any."""
    tab.page.locator("nav button").first.dispatch_event("click")
    # Drawing every row's board, once for each row, would take longer than all the taps.
    tab.page.locator("[data-screen=play] .icon-list").evaluate(CLICK, True)
    expect(tab.page.locator("dialog")).to_be_visible()
    more = tab.page.locator(".rows + .button")
    while more.count():
        more.dispatch_event("click")
    return tab.page.locator(".row")


def read_entry(tab):
    """The lines in the entry that has just been opened. Only Analyse shows those taken back."""
    page = tab.page
    expect(page.locator("dialog")).to_have_count(0)
    page.evaluate("settled()")
    expect(page.locator("main .stage")).to_be_visible()
    if page.locator("[data-screen=play]").count():
        page.locator(".panel .icon-search").dispatch_event("click")
        expect(page.locator(".record")).to_be_visible()
    return page.evaluate("settled().then(lines)")


def read_list(tab):
    """Opens every entry of "My games", and returns their number and all their lines."""
    tab.page.evaluate("settled()")
    count, lines = open_list(tab).count(), set()
    for index in range(count):
        rows = open_list(tab) if index > 0 else tab.page.locator(".row")
        expect(rows).to_have_count(count)
        rows.nth(index).evaluate(CLICK, False)
        lines.update(read_entry(tab))
    return count, lines


def listing(counter):
    return ", ".join(f"{name} {count}" for name, count in counter.most_common())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page")
    parser.add_argument("--actions", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    started, witness = time.monotonic(), Witness()
    phone = {"viewport": {"width": WIDTH, "height": HEIGHT}, "is_mobile": True}

    with tempfile.TemporaryDirectory() as profile, browser(profile, args=FLAGS, **phone) as context:
        monkey = Monkey([Tab(context, arguments.page, witness) for _ in range(2)], arguments.seed)
        for _ in range(arguments.actions):
            monkey.act()
            assert not witness.faults, (witness.faults, list(monkey.latest))
        missed = [it for it in monkey.tabs[0].page.evaluate("places") if it not in monkey.places]
        for tab in monkey.tabs:
            tab.page.close()
        print(f"{time.monotonic() - started:.0f} s: {listing(monkey.actions)}")
        print(f"reached: {listing(monkey.places)}")
        print(f"not reached: {', '.join(missed) or 'nothing'}")
        print(f"confirmed deletions: {listing(witness.deletions) or 'none'}", flush=True)
        wanted = witness.shown - witness.deleted
        # A move of Raion's would change the list's order while it is read.
        reader = Tab(context, arguments.page, witness, may_think=False)
        count, kept = read_list(reader)
        stored = set(reader.page.evaluate("storedLines()"))

    print(f"{time.monotonic() - started:.0f} s: {count} entries should hold {len(wanted)} lines")
    assert not witness.faults, witness.faults
    assert wanted, "no move was made"
    lost, unlisted = sorted(wanted - stored), sorted(wanted - kept)
    assert not lost, f"{len(lost)} lines were lost, such as {lost[:5]}, after {monkey.latest}"
    assert not unlisted, f"{len(unlisted)} stored lines are not shown, such as {unlisted[:5]}"


if __name__ == "__main__":
    main()
