"""Kkoma Janggi, and Annan, Cannon and Yari shogi, whose pieces are not shogi's."""

import re

from playwright.sync_api import expect
from visit import DESKTOP, PHONE


def targets(visit, square):
    """Where the piece on `square` may go, as a tap shows."""
    visit.tap(visit.origin(square), "tap", True)
    expect(visit.square(square)).to_contain_class("selected")
    found = visit.page.locator(".target").evaluate_all("all => all.map(it => it.dataset.square)")
    visit.tap(visit.square(square), "tap", True)
    return set(found)


def expect_marks(visit, square, **counts):
    for kind in ["step", "jump", "slide", "hop", "lame"]:
        expect(visit.square(square).locator(f".piece-{kind}")).to_have_count(counts.get(kind, 0))


def kkoma_janggi(visit):
    visit.page.set_viewport_size(PHONE)
    visit.open()
    visit.start("kkomajanggi")
    expect(visit.page.locator(".sea .points .lines-palace")).to_have_count(2)
    assert visit.page.locator(".lines-diagonal").get_attribute("d").count("M") == 8
    expect(visit.page.locator(".board-hand:visible")).to_have_count(0)
    expect(visit.page.locator(".board-grid")).to_be_in_viewport(ratio=1)
    expect(visit.square("3f")).to_have_accessible_name("3f, first player’s whale")
    expect_marks(visit, "3f", step=8)
    expect_marks(visit, "4g", lame=8)
    assert targets(visit, "4g") == {"2f"}
    visit.play("3f4f 3c3d", by="tap")
    # No diagonal meets the whale here, and it now stands in the way of the crayfish.
    expect_marks(visit, "4f", step=3)
    assert targets(visit, "4f") == {"4e", "3f"}
    visit.play("3e3d", by="tap")
    expect(visit.page.get_by_role("status")).to_contain_text("from 3e to 3d, takes the turtle")
    expect(visit.page.locator("[data-hand]")).to_have_count(0)
    expect_marks(visit, "3d", step=3)
    visit.play("3b3a 3d4d 3a3b 4d4c", by="tap")
    expect_marks(visit, "4c", step=4)
    expect(visit.speech).to_contain_text("Check! The whale is in danger.")
    visit.page.set_viewport_size(DESKTOP)


def extinction(visit):
    """The coach warns of it, and it survives a reload and a record."""
    visit.open("#v=1&game=kkomajanggi&start=r3r/2k2/5/5/1P3/2K2/2R2+b+-+1")
    visit.press("Play from here")
    visit.choose("false")
    visit.press("Start", "Coach")
    visit.play("4e5e", by="tap")
    expect(visit.speech).to_contain_text("then you have too few left")
    visit.press("Play on", "Coach")
    visit.play("5a5e", by="tap")
    ended = "Second player wins! Too few pieces are left to play on."
    expect(visit.speech).to_have_text(ended)
    expect(visit.page.locator(".movable")).to_have_count(0)
    visit.reload()
    expect(visit.speech).to_have_text(ended)
    visit.press("Analyse this game", "Share")
    record = visit.page.locator("dialog textarea").last
    expect(record).to_have_value(re.compile("手数"))
    text = record.input_value()
    visit.press("Close")
    visit.load(text)
    visit.press("End")
    visit.reload()
    expect(visit.page.locator(".move-list .ending")).to_have_text("Too few pieces")
    expect(visit.speech).to_contain_text(ended)
    expect(visit.notice("badStore")).to_have_count(0)


def editor_without_hands(visit):
    visit.open("#v=1&game=kkomajanggi")
    visit.press("Edit")
    expect(visit.speech).to_contain_text("tap the board")
    expect(visit.page.locator("[data-hand]")).to_have_count(0)
    visit.press("first player’s turtle")
    visit.square("4d").tap()
    visit.square("5e").tap()
    visit.press("Done")
    expect(visit.button("Edit")).to_be_visible()
    visit.press("Share")
    assert "/1P3/2P1P/" in visit.shared("SFEN")


def annan_shogi(visit):
    visit.open()
    visit.start("annanshogi")
    expect(visit.square("8h")).to_have_accessible_name(re.compile("elephant, moves as the rabbit"))
    expect_marks(visit, "8h", jump=2)
    assert targets(visit, "8h") == {"9f", "7f"}
    visit.play("8h7f", by="tap")
    expect(visit.square("7f")).to_have_accessible_name(re.compile("elephant, moves as the chick"))
    visit.play("1c1d 7f7e", by="tap")
    expect(visit.square("7e").locator("[data-moves-as]")).to_have_count(0)
    expect_marks(visit, "7e", slide=4)
    # The same holds for the other side, whose rear is at the top.
    expect(visit.square("2b").locator('[data-moves-as="N"]')).to_be_visible()


def cannon_shogi(visit):
    visit.open()
    visit.start("cannonshogi")
    expect(visit.square("7h")).to_have_accessible_name(re.compile("silver cannon"))
    expect_marks(visit, "7h", hop=4)
    expect_marks(visit, "6h", slide=4, hop=4)
    assert targets(visit, "7h") == {"7f", "7e", "7d", "7c", "9h", "5h"}
    visit.play("6h6e 9c8c 7h7c", by="tap")
    visit.tap(visit.page.locator('[data-choice="7h7c+"]'))
    visit.expect_piece("7c", "first", "+A")
    expect_marks(visit, "7c", slide=4, hop=8, step=4)


def yari_shogi(visit):
    visit.open()
    visit.start("yarishogi")
    expect_marks(visit, "3i", slide=1, jump=2)
    expect_marks(visit, "6i", slide=1, step=2)
    expect_marks(visit, "7i", slide=3)
    visit.play("4g4f 4c4d 3i4g 4d4e 4f4e", by="tap")
    visit.expect_piece("4g", "first", "N")
    expect(visit.page.locator('[data-hand="first"][data-face="P"]')).to_be_visible()


def every_face_is_named_and_drawn_apart(visit):
    """In each language and look. Marks do not count, since some faces move alike."""
    pictures = """all => all.map(it => it.querySelector(".piece-tile + *").outerHTML)"""
    visit.open()
    visit.go_to("Learn")
    visit.press("Rules")
    book = visit.page.locator(".rule-book")
    for language, look in [("en", "letters"), ("ja", "kanji"), ("ko", "kanji"), ("ko", "animals")]:
        visit.settings()
        visit.choose(language)
        visit.choose(look)
        visit.page.keyboard.press("Escape")
        for variant, faces in [("kkomajanggi", 4), ("cannonshogi", 22), ("yarishogi", 9)]:
            visit.page.locator(".subnav select").select_option(variant)
            expect(book.locator(".pieces h3")).to_have_count(faces)
            names = book.locator(".pieces h3").all_inner_texts()
            drawn = book.locator(".pieces li > :first-child .piece").evaluate_all(pictures)
            assert len(set(names)) == len(set(drawn)) == faces, (variant, look, names)
            assert language == "en" or not re.search("[A-Za-z]{3}", book.inner_text())
    visit.page.locator(".subnav select").select_option("kkomajanggi")
    expect(book.locator(".pieces h3")).to_have_count(4)
    assert set(book.locator(".pieces h3").all_inner_texts()) == {"고래", "날치", "가재", "거북"}
    expect(visit.page.locator("option:checked")).to_have_text("꼬마장기")
    visit.settings()
    visit.choose("kanji")
    visit.page.keyboard.press("Escape")
    visit.page.locator(".subnav select").select_option("twelvejanggi")
    expect(book.locator(".pieces .piece")).to_have_text(list("子相將王侯"))


def raion_plays_the_four_games(visit):
    visit.open()
    for variant in ["kkomajanggi", "annanshogi", "cannonshogi", "yarishogi"]:
        visit.start(variant, level=5)
        visit.page.locator(".movable").first.tap()
        visit.page.locator(".target").first.tap()
        expect(visit.moves).to_have_count(2)


CHECKS = [
    kkoma_janggi,
    extinction,
    editor_without_hands,
    annan_shogi,
    cannon_shogi,
    yari_shogi,
    every_face_is_named_and_drawn_apart,
    raion_plays_the_four_games,
]
