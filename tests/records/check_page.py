"""Steps through the page of `raion review --html` in headless Chromium.

Usage: python check_page.py path/to/raion
Needs the Python package playwright, and chromium on PATH.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

NAME = "</script><script>document.body.id='run'</script>"
COMMENT = "<!--<script> <img src=x onerror=\"document.body.id='run'\"> &amp; /* script */"


def write_page(raion: str, folder: Path) -> Path:
    record = Path(__file__).with_name("blunder.kif").read_text(encoding="utf-8")
    record = record.replace("Chick", NAME).replace("A slip.", COMMENT)
    page = folder / "review.html"
    command = [raion, "review", "-", "--html", str(page)]
    subprocess.run(command, input=record.encode(), check=True, stdout=subprocess.DEVNULL)
    return page


def check_stepping(page: Page) -> None:
    expect(page.locator(".square")).to_have_count(12)
    expect(page.locator("#square-2d .piece.first")).to_have_text("🦁")
    page.click("#next")
    expect(page.locator("#square-3c.played .piece.first")).to_have_text("🦁")
    expect(page.locator("#square-2d .piece")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#caption")).to_contain_text("2. 3a3b")
    page.click("#back")
    expect(page.locator("#caption")).to_contain_text("1. 2d3c")
    page.click("#moves tr:nth-child(5)")
    expect(page.locator("#hand-first .piece")).to_have_count(1)
    page.click("#graph", position={"x": 1, "y": 20})
    expect(page.locator("#caption")).to_contain_text("The start")
    page.keyboard.press("End")
    expect(page.locator("#caption")).to_contain_text("wins in 1 ply")


def check_blunder(page: Page) -> None:
    expect(page.locator("#graph circle")).to_have_count(1)
    expect(page.locator("#moves tr.mistake")).to_have_count(1)
    page.click("#mistake")
    expect(page.locator("#caption")).to_contain_text("4. 3b3c")
    expect(page.locator("#advice")).to_contain_text("from winning to losing. Best: 2b2c")
    points = (page.get_attribute("#curve", "points") or "").split()
    is_first_ahead = [float(point.split(",")[1]) < 80 for point in points]
    assert is_first_ahead == [False] * 4 + [True] * 16


def check_refutation(page: Page) -> None:
    """From the blunder, where check_blunder leaves the page."""
    moves = page.locator("#refutation button")
    expect(moves).to_have_count(9)
    expect(page.locator("#hand-first .piece")).to_have_count(0)
    moves.first.click()
    expect(page.locator("#caption")).to_contain_text(
        f"Punishing line: 5. {moves.first.inner_text()}"
    )
    expect(page.locator("#hand-first .piece")).to_have_count(1)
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


def check_letters(raion: str, page: Page, path: Path) -> None:
    """A user's game, with markup in its title and a promoted piece that has no animal."""
    rules = ["[birds:torishogi]", f"title = {NAME}", "startFen = 3k3/7/7/7/7/7/+S2K3[SS] w"]
    record = "".join(f"# Raion rules: {line}\n" for line in rules) + "1 ４六鵬(47)\n"
    command = [raion, "review", "-", "--nodes", "1", "--html", str(path)]
    subprocess.run(command, input=record.encode(), check=True, stdout=subprocess.DEVNULL)
    page.goto(path.as_uri())
    expect(page.locator(".square")).to_have_count(49)
    expect(page.locator("#square-7g .piece")).to_have_text("S+")
    expect(page.locator("#square-7g .badge")).to_have_text("+")
    expect(page.locator("#hand-first .badge")).to_have_text("2")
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
        check_blunder(page)
        check_refutation(page)
        check_text_stays_text(page)
        assert requests == [address], requests
        check_letters(raion, page, Path(folder) / "birds.html")
        assert not faults, faults
    print("The page steps, explains the blunder, loads nothing and keeps text as text")


if __name__ == "__main__":
    main(sys.argv[1])
