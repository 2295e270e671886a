"""Takes the same steps in Chromium, Firefox and WebKit, on the board and a review's page from disk.

Usage: xvfb-run python check_browsers.py path/to/raion.html path/to/raion [BROWSER ...]
The browsers are chromium, firefox and webkit. Any notice or message in the console is a failure.
"""

import json
import math
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from browsers import BROWSERS, until
from visit import COUNT_TABLES, DOUBLE_TAP_PIXELS, DOUBLE_TAP_SECONDS

RECORDS = Path(__file__).parents[1] / "data/records"

# These get a selector, and the name of the element if the selector is not enough.
ALL = """(selector, name) => {
    const failure = document.querySelector(".waiting[role=alert], .notice:not([data-topic=replaced])");
    if (failure) throw new Error(failure.textContent);
    const nameOf = (it) => it.getAttribute("aria-label") ?? it.textContent.trim();
    return [...document.querySelectorAll(selector)].filter((it) => !name || nameOf(it) === name);
}"""
READ = f"(selector, property) => ({ALL})(selector).map((it) => it[property] ?? it.getAttribute(property))"
AIM = f"""async (selector, name) => {{
    for (const element of ({ALL})(selector, name)) {{
        element.scrollIntoView({{ block: "nearest", inline: "nearest" }});
        const {{ x, y, width, height }} = element.getBoundingClientRect();
        const point = [x + width / 2, y + height / 2].map(Math.round);
        await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
        const later = element.getBoundingClientRect();
        const isStill = later.x === x && later.y === y;
        if (isStill && element.contains(document.elementFromPoint(...point))) return point;
    }}
}}"""

WATCH_TABLE = """() => {
    window.tableStates = new Set();
    new MutationObserver(() => {
        for (const { dataset } of document.querySelectorAll("[data-table]")) tableStates.add(dataset.table);
    }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-table"] });
}"""

MOVES = ".move-list [data-move]"


class User:
    def __init__(self, browser):
        self.browser = browser
        self.last_tap = (0, (0, 0))

    def run(self, function, *arguments):
        return self.browser.evaluate(f"({function})(...{json.dumps(arguments)})")

    def read(self, selector, attribute="textContent"):
        return self.run(READ, selector, attribute)

    def find(self, selector, attribute="textContent"):
        return until(lambda: self.read(selector, attribute), selector)

    def expect_count(self, selector, count):
        until(lambda: len(self.read(selector)) == count, f"{count} of {selector}")

    def tap(self, selector, name=None):
        """One tap, once the element is still and uncovered, and never the second of a double tap."""

        def aim():
            point = self.run(AIM, selector, name)
            then, there = self.last_tap
            is_soon = time.monotonic() < then + DOUBLE_TAP_SECONDS
            return point and not (is_soon and math.dist(point, there) < DOUBLE_TAP_PIXELS) and point

        point = until(aim, name or selector)
        self.browser.click(*point)
        self.last_tap = (time.monotonic(), point)

    def press(self, *names):
        for name in names:
            self.tap("button:not([aria-disabled=true])", name)

    def move(self, piece):
        """Makes the first move that a piece has, and waits for Raion's."""
        count = len(self.read(MOVES))
        self.tap(f'.movable:has(.piece[data-face="{piece}"])')
        self.tap(".target")
        until(lambda: len(self.read(MOVES)) == count + 2 or self.read(".finale"), "Raion's move")

    def switch_solving(self):
        self.press("Settings")
        self.tap("dialog .switch:last-of-type")
        self.go_back()

    def go_back(self):
        """The browser's Back closes a dialog."""
        self.run("() => history.back()")
        self.expect_count("dialog", 0)

    def open_from_list(self, text):
        self.press("My games")
        self.expect_count(".rows .thumbnail", 3)
        (index,) = [index for index, row in enumerate(self.read(".row")) if text in row]
        self.tap(f".rows li:nth-child({index + 1}) .row")
        self.expect_count("dialog", 0)


@contextmanager
def running(name, profile, address):
    profile.mkdir(exist_ok=True)
    browser = BROWSERS[name](profile)
    try:
        browser.open(address)
        yield User(browser)
    except TimeoutError:
        print(f"{name} shows:", browser.evaluate("document.body.innerText"), file=sys.stderr)
        raise
    finally:
        browser.quit()
    assert not browser.errors, browser.errors


def play_a_game(user):
    """The lion walks forward until it is caught."""
    user.press("New")
    user.tap('label:has([value="level-20"])')
    user.press("Start")
    while not user.read(".finale"):
        user.move("L")
    assert user.read(".finale", "data-mood") == ["gentle"]
    return user.read(MOVES, "data-move")


def make_a_game(user):
    """Dōbutsu shōgi without giraffes is solved in a moment. Returns its link."""
    user.press("New", "Make a game", "Animals", "Eraser")
    user.tap('[data-square="1d"]')
    user.expect_count("[data-square] .piece", 6)
    user.switch_solving()
    user.run(WATCH_TABLE)
    user.press("Done")
    user.find("[data-table=ready]")
    assert user.run("() => [...tableStates]") == ["solving", "ready"]
    until(lambda: user.run(COUNT_TABLES), "a stored table")
    user.press("Share")
    return until(lambda: "".join(user.read("dialog textarea", "value")[:1]), "a link")


def open_a_record(user):
    """It has variations, which the KIF that the page writes must have too."""
    record = (RECORDS / "study.kifu").read_text(encoding="utf-8")
    user.press("Analyse", "Open")
    user.find("dialog textarea")
    user.run("(text) => document.querySelector('dialog textarea').value = text", record)
    user.tap("dialog .main")
    user.tap('.move-list [data-move="8c8d"]')
    user.find('[data-square="8d"].played')
    user.press("Share")
    until(lambda: "変化" in "".join(user.read("dialog textarea", "value")), "a record")
    user.go_back()
    return user.read(MOVES, "data-move")


def come_back(user, game, record):
    assert user.find(MOVES, "data-move") == record
    user.run(WATCH_TABLE)
    # The button under the analysis moves as that comes in, and the dialog's does not.
    user.press("Open")
    user.find("dialog")
    user.open_from_list("Your own rules")
    user.find("[data-table=ready]")
    assert user.run("() => [...tableStates]") == ["ready"]
    user.open_from_list("Raion 20")
    assert user.find(MOVES, "data-move") == game


def follow_the_link(user):
    assert user.find("[data-screen=play] h2")[0] == "My game"
    assert len(user.read("[data-square] .piece")) == 6
    user.move("C")
    assert user.read(MOVES, "data-move")[0] == "2c2b"


def read_a_review(user):
    user.tap("#next")
    user.find('[data-square="3c"].played .piece[data-face="L"]')
    user.tap("#mistake")
    user.find('[data-arrow="advice"]')
    assert "4. 3b3c" in user.read("#caption")[0]


def check(name, board, review, folder):
    with running(name, folder / name, board) as user:
        user.switch_solving()
        game = play_a_game(user)
        link = make_a_game(user)
        user.go_back()
        record = open_a_record(user)
    with running(name, folder / name, board) as user:
        come_back(user, game, record)
    with running(name, folder / f"{name}-friend", link) as user:
        follow_the_link(user)
        user.browser.open(review)
        read_a_review(user)


def main(board, raion, *names):
    with tempfile.TemporaryDirectory() as folder:
        review = Path(folder, "review.html")
        command = [raion, "review", RECORDS / "blunder.kif", "--html", review]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        for name in names or BROWSERS:
            started = time.monotonic()
            check(name, Path(board).resolve().as_uri(), review.as_uri(), Path(folder))
            print(f"in {name}: {time.monotonic() - started:.1f} s", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
