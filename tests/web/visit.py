"""A visit to the board in headless Chromium, with what a user can do there."""

import json
import math
import shutil
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 60_000
SOLVE_MS = 600_000

# A tap so soon after another, and so near it, may be taken for the second of a double tap.
DOUBLE_TAP_SECONDS = 0.62
DOUBLE_TAP_PIXELS = 45

WITHOUT_TABLES = """localStorage["raion.settings"] ??= JSON.stringify({
    version: 2,
    data: { language: null, look: "animals", hasCoach: null, seconds: 1, solves: false },
})"""

# The page may be about to save something, so that is stopped first.
FORGET = """async () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...all) { return this.name === "games" || put.apply(this, all); };
    Storage.prototype.setItem = () => {};
    const request = indexedDB.open("raion-games");
    request.onupgradeneeded = () => request.result.createObjectStore("games");
    await new Promise((resolve) => request.onsuccess = resolve);
    const transaction = request.result.transaction("games", "readwrite");
    transaction.objectStore("games").clear();
    await new Promise((resolve) => transaction.oncomplete = resolve);
    try { localStorage.clear() } catch {}
}"""

COUNT_TABLES = """async () => {
    const result = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
    const base = await result(indexedDB.open("raion-tables"));
    return result(base.transaction("tables").objectStore("tables").count());
}"""

# Notes what may pass too quickly to be seen: the table's states, a review, and a reply's arrow.
WATCH = """
window.tableStates = new Set();
new MutationObserver(() => {
    const state = document.querySelector("[data-table]")?.dataset.table;
    if (state) tableStates.add(state);
    window.hasReviewed ||= document.querySelector(".reviewing") !== null;
    window.hasThreatened ||= document.querySelector("[data-arrow=threat]") !== null;
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-table"] });
"""


@contextmanager
def browser(profile, **options):
    """A browser that keeps its storage in the folder `profile`."""
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            has_touch=True,
            **{"viewport": DESKTOP, "locale": "en-GB", "reduced_motion": "reduce", **options},
        )
        context.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        yield context
        context.close()


class Visit:
    def __init__(self, context, path):
        self.path = path
        self.address = Path(path).resolve().as_uri()
        self.page = page = context.new_page()
        self.faults = []
        page.on("pageerror", lambda error: self.faults.append(error.message))
        page.on("console", lambda message: self.faults.append(message.text))
        page.on("request", self.note_request)
        page.add_init_script(WATCH)
        self.speech = page.locator(".speech p")
        self.moves = page.locator(".move-list [data-move]")
        self.last_tap = (0, (0, 0), False)
        self.devtools = context.new_cdp_session(page)

    def note_request(self, request):
        if request.url.split("#")[0] != self.address and not request.url.startswith("blob:"):
            self.faults.append(f"a request for {request.url}")

    def open(self, fragment="", solves=True):
        if not solves:
            self.page.add_init_script(WITHOUT_TABLES)
        self.page.goto(self.address + fragment)
        self.wait_for_start()

    def reload(self):
        self.page.reload()
        self.wait_for_start()

    def wait_for_start(self):
        expect(self.page.locator(".raion-board, .lessons, .sheet")).to_be_visible()

    def close(self):
        """Forgets all but the tables."""
        expect(self.notice("fault")).to_have_count(0)
        self.page.evaluate(FORGET)
        self.page.close()
        assert not self.faults, self.faults

    def button(self, name):
        dialog = self.page.locator("dialog")
        within = dialog if dialog.count() else self.page.locator("main, .notices")
        return within.get_by_role("button", name=name, exact=True)

    def centre(self, element):
        element.scroll_into_view_if_needed()
        box = element.bounding_box()
        return (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def rest(self):
        time.sleep(max(0, self.last_tap[0] + DOUBLE_TAP_SECONDS - time.monotonic()))

    def tap(self, element, by="click", is_on_board=False):
        """One tap, and never the second of a double tap. Two squares may be tapped quickly."""
        expect(element).to_be_enabled()
        point, (_, there, was_on_board) = self.centre(element), self.last_tap
        if math.dist(point, there) < (1 if is_on_board and was_on_board else DOUBLE_TAP_PIXELS):
            self.rest()
        getattr(element, by)()
        self.last_tap = (time.monotonic(), point, is_on_board)

    def touch(self, element, *strokes):
        """Quick strokes of a finger from the middle of an element, each by so many pixels."""
        x, y = self.centre(element)
        self.rest()
        # The times are given, so that a busy machine does not make two taps of a double tap.
        now = time.time()
        for right, down in strokes:
            path = [(x + right * part / 4, y + down * part / 4) for part in range(5)]
            moves = [("touchMove", [point]) for point in path[1:] if right or down]
            for kind, points in [("touchStart", path[:1]), *moves, ("touchEnd", [])]:
                now += 0.04
                touches = [{"x": x, "y": y} for x, y in points]
                event = {"type": kind, "touchPoints": touches, "timestamp": now}
                self.devtools.send("Input.dispatchTouchEvent", event)
            now += 0.15
            time.sleep(0.2)
        self.last_tap = (time.monotonic(), (x, y), False)

    def double_tap(self, element):
        self.touch(element, (0, 0), (0, 0))

    def press(self, *names):
        for name in names:
            self.tap(self.button(name).first)

    def go_to(self, screen):
        self.tap(self.page.locator("nav").get_by_role("button", name=screen))

    def choose(self, *values):
        for value in values:
            within = "dialog" if self.page.locator("dialog").count() else "main"
            option = self.page.locator(f'{within} input[value="{value}"]')
            if not option.is_checked():
                self.tap(option)

    def settings(self):
        self.tap(self.page.locator(".top > button"))

    def set_coach(self, is_on):
        if (self.button("Coach").get_attribute("aria-pressed") == "true") != is_on:
            self.press("Coach")

    def start(self, variant, level=None, side="first", more=()):
        """Starts a game against Raion, or without a level between two people."""
        self.press("New")
        self.choose(variant, "false" if level is None else "true")
        if level is not None:
            self.choose(f"level-{level}", side)
        if more:
            self.page.locator("dialog .more").evaluate("details => details.open = true")
            self.choose(*more)
        self.press("Start")
        expect(self.page.locator("dialog")).to_have_count(0)
        if side == "first" and not more:
            expect(self.moves).to_have_count(0)

    def square(self, name):
        return self.page.locator(f'[data-square="{name}"]')

    def origin(self, move):
        """Where a move starts, once it can be made."""
        place = (
            f'[data-hand][data-face="{move[0]}"]' if "*" in move else f'[data-square="{move[:2]}"]'
        )
        return self.page.locator(f"{place}.movable")

    def play(self, moves, by="click"):
        """Makes moves that need no choice, by `click`, `tap` or `drag`."""
        for move in moves.split():
            target = self.square(move[2:4])
            if by == "drag":
                self.origin(move).drag_to(target)
            else:
                self.tap(self.origin(move), by, True)
                expect(target).to_contain_class("target")
                self.tap(target, by, True)

    def expect_piece(self, square, side, face):
        piece = f'.piece[data-side="{side}"][data-face="{face}"]'
        expect(self.square(square).locator(piece)).to_be_visible()

    def played(self):
        return self.moves.evaluate_all("items => items.map(item => item.dataset.move)")

    def paste(self, text):
        if not self.page.locator("dialog").count():
            self.press("Open")
        self.page.locator("dialog textarea").fill(text)
        self.press("Open")

    def load(self, text):
        """Opens a record in Analyse."""
        self.go_to("Analyse")
        self.paste(text)
        expect(self.page.locator("dialog")).to_have_count(0)

    def show_library(self):
        self.go_to("Play")
        self.press("My games")
        return self.page.locator(".rows .row")

    def shared(self, label):
        """A field of the dialog Share."""
        field = self.page.locator("dialog").get_by_label(label, exact=True)
        expect(field).not_to_have_value("")
        return field.input_value()

    def saved_file(self):
        with self.page.expect_download() as download:
            self.press("Save file")
        return Path(download.value.path()).read_text(encoding="utf-8")

    def open_as_a_friend(self, link):
        """With none of the games that were stored."""
        self.page.evaluate(FORGET)
        self.page.evaluate("sessionStorage.clear()")
        self.page.goto("about:blank")
        self.open(link[link.index("#") :])

    def another_tab(self):
        other = Visit(self.page.context, self.path)
        other.faults = self.faults
        return other

    def notice(self, topic):
        return self.page.locator(f'.notice[data-topic="{topic}"]')

    def expect_notice(self, topic, text=""):
        """Also dismisses it."""
        expect(self.notice(topic)).to_contain_text(text)
        self.tap(self.notice(topic).get_by_role("button", name="Close"))

    def wait_for_table(self):
        expect(self.page.locator("[data-table=ready]")).to_be_attached(timeout=SOLVE_MS)

    def table_states(self):
        return self.page.evaluate("[...tableStates]")

    def stored(self, name):
        return json.loads(self.page.evaluate("key => localStorage[key]", f"raion.{name}"))["data"]

    def store(self, name, text):
        self.page.evaluate("([key, text]) => localStorage[key] = text", [f"raion.{name}", text])
