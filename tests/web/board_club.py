"""For a club player: variations, headers, times, handicaps, clocks and Japanese notation."""

import re
from pathlib import Path

from playwright.sync_api import expect

STUDY = (Path(__file__).parents[1] / "data/records/study.kifu").read_text(encoding="utf-8")
TWO_GAMES = "N+A\nPI\n+\n+7776FU\n%TORYO\n/\nN+C\nPI\n+\n+2726FU\n%TORYO\n"

SKIP_TIME = """
window.skipped = 0;
const now = performance.now.bind(performance);
performance.now = () => now() + skipped;
"""


def move(visit, text):
    return visit.page.locator(f'.move-list [data-move="{text}"]')


def a_study_goes_out_whole(visit):
    visit.open()
    visit.load(STUDY)
    visit.page.wait_for_function("() => hasReviewed")
    expect(visit.square("7g").locator(".piece")).to_have_text("歩")
    expect(visit.page.locator(".headers")).to_contain_text("例会")
    expect(move(visit, "8h2b+")).to_contain_text("0:03")
    visit.press("Share")
    link, saved = visit.shared("Link"), visit.saved_file()
    for part in ["2024/01/02", "例会", "( 0:03/00:00:04)", "変化：2手", "my own analysis"]:
        assert part in saved, part
    visit.choose("CSA")
    expect(visit.page.locator(".omissions")).to_contain_text("variations")
    visit.press("Close")

    visit.open_as_a_friend(link)
    expect(visit.page.locator(".notice")).to_have_count(0)
    visit.press("Share")
    assert visit.saved_file() == saved
    visit.press("Close")
    visit.settings()
    visit.choose("ja")
    expect(visit.moves.locator("span").first).to_contain_text("▲７六歩")
    expect(move(visit, "3a2b")).to_contain_text("△同　銀")


def variations_are_written_promoted_and_deleted(visit):
    visit.open()
    visit.load("position startpos moves 2c2b 1a2b")
    visit.play("1d1c")
    visit.page.locator(".comment").fill("quiet")
    visit.press("Back")
    visit.play("2d3c")
    visit.press("Back to the game", "End")
    visit.play("3d2c")
    expect(visit.moves).to_have_count(5)
    visit.press("Share")
    main_line = visit.shared("Record").split("変化")[0]
    assert len(re.findall(r"\(\d\d\)", main_line)) == 2, main_line
    link = visit.shared("Link")
    visit.press("Close")
    visit.tap(move(visit, "1d1c"))
    visit.press("Promote")
    expect(visit.moves.first).to_have_attribute("data-move", "1d1c")
    visit.tap(move(visit, "2d3c"))
    visit.press("Delete", "Delete")
    visit.reload()
    expect(visit.moves).to_have_count(4)
    visit.load("raion.html#v=1&game=dobutsu&moves=1d1c")
    expect(visit.page.locator(".comment")).to_have_value("quiet")
    visit.load(link)
    expect(visit.moves).to_have_count(5)


def share_follows_what_is_brought_back(visit):
    visit.open()
    for text in ["2c2b", "1d1c"]:
        visit.load(f"position startpos moves {text}")
    visit.press("Share", "Bring it back")
    expect(visit.page.get_by_label("Record", exact=True)).to_have_value(re.compile("ひよこ"))
    assert "きりん" not in visit.saved_file()


def a_file_with_two_games(visit):
    visit.open()
    visit.go_to("Analyse")
    visit.paste(TWO_GAMES)
    visit.tap(visit.page.locator(".row", has_text="C –"))
    expect(move(visit, "2g2f")).to_be_visible()


def an_sfen_names_its_game(visit):
    visit.open(solves=False)
    visit.go_to("Analyse")
    game = visit.page.get_by_label("Game")
    for variant in ["checkshogi", "twelvejanggi"]:
        game.select_option(variant)
        expect(game).to_have_value(variant)
        visit.press("Share")
        expect(visit.page.get_by_label("SFEN")).to_have_value(re.compile(variant))
        text = visit.shared("SFEN")
        visit.press("Close")
        game.select_option("micro")
        expect(visit.page.locator("[data-square]")).to_have_count(20)
        visit.load(text)
        expect(game).to_have_value(variant)


def handicap(visit):
    visit.open()
    visit.start("shogi", more=["without-BR"])
    visit.play("7a6b 7g7f")
    expect(visit.moves).to_have_count(2)
    giver, taker = (item.bounding_box() for item in visit.moves.all())
    assert giver["x"] > taker["x"]
    visit.press("Analyse this game", "Share")
    assert "手合割：二枚落ち" in visit.shared("Record")
    visit.press("Close")
    visit.go_to("Play")
    visit.start("dobutsu", level=20, more=["without-EG"])
    expect(visit.page.locator('.board-grid .piece[data-side="second"]')).to_have_count(2)
    expect(visit.speech).to_contain_text("Your turn")


def clocks(visit):
    visit.page.add_init_script(SKIP_TIME)
    visit.open()
    visit.start("dobutsu", more=["clock-300-0-5"])
    times = visit.page.locator(".clock b")
    visit.play("2c2b")
    expect(visit.page.locator('.clock[data-side="second"]')).to_have_attribute(
        "data-running", "true"
    )
    visit.page.evaluate("skipped += 130_000")
    expect(times).to_have_text(["5:05", re.compile("^[12]:")])
    visit.reload()
    visit.play("1a2b")
    expect(times).to_have_text([re.compile("^[45]:"), re.compile("^[12]:")])
    expect(visit.page.locator('.clock[data-side="first"]')).to_have_attribute(
        "data-running", "true"
    )
    visit.page.evaluate("skipped += 306_000")
    expect(visit.speech).to_contain_text("Second player wins! The other side ran out of time.")
    visit.press("Analyse this game")
    expect(move(visit, "1a2b")).to_contain_text(re.compile(r"[23]:\d\d"))


CHECKS = [
    a_study_goes_out_whole,
    variations_are_written_promoted_and_deleted,
    share_follows_what_is_brought_back,
    a_file_with_two_games,
    an_sfen_names_its_game,
    handicap,
    clocks,
]
