"""Steps through the page of `raion review --html` in headless Chromium.

Usage: python check_review.py path/to/raion
Needs the Python package playwright, and chromium on PATH.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Locator, Page, expect, sync_playwright

RECORD = Path(__file__).parents[1] / "data/records/blunder.kif"
NAME = "</script><script>document.body.id='run'</script>"
COMMENT = "<!--<script> <img src=x onerror=\"document.body.id='run'\"> &amp; /* script */"


def write_page(raion: str, folder: Path) -> Path:
    record = RECORD.read_text(encoding="utf-8")
    record = record.replace("Chick", NAME).replace("A slip.", COMMENT)
    page = folder / "review.html"
    command = [raion, "review", "-", "--html", str(page)]
    subprocess.run(command, input=record.encode(), check=True, stdout=subprocess.DEVNULL)
    return page


def square(page: Page, name: str) -> Locator:
    return page.locator(f'[data-square="{name}"]')


def first_hand(page: Page) -> Locator:
    return page.locator('[data-hand="first"]')


def check_stepping(page: Page) -> None:
    expect(page.locator("[data-square]")).to_have_count(12)
    lion = '.piece[data-side="first"][data-face="L"]'
    expect(square(page, "2d").locator(lion)).to_be_visible()
    page.click("#next")
    expect(page.locator(f'[data-square="3c"].played {lion}')).to_be_visible()
    expect(square(page, "2d").locator(".piece")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#caption")).to_contain_text("2. 3a3b")
    page.click("#back")
    expect(page.locator("#caption")).to_contain_text("1. 2d3c")
    page.click("#moves tr:nth-child(5)")
    expect(first_hand(page)).to_have_count(1)
    page.click("#graph", position={"x": 1, "y": 20})
    expect(page.locator("#caption")).to_contain_text("The start")
    page.keyboard.press("End")
    expect(page.locator("#caption")).to_contain_text("wins in 1 ply")


def check_keyboard(page: Page) -> None:
    """On the board the arrow keys go from square to square, and leave the game where it is."""
    page.keyboard.press("Home")
    square(page, "2d").focus()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("gridcell", name="1d, giraffe of the first player")).to_be_focused()
    expect(page.locator("#caption")).to_contain_text("The start")


def check_blunder(page: Page) -> None:
    expect(page.locator("#graph .graph-mark")).to_have_text(["??"])
    expect(page.locator("#moves tr.mistake")).to_have_count(1)
    page.click("#mistake")
    expect(page.locator("#caption")).to_contain_text("4. 3b3c")
    expect(page.locator("#advice")).to_contain_text("from winning to losing. Best: 2b2c")
    expect(page.locator('[data-arrow="advice"]')).to_have_count(1)
    expect(page.locator('[data-arrow="threat"]')).to_have_count(1)
    points = (page.get_attribute(".graph-curve", "points") or "").split()
    is_first_ahead = [float(point.split(",")[1]) < 50 for point in points]
    assert is_first_ahead == [False] * 4 + [True] * 16


def check_refutation(page: Page) -> None:
    """From the blunder, where check_blunder leaves the page."""
    moves = page.locator("#refutation button")
    expect(moves).to_have_count(9)
    expect(first_hand(page)).to_have_count(0)
    moves.first.click()
    expect(page.locator("#caption")).to_contain_text(
        f"Punishing line: 5. {moves.first.inner_text()}"
    )
    expect(first_hand(page)).to_have_count(1)
    page.click("#back")
    expect(moves).to_have_count(0)
    page.click("#next")
    expect(page.locator("#caption")).to_contain_text("4. 3b3c")


def check_text_stays_text(page: Page) -> None:
    assert page.text_content("#name-first") == NAME
    assert page.text_content("#comment") == COMMENT
    assert page.title().startswith(NAME)
    expect(page.locator("#run, img")).to_have_count(0)
    expect(page.locator("script")).to_have_count(2)


def check_kanji(raion: str, page: Page, path: Path) -> None:
    """A user's game, with markup in its title and a promoted piece that has no animal."""
    rules = ["[birds:torishogi]", f"title = {NAME}", "startFen = 3k3/7/7/7/7/7/+S2K3[SS] w"]
    record = "".join(f"# Raion rules: {line}\n" for line in rules) + "1 ４六鵬(47)\n"
    command = [raion, "review", "-", "--nodes", "1", "--html", str(path)]
    subprocess.run(command, input=record.encode(), check=True, stdout=subprocess.DEVNULL)
    page.goto(path.as_uri())
    expect(page.locator("[data-square]")).to_have_count(49)
    expect(square(page, "7g").locator('[data-face="+S"] .piece-promoted')).to_have_text("鴈")
    expect(first_hand(page).locator(".board-count")).to_have_text("2")
    assert page.text_content("#title") == NAME


def main(raion: str) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        address = write_page(raion, Path(folder)).as_uri()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        faults: list[str] = []
        requests: list[str] = []
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        check_stepping(page)
        check_keyboard(page)
        check_blunder(page)
        check_refutation(page)
        check_text_stays_text(page)
        assert requests == [address], requests
        check_kanji(raion, page, Path(folder) / "birds.html")
        assert not faults, faults
    print("The page steps, explains the blunder, loads nothing and keeps text as text")


if __name__ == "__main__":
    main(sys.argv[1])
