"""Make a game: by taps and from text, solved or searched, and handed to a friend."""

import re

from playwright.sync_api import expect

TITLE = "<b id=run>Cats</b> #1; [x]"
FILE = """
[foxes:dobutsu]
customPiece1 = s:FsW
pieceNames = s:constructor
animals = s:🦊
startFen = sl1/3/3/1LS[-] w

[big:minishogi]
title = Big one
startFen = rbsgk/3pp/5/PP3/KGSBR[-] w

[castles:minishogi]
castling = true
"""


def made_by_taps(visit):
    page = visit.page
    visit.open()
    visit.press("New", "Make a game")
    page.get_by_label("The game’s name").fill(TITLE)
    visit.tap(page.get_by_role("group", name="Long").get_by_role("button", name="More"))
    visit.press("Animals", "Eraser")
    for square in ["1e", "2d"]:
        visit.tap(visit.square(square))
    visit.press("rabbit")
    visit.tap(visit.square("3e"))
    visit.expect_piece("1a", "second", "R")
    visit.press("Moves", "rabbit")
    for dot in ["2 1", "2 -1"]:
        visit.tap(page.locator(f'[data-dot="{dot}"]'))
    visit.press("Done")
    expect(visit.speech).to_contain_text("The rabbit cannot move")
    visit.press("Moves")
    for dot in ["1 2", "1 0", "1 0"]:
        visit.tap(page.locator(f'[data-dot="{dot}"]'))
    visit.press("Winning")
    visit.tap(page.get_by_label("A lion also wins"))
    visit.reload()
    visit.press("Done")
    expect(page.locator("[data-table=ready]")).to_contain_text(re.compile("Solved! .*(draw|wins)"))

    visit.press("Share")
    link, definition = visit.shared("Link"), visit.saved_file()
    assert "r:fRfrN" in definition and "flagPiece" not in definition, definition
    visit.press("Close", "Rules")
    expect(page.locator(".rule-book")).to_contain_text("1 square forward and 2 to the right")
    visit.press("Puzzles")
    expect(visit.speech).to_contain_text("Find the")

    visit.open_as_a_friend(link)
    expect(page.locator(".card h2").first).to_contain_text("<b id=run>Cats</b>")
    visit.tap(visit.origin("3e"))
    expect(page.locator(".target")).to_have_count(5)
    visit.tap(visit.square("1d"))
    expect(visit.moves).to_have_count(2)
    visit.press("Analyse this game")
    expect(page.locator(".certainty")).to_have_text("Exact")
    visit.press("Share")
    record = visit.shared("Record")
    visit.open_as_a_friend("#")
    visit.load(record)
    expect(visit.moves).to_have_count(2)
    expect(page.locator("#run")).to_have_count(0)


def pasted(visit):
    page = visit.page
    visit.open()
    visit.press("New", "Make a game", "Paste a variants.ini")
    visit.paste("[castles:minishogi]\ncastling = true")
    visit.expect_notice("badRules", "line 2, castling")
    visit.paste(FILE)
    expect(page.locator("dialog summary")).to_contain_text("(1)")
    visit.tap(page.locator(".row", has_text="Big one"))
    expect(page.locator("[data-table=searched]")).to_contain_text("too many to solve in a browser")
    visit.press("Play")
    visit.play("4d4c")
    expect(visit.moves).to_have_count(2)

    visit.go_to("Analyse")
    visit.paste(FILE)
    visit.tap(page.locator(".row", has_text="foxes"))
    expect(page.locator("[data-table=ready]")).to_contain_text("Solved!")
    visit.press("Play")
    expect(visit.square("1d").locator(".piece")).to_have_text("🦊")
    visit.start("big", level=5, side="second")
    expect(visit.moves).to_have_count(1)


CHECKS = [made_by_taps, pasted]
