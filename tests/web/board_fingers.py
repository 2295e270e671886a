"""A child's fingers: double taps, taps that slide, swipes, and the browser's Back."""

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 720}


def begin(visit):
    visit.page.set_viewport_size(PHONE)
    visit.open()


def double_taps(visit):
    begin(visit)
    visit.double_tap(visit.button("New"))
    visit.choose("false")
    visit.double_tap(visit.button("Start"))
    visit.double_tap(visit.origin("2d"))
    expect(visit.square("2d")).to_contain_class("selected")
    visit.tap(visit.square("3c"))
    visit.play("3a3b")
    visit.double_tap(visit.button("Coach"))
    for button, count in [("Take it back", 2), ("Play on", 3)]:
        visit.play("2c2b")
        expect(visit.speech).to_contain_text("Careful!")
        visit.double_tap(visit.button(button))
        expect(visit.speech).to_contain_text("to move" if count == 2 else "You can catch")
        expect(visit.moves).to_have_count(count)
    visit.double_tap(visit.button("Undo"))
    expect(visit.moves).to_have_count(2)


def question_outlasts_a_double_tap_and_not_back(visit):
    begin(visit)
    visit.start("shogi")
    visit.play("7g7f 3c3d")
    visit.tap(visit.origin("8h"))
    visit.double_tap(visit.square("2b"))
    question = visit.page.locator(".board-choice")
    expect(question).to_be_visible()
    visit.page.evaluate("history.back()")
    expect(question).to_have_count(0)
    for _ in range(2):
        visit.press("New")
        visit.page.evaluate("history.back()")
        expect(visit.page.locator("dialog")).to_have_count(0)
    visit.press("New", "Close")
    expect(visit.moves).to_have_count(2)
    visit.page.evaluate("history.back()")
    expect(visit.page).to_have_url("about:blank")
    visit.open()


def slides_and_swipes(visit):
    begin(visit)
    visit.start("dobutsu")
    visit.touch(visit.square("3b"), (0, -150))
    assert visit.page.evaluate("scrollY") == 0
    visit.tap(visit.origin("1d"), "tap")
    visit.touch(visit.square("1c"), (0, -20))
    visit.expect_piece("1c", "first", "G")
    visit.start("dobutsu", level=1)
    visit.touch(visit.page.locator('input[value="level-16"]'), (0, 120))
    expect(visit.page.locator(".stepper")).to_have_text("Level 1")
    visit.load("position startpos moves 2c2b 1a2b 3d2c 2b1c")
    visit.press("End")
    visit.touch(visit.page.locator(".graph"), (0, -120))
    assert visit.page.evaluate("scrollY") > 0
    expect(visit.moves.last).to_have_attribute("aria-current", "true")


CHECKS = [double_taps, question_outlasts_a_double_tap_and_not_back, slides_and_swipes]
