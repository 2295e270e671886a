"""Storage that is broken, blocked or full."""

import json

from playwright.sync_api import expect

BLOCK = """
for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError"); } });
}
"""

FILL = """() => {
    for (let size = 2 ** 22, key = 0; size >= 1; ) {
        try { localStorage[key++] = "x".repeat(size); } catch { size /= 2; }
    }
}"""

# Stores Dōbutsu's table again: with a byte changed, or whole and as a Blob. Other checks may have
# left smaller ones beside it.
REWRITE = """async (how) => {
    const result = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
    const base = await result(indexedDB.open("raion-tables"));
    const store = () => base.transaction("tables", "readwrite").objectStore("tables");
    const key = (await result(store().getAllKeys())).find((key) => key.startsWith("dobutsu-g2e2c2"));
    const bytes = new Uint8Array(await new Response(await result(store().get(key))).arrayBuffer());
    if (how === "damaged") bytes[bytes.length >> 1] ^= 0x55;
    await result(store().put(how === "blob" ? new Blob([bytes]) : bytes, key));
    await result(store().count());
}"""


def broken_stored_game(visit):
    """What cannot be read is set aside whole."""
    visit.open()
    game = {"variant": "dobutsu", "start": None, "moves": ["1a1d"]}
    illegal = {
        "game": game,
        "raion": "second",
        "level": 1,
        "viewer": "first",
        "ending": None,
        "awaitsCoach": False,
    }
    for text in ["{", json.dumps({"version": 2, "data": illegal})]:
        visit.store("play", text)
        visit.reload()
        visit.expect_notice("badStore")
        assert visit.page.evaluate("localStorage['raion.play.unread']") == text
    visit.store("play", json.dumps({"version": 1, "data": illegal}))
    visit.reload()
    visit.expect_notice("badStore", "1a1d")
    visit.play("2c2b")
    expect(visit.moves).to_have_count(2)


def blocked_storage(visit):
    visit.page.add_init_script(BLOCK)
    visit.open()
    visit.expect_notice("unsaved")
    visit.play("2c2b")
    expect(visit.moves).to_have_count(2)


def full_storage(visit):
    """The game is safe in IndexedDB all the same."""
    visit.open()
    visit.page.evaluate(FILL)
    visit.play("2c2b")
    visit.expect_notice("unsaved")
    expect(visit.moves).to_have_count(2)
    visit.reload()
    expect(visit.moves).to_have_count(2)


def without_a_table(visit):
    visit.open()
    visit.settings()
    visit.page.get_by_label("Solve small games").uncheck()
    visit.reload()
    visit.go_to("Analyse")
    visit.page.get_by_label("Game").select_option("twelvejanggi")
    visit.play("2c2b")
    expect(visit.page.locator(".certainty")).to_contain_text("Depth")
    assert visit.table_states() == []


def killed_during_a_solve(visit):
    """A tab that is killed leaves its note behind."""
    visit.page.add_init_script("sessionStorage['raion.solving'] = ''")
    visit.open()
    visit.expect_notice("noTable")
    visit.play("2c2b")
    expect(visit.moves).to_have_count(2)
    assert "ready" not in visit.table_states()


def table_of_an_earlier_release(visit):
    visit.open()
    visit.wait_for_table()
    visit.page.evaluate(REWRITE, "blob")
    visit.reload()
    visit.wait_for_table()
    assert visit.table_states() == ["ready"]


def broken_table(visit):
    """It comes last, since the table is then being solved again."""
    visit.open()
    visit.start("dobutsu", level=5)
    visit.play("2c2b")
    expect(visit.moves).to_have_count(2)
    game = visit.played()
    visit.page.evaluate(REWRITE, "damaged")
    visit.reload()
    visit.expect_notice("badTable")
    expect(visit.page.get_by_role("progressbar")).to_be_visible()
    assert visit.played() == game


CHECKS = [
    broken_stored_game,
    blocked_storage,
    full_storage,
    without_a_table,
    killed_during_a_solve,
    table_of_an_earlier_release,
    broken_table,
]
