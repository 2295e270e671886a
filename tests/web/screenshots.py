"""Takes a picture of every screen of the board, for a person to look at.

Usage: python screenshots.py path/to/raion.html FOLDER [LANGUAGE ...]
It fails if a screen is wider than its window, or if a button's label does not fit.
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect
from visit import Visit, browser

SIZES = [(320, 568), (390, 720), (1280, 800)]
STUDY = (Path(__file__).parents[1] / "data/records/study.kifu").read_text(encoding="utf-8")
HANDS = "ln1g1g1nl/2s1k4/p1ppppp1p/9/9/9/P1PPPPP1P/4K4/L4G1N1 b RBG2SNL2Prbs2p 1"

OVERFLOWING = """() => {
    const boxes = document.querySelectorAll("html, dialog, .button, .speech p, nav button");
    const spills = (box) => box.scrollWidth > box.clientWidth + 1
        || box.matches(".speech p") && box.scrollHeight > box.clientHeight + 2;
    return [...boxes].filter(spills).map((box) => box.textContent.slice(0, 40));
}"""


class Tour:
    """It is steered in English, and shows each screen in every language and size."""

    def __init__(self, visit, folder, languages):
        self.visit, self.page, self.folder, self.languages = visit, visit.page, folder, languages
        self.overflows = []

    def speak(self, language):
        change = """(language) => {
            const stored = JSON.parse(localStorage["raion.settings"]);
            stored.data.language = language;
            localStorage["raion.settings"] = JSON.stringify(stored);
            dispatchEvent(new StorageEvent("storage", { key: "raion.settings" }));
        }"""
        self.page.evaluate(change, language)

    def shoot(self, name, scroll_to=None):
        for language in self.languages:
            self.speak(language)
            for width, height in SIZES:
                self.page.set_viewport_size({"width": width, "height": height})
                self.page.wait_for_timeout(60)
                if scroll_to:
                    self.page.locator(scroll_to).evaluate("it => it.scrollIntoView()")
                self.page.screenshot(path=self.folder / f"{name}-{language}-{width}.png")
                self.overflows += [
                    (name, language, width, it) for it in self.page.evaluate(OVERFLOWING)
                ]
        self.speak("en")


def play(tour, visit):
    tour.shoot("first")
    visit.press("New")
    expect(visit.page.locator(".games .thumbnail")).to_have_count(16)
    tour.shoot("new")
    visit.choose("shogi")
    visit.tap(visit.page.locator(".more summary"))
    expect(visit.page.locator(".given")).to_have_count(14)
    tour.shoot("grown-ups", ".more")
    visit.choose("without-BR", "clock-600-30-0")
    visit.press("Start")
    expect(visit.moves).to_have_count(1)
    tour.shoot("clocks")
    visit.start("dobutsu", more=["clock-none"])
    visit.set_coach(False)
    visit.play("1d1c 3a3b")
    visit.set_coach(True)
    expect(visit.speech).to_contain_text("You can catch")
    tour.shoot("chance")
    visit.set_coach(False)
    visit.press("Undo", "Undo")
    visit.play("2d1c 2a3b 1c1b 3a2a 1b2a")
    visit.set_coach(True)
    visit.play("3b3a")
    expect(visit.speech).to_contain_text("Careful")
    tour.shoot("coach")
    visit.press("Play on")
    tour.shoot("try")
    visit.start("dobutsu", level=20)
    visit.set_coach(False)
    visit.press("Hint")
    expect(visit.page.locator(".glow")).to_be_visible()
    tour.shoot("hint")
    while not visit.page.locator(".finale").count():
        count = visit.moves.count()
        visit.tap(visit.page.locator('.movable:has(.piece[data-face="L"])'))
        visit.tap(visit.page.locator(".target").first)
        expect(visit.moves).to_have_count(count + 2)
    tour.shoot("loss")
    visit.press("My games")
    expect(visit.page.locator(".rows .thumbnail")).to_have_count(3)
    tour.shoot("list")
    visit.press("Delete")
    tour.shoot("confirm")
    visit.press("Keep it", "Close")
    visit.settings()
    tour.shoot("settings")
    visit.press("Close")


def learn(tour, visit):
    visit.go_to("Learn")
    tour.shoot("lessons")
    visit.tap(visit.page.locator("[data-lesson=hen]"))
    expect(visit.page.locator(".glow")).to_be_visible()
    tour.shoot("lesson")
    visit.play("2b2a 2a1a 1a1b 1b2a")
    expect(visit.page.locator(".finale")).to_be_visible()
    tour.shoot("lesson-done")
    visit.press("Rules")
    tour.shoot("rules")
    tour.shoot("rules-further", ".rule-book > :nth-child(5)")
    visit.press("Puzzles")
    expect(visit.speech).to_contain_text("Find the")
    tour.shoot("puzzle")


def analyse(tour, visit):
    visit.go_to("Analyse")
    expect(visit.page.locator(".board-value").first).to_be_visible()
    tour.shoot("analyse")
    visit.load(HANDS)
    expect(visit.page.locator(".board-hand .board-value").first).to_be_visible()
    tour.shoot("hands")
    visit.press("Open")
    tour.shoot("open")
    visit.paste(STUDY + STUDY.replace("先手：A", "先手：C"))
    expect(visit.page.locator(".rows .thumbnail")).to_have_count(2)
    tour.shoot("choose")
    visit.tap(visit.page.locator(".row").first)
    visit.tap(visit.page.locator('.move-list [data-move="8c8d"]'))
    tour.shoot("record")
    tour.shoot("tree", ".record")
    visit.press("Share")
    visit.choose("CSA")
    expect(visit.page.locator(".omissions")).to_be_visible()
    tour.shoot("share")
    visit.press("Close", "Edit")
    tour.shoot("editor")
    visit.press("Cancel")


def make(tour, visit):
    visit.go_to("Play")
    visit.press("New", "Make a game")
    tour.shoot("make-board")
    visit.press("Animals", "Eraser")
    visit.tap(visit.square("1d"))
    visit.press("cat")
    visit.tap(visit.square("3d"))
    tour.shoot("make-animals")
    visit.press("Moves", "cat")
    for dot in ["1 0", "2 1", "2 -1"]:
        visit.tap(visit.page.locator(f'[data-dot="{dot}"]'))
    tour.shoot("make-moves")
    visit.press("Winning")
    tour.shoot("make-goal")
    visit.settings()
    visit.tap(visit.page.get_by_label("Solve small games"))
    visit.press("Close", "Done")
    visit.wait_for_table()
    tour.shoot("make-done")
    visit.press("Share")
    tour.shoot("make-share")


def main(path, folder, *languages):
    Path(folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as profile, browser(profile) as context:
        visit = Visit(context, path)
        visit.open(solves=False)
        tour = Tour(visit, Path(folder), languages or ["en", "ja", "ko"])
        for part in [play, learn, analyse, make]:
            part(tour, visit)
        visit.close()
    assert not tour.overflows, tour.overflows


if __name__ == "__main__":
    main(*sys.argv[1:])
