"""Measures the board in headless Chromium, on Linux. Run it on a quiet machine.

Usage: python measure_board.py path/to/raion.html
Times are the page's own, from the start of its navigation.
"""

import re
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect
from visit import Visit, browser

# Makes a move as soon as the board takes one, and notes when each thing first shows.
PROBE = """
window.times = {};
const marks = {
    movable: '[data-square="2c"].movable',
    moved: ".move-list li",
    answered: ".move-list li + li",
    solving: "[data-table=solving]",
    ready: "[data-table=ready]",
};
new MutationObserver(() => {
    for (const [name, selector] of Object.entries(marks)) {
        if (name in times || !document.querySelector(selector)) continue;
        times[name] = performance.now();
        if (name !== "movable") continue;
        for (const square of ["2c", "2b"]) document.querySelector(`[data-square="${square}"]`).click();
    }
}).observe(document, { subtree: true, childList: true, attributes: true });

window.longestStall = 0;
let last;
setInterval(() => {
    const now = performance.now();
    if (times.moved && last) longestStall = Math.max(longestStall, now - last);
    last = now;
}, 4);
"""


def memory(context):
    """In MB, of the largest renderer, which holds the worker too: its peak, and its mapped files."""
    processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    ids = [process["id"] for process in processes["processInfo"] if process["type"] == "renderer"]
    statuses = [Path(f"/proc/{pid}/status").read_text() for pid in ids]
    sizes = [re.findall(r"(?:VmHWM|RssFile):\s*(\d+)", status) for status in statuses]
    return max([round(int(size) * 1024 / 1e6) for size in pair] for pair in sizes)


def opened(context, path):
    """A visit that has made a move, and has its answer and its table."""
    visit = Visit(context, path)
    visit.page.add_init_script(PROBE)
    # The browser is still starting.
    visit.page.wait_for_timeout(2000)
    visit.open()
    expect(visit.moves).to_have_count(2)
    visit.wait_for_table()
    return visit, visit.page.evaluate("times")


def main(path):
    print(f"Size: {Path(path).stat().st_size / 1e6:.2f} MB")
    with tempfile.TemporaryDirectory() as profile:
        with browser(profile) as context:
            visit, times = opened(context, path)
            print(f"From opening to a move taken: {times['moved']:.0f} ms")
            print(f"First solve: {(times['ready'] - times['solving']) / 1000:.1f} s")
            # The table is still being stored.
            visit.page.wait_for_timeout(2000)
            print(f"Longest stall during the solve: {visit.page.evaluate('longestStall'):.0f} ms")
            peak, files = memory(context)
            print(
                f"Peak memory of the renderer: {peak} MB, with {files} MB of Chromium's own files"
            )
            visit.start("twelvejanggi", level=20)
            expect(visit.page.locator("[data-table=solving]")).to_be_attached()
            visit.wait_for_table()
            visit.page.wait_for_timeout(2000)
            peak, files = memory(context)
            print(f"The same after solving Twelve Janggi too: {peak} MB, with {files} MB")
            visit.close()
        with browser(profile) as context:
            visit, times = opened(context, path)
            assert "solving" not in times
            print(f"From opening to perfect play, on a later visit: {times['ready']:.0f} ms")
            visit.load("position startpos moves 7g7f 3c3d 2g2f 8c8d")
            expect(visit.page.locator(".certainty")).to_be_visible()
            visit.page.evaluate("longestStall = 0")
            visit.page.wait_for_timeout(5000)
            print(
                f"Longest stall during 5 s of analysis in shogi: {visit.page.evaluate('longestStall'):.0f} ms"
            )
            visit.close()


if __name__ == "__main__":
    main(sys.argv[1])
