"""Learn: every game's rules, a puzzle, and the languages."""

import re

from playwright.sync_api import expect


def rules_of_every_game(visit):
    visit.open()
    visit.go_to("Learn")
    book = visit.page.locator(".rule-book")
    sentences = {
        "twelvejanggi": "is not caught on the next move",
        "gorogoro": "You may not give checkmate by putting down your chick",
        "gorogoroplus": "Jumps diagonally forward",
        "shogi": "you may declare a win",
        "minishogi": "the second player wins",
        "kyotoshogi": "Each time one of these pieces moves",
        "judkins": "it may turn over",
        "micro": "Each time one of these pieces catches",
        "torishogi": "whoever brought it about loses",
        "euroshogi": "it turns over",
        "checkshogi": "Give check once",
        "kkomajanggi": "You also win when the other side has only 2 pieces left",
        "annanshogi": "A piece with a friend right behind it moves as that friend",
        "cannonshogi": "Only to catch: Hops diagonally over exactly one piece",
        "yarishogi": "Slides forward or sideways",
        "dobutsu": "nobody can catch it there",
    }
    expect(visit.page.locator("option")).to_have_count(len(sentences))
    for variant, sentence in sentences.items():
        visit.page.get_by_label("Game").select_option(variant)
        expect(book).to_contain_text(sentence)
    expect(book.locator(".diagram")).to_have_count(5)


def puzzle(visit):
    visit.open()
    visit.go_to("Learn")
    visit.press("Puzzles")
    expect(visit.speech).to_contain_text("Find the")
    attempt = visit.stored("learn")["attempt"]
    visit.reload()
    for move in attempt["puzzle"]["solution"][::2]:
        visit.play(move)
    expect(visit.speech).to_contain_text("You get a star")
    visit.press("Next puzzle", "Hint")
    expect(visit.page.locator('[data-arrow="advice"]')).to_be_visible()
    visit.reload()
    expect(visit.page.get_by_role("heading", name="Puzzles solved: 1")).to_be_visible()


def wrong_answer(visit):
    game = '{"variant":"dobutsu","start":null,"moves":["2c2b","3a3b"]}'
    attempt = f'{{"puzzle":{{"game":{game},"solution":["2b2a+"]}},"setAt":2,"hadHint":false}}'
    data = f'{{"variant":"dobutsu","part":"puzzles","solved":{{}},"attempt":{attempt}}}'
    visit.open()
    visit.store("learn", f'{{"version":1,"data":{data}}}')
    visit.reload()
    visit.go_to("Learn")
    visit.play("1d1c")
    expect(visit.speech).to_contain_text("Try again")
    visit.play("2b2a")
    expect(visit.speech).to_contain_text("Solved!")


def languages(visit):
    """The browser's language, and then the switch. Neither leaves English on the screen."""
    page = visit.page
    devtools = page.context.new_cdp_session(page)
    devtools.send(
        "Emulation.setUserAgentOverride", {"userAgent": "", "acceptLanguage": "fr,ko-KR,en"}
    )
    visit.open()
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    for language, learn, lion, notice in [
        ("ko", "배우기", "사자를", "AI 모델"),
        ("ja", "まなぶ", "ライオンを", "AIモデル"),
    ]:
        visit.settings()
        visit.choose(language)
        expect(page.locator("dialog")).to_contain_text(notice)
        page.keyboard.press("Escape")
        visit.go_to(learn)
        expect(page.locator(".rule-book")).to_contain_text(lion)
        assert not re.search("[A-Za-z]{3}", page.locator("main").inner_text())
    visit.reload()
    expect(page.locator("html")).to_have_attribute("lang", "ja")


def looks(visit):
    visit.open()
    visit.start("shogi")
    for look, writing in [("kanji", "歩"), ("letters", "P"), ("animals", "")]:
        visit.settings()
        visit.choose(look)
        visit.press("Close")
        expect(visit.square("7g")).to_have_text(writing)


CHECKS = [rules_of_every_game, puzzle, wrong_answer, languages, looks]
