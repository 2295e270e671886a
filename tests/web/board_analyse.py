"""Analyse: values, the graph, records, links and the editor."""

import re
from pathlib import Path

from playwright.sync_api import expect

BLUNDER = (Path(__file__).parents[1] / "data/records/blunder.kif").read_text(encoding="utf-8")
NAME = "</script><img src=x onerror=\"document.body.id='run'\">"
COMMENT = "<b id=run>bold</b> &amp; <!--"

IS_ON_TOP = """(badge) => {
    for (const it of [badge, document.querySelector(".board-arrows")]) it.style.pointerEvents = "all";
    const { x, y, width, height } = badge.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === badge;
}"""


def choose_file(visit, contents):
    if not visit.page.locator("dialog").count():
        visit.press("Open")
    file = {"name": "game.kif", "mimeType": "text/plain", "buffer": contents}
    visit.page.locator("[type=file]").set_input_files(file)


def exact_values(visit):
    visit.open()
    visit.go_to("Analyse")
    expect(visit.page.locator(".every-move b")).to_have_text(["−78", "−78", "−78", "−76"])
    expect(visit.page.locator(".certainty")).to_have_text("Exact")
    expect(visit.square("2c").locator(".board-value")).to_have_text("−76")
    # An arrow starts under this one.
    assert visit.square("2d").locator(".board-value").evaluate(IS_ON_TOP)
    visit.page.locator(".best-line button").nth(2).click()
    expect(visit.moves).to_have_count(3)
    expect(visit.speech).to_have_text("Second player wins in 75 moves.")


def estimates(visit):
    visit.open()
    visit.load("position startpos moves 7g7f 3c3d")
    expect(visit.page.locator(".every-move button")).to_have_count(30)
    expect(visit.page.locator(".certainty")).to_contain_text("Depth")


def record_from_a_file(visit):
    visit.open()
    visit.go_to("Analyse")
    choose_file(visit, BLUNDER.encode("shift_jis"))
    expect(visit.page.locator(".names")).to_contain_text("きりんさん")
    expect(visit.page.locator(".graph-mark")).to_have_text(["??"])
    game = visit.played()
    for _ in range(4):
        visit.page.keyboard.press("ArrowRight")
    expect(visit.speech).to_contain_text("A blunder! Better: Chick 2b×2c")
    expect(visit.page.locator(".comment")).to_have_value(re.compile("A slip."))
    visit.press("Start", "Next mistake")
    expect(visit.speech).to_contain_text("A blunder!")
    visit.press("End", "Lost at move 4", "Back")
    visit.play("2b2c")
    expect(visit.moves).to_have_count(len(game) + 1)
    visit.reload()
    visit.expect_piece("2c", "second", "C")
    visit.press("Back to the game")
    visit.expect_piece("2b", "second", "C")
    assert visit.played() == [*game[:4], "2b2c", *game[4:]]


def markup_stays_text(visit):
    """Also on its way out as a record and as a link, and in again."""
    page = visit.page
    visit.open()
    visit.load(BLUNDER.replace("Chick", NAME).replace("A slip.", COMMENT))
    visit.moves.nth(3).click()
    game = visit.played()
    expect(page.locator(".comment")).to_have_value(f" {COMMENT}")
    visit.press("Share")
    link, saved = visit.shared("Link"), visit.saved_file()
    assert NAME in saved and COMMENT in saved
    visit.choose("CSA")
    expect(visit.button("Save file")).to_be_disabled()
    visit.press("Close")
    for text in [saved, link]:
        visit.press("New board")
        expect(visit.moves).to_have_count(0)
        visit.load(text)
        expect(page.locator(".names")).to_contain_text(NAME)
        expect(visit.moves).to_have_count(len(game))
    expect(visit.show_library().first).to_contain_text(NAME)
    expect(page.locator("#run, img")).to_have_count(0)


def link_keeps_the_other_games(visit):
    visit.open()
    visit.start("dobutsu")
    visit.play("2c2b")
    visit.load("position startpos moves 1d1c")
    visit.page.goto("about:blank")
    visit.open("#v=1&game=gorogoro&moves=3d3c_2c2d&at=1")
    visit.expect_piece("3c", "first", "P")
    expect(visit.moves).to_have_count(2)
    expect(visit.page).to_have_url(visit.address)
    visit.press("Bring it back", "Next")
    visit.expect_piece("1c", "first", "G")
    visit.go_to("Play")
    visit.expect_piece("2b", "first", "C")


def broken_records_and_links(visit):
    visit.open()
    visit.load("position startpos moves 2c2b 1a2b")
    expect(visit.notice("replaced")).to_have_count(0)
    visit.paste(BLUNDER.replace("３二きりん(31)", "１四きりん(31)"))
    visit.expect_notice("badRecord", "line 9")
    choose_file(visit, bytes(range(256)))
    visit.expect_notice("badRecord")
    choose_file(visit, b" " * (8 * 2**20 + 1))
    visit.expect_notice("tooLong", "8 MiB")
    visit.press("Close")
    links = {
        "v=1&game=dobutsu&moves=2c2b_1a1b": "1a1b",
        "v=3&game=dobutsu": "version 3",
        "v=2&data=eJyrVg": "cut short",
        "v=1&game=dobutsu&moves=2c2b&end=resignation": "no winner",
        "v=1&game=chess": "chess",
        "v=1&game=dobutsu&start=x%0Aquit": "",
        "v=1&game=dobutsu&at=9": "no move 9",
        "%%%": "no version",
    }
    for fragment, cause in links.items():
        visit.open(f"#{fragment}")
        visit.expect_notice("badLink", cause)
    assert visit.played() == ["2c2b", "1a2b"]


def editor(visit):
    visit.open()
    visit.go_to("Analyse")
    visit.press("Edit", "Clear", "first player’s lion")
    visit.tap(visit.square("2d"))
    visit.press("Done")
    visit.expect_notice("badPosition", "lion")
    visit.press("The other player’s pieces")
    visit.square("2a").click()
    visit.page.locator('[data-hand="first"][data-face="G"]').click()
    visit.reload()
    visit.press("Turn", "Done", "Share")
    expect(visit.page.get_by_label("SFEN")).to_have_value("1l1/3/3/1L1 w G 1")


CHECKS = [
    exact_values,
    estimates,
    record_from_a_file,
    markup_stays_text,
    link_keeps_the_other_games,
    broken_records_and_links,
    editor,
]
