"""Nothing is lost: the list of games, and two tabs."""

from playwright.sync_api import expect

NOTE_PERSIST = "navigator.storage.persist = async () => window.hasAsked = true"


def every_game_can_be_had_back(visit):
    visit.page.add_init_script(NOTE_PERSIST)
    visit.open()
    visit.start("dobutsu")
    visit.play("2c2b")
    assert visit.page.evaluate("window.hasAsked")
    visit.press("Give up", "Play again")
    visit.go_to("Analyse")
    visit.play("1d1c 3a3b")
    visit.press("New board", "New board", "Edit", "Clear")
    visit.open("#v=1&game=minishogi&moves=2e3d_4a3b_5d5c")
    visit.expect_piece("5c", "first", "P")

    rows = visit.show_library()
    expect(rows).to_contain_text(
        ["3 moves", "being set up", "2 moves", "1 move · First player wins"]
    )
    visit.tap(rows.nth(1))
    expect(visit.page.locator(".editing .board-grid .piece")).to_have_count(0)
    visit.press("Cancel")
    visit.tap(visit.show_library().last)
    expect(visit.speech).to_contain_text("gave up")

    visit.press("My games", "Share")
    assert "5五将棋" in visit.saved_file()
    visit.press("Close", "My games", "Delete", "Keep it")
    expect(rows).to_have_count(4)
    visit.press("Delete", "Delete")
    expect(rows).to_have_count(3)
    visit.reload()
    expect(visit.show_library()).to_have_count(3)


def a_move_taken_back_is_a_variation(visit):
    visit.open()
    visit.start("dobutsu")
    visit.play("2c2b")
    visit.press("Undo")
    visit.play("1d1c")
    visit.press("Analyse this game")
    expect(visit.page.locator('[data-depth="1"][data-move="2c2b"]')).to_be_visible()
    visit.play("3a3b")
    visit.go_to("Play")
    expect(visit.moves).to_have_count(1)


def two_tabs(visit):
    visit.open()
    visit.start("dobutsu")
    visit.play("2c2b")
    other = visit.another_tab()
    other.open()
    other.play("1a2b 3d2c")
    other.settings()
    other.choose("letters")
    other.press("Close")
    expect(visit.square("2d")).to_have_text("L")
    visit.press("Flip")
    visit.reload()
    expect(visit.moves).to_have_count(3)

    other.play("2b1c")
    expect(other.moves).to_have_count(4)
    visit.play("3a3b")
    for tab, last in [(visit, "3a3b"), (other, "2b1c")]:
        tab.reload()
        expect(tab.moves.last).to_have_attribute("data-move", last)
    other.page.close()
    expect(visit.show_library()).to_contain_text(["4 moves", "4 moves"])


CHECKS = [every_game_can_be_had_back, a_move_taken_back_is_a_variation, two_tabs]
