"""Play: whole games, each way to move, the coach, and reloads."""

import re

from browsers import until
from playwright.sync_api import expect
from visit import COUNT_TABLES, DESKTOP, PHONE

OVER = re.compile("win|draw")

COUNT_NOTES = """
window.notes = 0;
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (time) { notes++; start.call(this, time); };
"""


def first_visit(visit):
    """The first move is one tap away, and Raion answers whether or not it has its table."""
    visit.open()
    expect(visit.speech).to_contain_text("Your turn")
    expect(visit.button("Coach")).to_have_attribute("aria-pressed", "true")
    expect(visit.page.locator('[data-goal="first"]')).to_have_count(3)
    visit.play("2c2b")
    expect(visit.moves).to_have_count(2)
    # A duplicate has a copy of the tab's storage, with its note that it is solving.
    note = visit.page.evaluate("sessionStorage['raion.solving']")
    duplicate = visit.another_tab()
    duplicate.page.add_init_script(f"sessionStorage['raion.solving'] = {note!r}")
    duplicate.open()
    expect(duplicate.page.locator("[data-table]")).to_be_attached()
    expect(duplicate.notice("noTable")).to_have_count(0)
    duplicate.page.close()
    visit.wait_for_table()
    assert visit.table_states() == ["solving", "ready"]
    # The table is in use before it is stored, and the next check needs it stored.
    until(lambda: visit.page.evaluate(COUNT_TABLES), "a stored table")


def follow_hint(visit):
    """The first hint shows the piece, and the second its square. Then Raion answers."""
    count = visit.moves.count()
    visit.press("Hint")
    expect(visit.speech).to_contain_text("Look at the")
    expect(visit.page.locator("[data-arrow]")).to_have_count(0)
    origin = visit.page.locator(".glow").element_handle()
    visit.press("Hint")
    expect(visit.page.locator('[data-arrow="advice"]')).to_be_visible()
    origin.click()
    visit.square(re.search(r"\d[a-d]", visit.speech.inner_text())[0]).click()
    expect(visit.moves).to_have_count(count + 2)


def perfect_play_on_a_later_visit(visit):
    """The start is lost in 78 plies, and only perfect moves make it 74 after two each."""
    visit.open()
    visit.start("dobutsu", level=20)
    for _ in range(2):
        follow_hint(visit)
    assert visit.table_states() == ["ready"]
    visit.press("Analyse this game")
    expect(visit.speech).to_have_text("Second player wins in 74 moves.")
    visit.go_to("Play")


def game_against_raion_by_touch(visit):
    """The lion walks forward until the game is over, as it soon is against perfect play."""
    visit.page.set_viewport_size(PHONE)
    visit.open()
    visit.start("dobutsu", level=20)
    for element in visit.page.locator(".raion-board, .tools button").all():
        expect(element).to_be_in_viewport(ratio=1)
    assert visit.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    while not OVER.search(visit.speech.inner_text()):
        count = visit.moves.count()
        visit.tap(visit.page.locator('.movable:has(.piece[data-face="L"])'), "tap")
        visit.tap(visit.page.locator(".target").first, "tap")
        expect(visit.moves).to_have_count(count + 2)
    expect(visit.speech).to_contain_text("Raion wins!")
    expect(visit.page.locator('.finale[data-mood="gentle"] .layers')).to_be_visible()
    visit.button("Undo").tap()
    expect(visit.speech).to_contain_text("Your turn")
    visit.page.set_viewport_size(DESKTOP)


def game_of_two_by_clicks(visit):
    """It has a capture, a drop, a hen and a reload, and ends by a try."""
    visit.open()
    visit.start("dobutsu")
    visit.play("2c2b 2a1b 2b2a 3a3b")
    visit.expect_piece("2a", "first", "+C")
    visit.reload()
    expect(visit.moves).to_have_count(4)
    visit.play("C*2c 1b1c 2a1a")
    visit.play("1c1d")
    expect(visit.speech).to_contain_text("First player to move")
    visit.play("2c2b")
    expect(visit.speech).to_have_text(
        "Second player wins! A try: the lion got all the way to the other side."
    )
    expect(visit.page.locator(".movable")).to_have_count(0)
    expect(visit.page.locator('.finale[data-mood="happy"] [data-cause="star"]')).to_be_visible()
    visit.press("Play again")
    expect(visit.moves).to_have_count(0)


def drag_keyboard_and_flip(visit):
    visit.open()
    visit.start("dobutsu")
    visit.play("2c2b", by="drag")
    visit.expect_piece("2b", "first", "C")
    expect(visit.page.get_by_role("status")).to_contain_text("chick from 2c to 2b, takes the chick")
    visit.origin("2a").focus()
    for key in ["ArrowRight", "Enter", "ArrowLeft", "ArrowDown", "Enter"]:
        visit.page.keyboard.press(key)
    visit.expect_piece("2b", "second", "E")
    expect(visit.square("2b")).to_be_focused()
    expect(visit.square("2b")).to_have_accessible_name(re.compile("second player’s elephant"))
    visit.press("Flip")
    expect(visit.page.locator("[data-square]").first).to_have_attribute("data-square", "1d")


def promotion_and_resignation(visit):
    visit.open()
    visit.start("shogi")
    visit.play("7g7f 3c3d 8h2b")
    visit.tap(visit.page.locator('[data-choice="8h2b+"]'))
    visit.expect_piece("2b", "first", "+B")
    visit.press("Undo")
    visit.play("8h2b")
    visit.tap(visit.page.locator('[data-choice="8h2b"]'))
    visit.expect_piece("2b", "first", "B")
    visit.press("Give up")
    visit.reload()
    expect(visit.speech).to_contain_text("First player wins!")
    visit.press("Undo")
    expect(visit.moves).to_have_count(3)
    expect(visit.speech).to_contain_text("Second player to move")


def declaration(visit):
    visit.open()
    visit.load("RB2K2BR/GGSS1SSGG/9/9/9/9/9/9/4k4 b 2N 1")
    visit.press("Play from here", "Start", "Declare")
    expect(visit.speech).to_contain_text("reached the far camp")


def coach(visit):
    visit.open()
    visit.start("dobutsu")
    visit.play("2d3c 3a3b")
    visit.press("Coach")
    visit.play("2c2b")
    visit.reload()
    expect(visit.speech).to_have_text("Careful! Your lion can be taken.")
    expect(visit.page.locator('[data-arrow="threat"]')).to_be_visible()
    visit.press("Show me")
    visit.expect_piece("3c", "second", "G")
    visit.press("Take it back")
    visit.expect_piece("3c", "first", "L")
    expect(visit.moves).to_have_count(2)
    visit.play("2c2b")
    visit.press("Play on", "Coach")
    visit.play("3b3c")
    expect(visit.speech).to_contain_text("The lion was caught")


def coach_shows_a_capture_and_a_missed_win(visit):
    visit.open()
    visit.start("dobutsu")
    visit.play("2d1c 2b2c 1c2d")
    visit.press("Coach")
    expect(visit.speech).to_contain_text("You can catch the lion!")
    expect(visit.square("2d")).to_contain_class("glow")
    visit.play("C*1c")
    expect(visit.speech).to_have_text("Wait! You could have won with one move.")
    visit.press("Show me")
    visit.expect_piece("2d", "second", "+C")
    expect(visit.button("Back")).to_be_visible()


def a_try_that_is_not_stopped(visit):
    visit.open()
    visit.start("dobutsu")
    visit.play("2d1c 2a3b 1c1b 3a2a 1b2a")
    expect(visit.speech).to_contain_text("The other lion has reached your side")
    visit.press("Coach")
    visit.play("3b3a")
    expect(visit.speech).to_contain_text("by a try")
    visit.press("Play on")
    expect(visit.square("2a")).to_contain_class("won")
    expect(visit.page.locator(".check")).to_have_count(0)


def sounds_and_their_switch(visit):
    visit.page.add_init_script(COUNT_NOTES)
    visit.open()
    visit.start("dobutsu")
    visit.play("2c2b")
    visit.page.wait_for_function("() => notes > 0")
    visit.settings()
    visit.page.get_by_label("Sounds").uncheck()
    visit.press("Close")
    notes = visit.page.evaluate("notes")
    visit.play("1a2b")
    visit.expect_piece("2b", "second", "E")
    assert visit.page.evaluate("notes") == notes


def reload_and_abort_while_raion_thinks(visit):
    visit.open()
    visit.start("gorogoro", level=5, side="second")
    visit.reload()
    expect(visit.speech).to_contain_text("Your turn")
    expect(visit.moves).to_have_count(1)
    with visit.page.expect_worker():
        visit.page.workers[-1].evaluate("void setTimeout(() => { throw new Error('abort') })")
    visit.play("5a5b")
    expect(visit.moves).to_have_count(3)
    visit.faults[:] = [fault for fault in visit.faults if fault != "abort"]


CHECKS = [
    first_visit,
    perfect_play_on_a_later_visit,
    game_against_raion_by_touch,
    game_of_two_by_clicks,
    drag_keyboard_and_flip,
    promotion_and_resignation,
    declaration,
    coach,
    coach_shows_a_capture_and_a_missed_win,
    a_try_that_is_not_stopped,
    sounds_and_their_switch,
    reload_and_abort_while_raion_thinks,
]
