"""Uses the board and a review's page from disk in WebKit, the engine of Safari.

Usage: xvfb-run python check_webkit.py path/to/raion.html path/to/raion
Needs the Python package selenium, and WebKitGTK's WebKitWebDriver on PATH.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from selenium.webdriver import WebKitGTK
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 180
RECORD = Path(__file__).parents[1] / "data/records/blunder.kif"

# With so few pieces the table takes a moment.
SMALL = "v=1&game=dobutsu&start=1l1/1c1/1C1/1L1+b+-+1"

FIND = """
const failure = document.querySelector(".waiting[role=alert], .notice:not([data-topic=replaced])");
if (failure) throw new Error(failure.textContent);
return document.querySelector(arguments[0]);
"""

# Only the page's own database outlasts the browser: its worker would get another.
TABLES = """
const result = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
const base = await result(indexedDB.open("raion-tables"));
const tables = () => base.transaction("tables", "readwrite").objectStore("tables");
"""
COUNT_TABLES = TABLES + "return result(tables().count());"
STORE_FILE = (
    TABLES
    + """
const [file] = arguments[0].files;
const bytes = new Uint8Array(await file.arrayBuffer());
await result(tables().put(bytes, file.name));
await result(tables().count());
"""
)
FILE_INPUT = """
return document.body.appendChild(Object.assign(document.createElement("input"), { type: "file" }));
"""


def wait(browser, script, *arguments):
    """Runs a script until it gives something."""
    script = f"return (async () => {{ {script} }})()"
    patience = WebDriverWait(browser, PATIENCE_SECONDS, poll_frequency=0.2)
    return patience.until(lambda _: browser.execute_script(script, *arguments), f"{arguments}")


def find(browser, selector):
    """Waits for an element, unless the page reports a fault."""
    return wait(browser, FIND, selector)


def review(browser, raion, folder):
    page = folder / "review.html"
    subprocess.run([raion, "review", RECORD, "--html", page], check=True, stdout=subprocess.DEVNULL)
    browser.get(page.as_uri())
    find(browser, "#next").click()
    find(browser, '[data-square="3c"].played .piece[data-face="L"]')
    find(browser, "#mistake").click()
    find(browser, '[data-arrow="advice"]')
    assert "4. 3b3c" in find(browser, "#caption").text


def first_visit(browser, board):
    """Raion answers a move, and stores a table that it has solved."""
    browser.get(board.as_uri())
    find(browser, '[data-square="2c"].movable').click()
    find(browser, '[data-square="2b"].target').click()
    find(browser, ".move-list li + li")
    browser.execute_script("location.hash = arguments[0]", SMALL)
    wait(browser, COUNT_TABLES)


def later_visit(browser, table):
    """The whole game's table is the native program's, which saves solving it here."""
    chooser = browser.execute_script(FILE_INPUT)
    chooser.send_keys(str(table))
    wait(browser, STORE_FILE + "return true;", chooser)
    browser.execute_script("localStorage.clear()")
    browser.refresh()
    state = find(browser, "[data-table]").get_dom_attribute("data-table")
    assert state == "ready", state


def main(board, raion):
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder, WebKitGTK() as browser:
        cache = Path(os.environ.setdefault("RAION_CACHE", folder)).resolve()
        review(browser, raion, Path(folder))
        first_visit(browser, Path(board).resolve())
        later_visit(browser, next(cache.glob("dobutsu-g2e2c2*.tb")))
    print(f"in WebKit: {time.monotonic() - started:.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
