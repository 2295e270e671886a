"""Learn: every game's rules, a puzzle, and the languages."""

import itertools
import re

from playwright.sync_api import expect


def rules_of_every_game(visit):
    visit.open()
    visit.go_to("Learn")
    visit.press("Rules")
    book = visit.page.locator(".rule-book")
    sentences = {
        "twelvejanggi": "is not caught on the next move",
        "gorogoro": "You may not give checkmate by putting down your chick",
        "gorogoroplus": "Jumps 2 squares forward and 1 to either side",
        "shogi": "may declare a win",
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
        "yarishogi": "Slides straight forward or sideways",
        "dobutsu": "win by a try",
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
    attempt = visit.stored("tab.learn")["attempts"]["dobutsu"]
    visit.press("Rules")
    for variant in ["shogi", "dobutsu"]:
        visit.page.get_by_label("Game").select_option(variant)
    visit.press("Puzzles")
    visit.reload()
    for move in attempt["puzzle"]["solution"][::2]:
        visit.play(move)
    expect(visit.speech).to_contain_text("You get a star")
    visit.choose("moves-3")
    expect(visit.speech).to_contain_text("You can win in 3 moves")
    visit.press("Hint")
    expect(visit.page.locator(".glow")).to_be_visible()
    visit.press("Hint")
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
    visit.page.wait_for_function("() => hasThreatened")
    expect(visit.speech).to_contain_text("Try again")
    visit.play("2b2a")
    expect(visit.speech).to_contain_text("Solved!")


def lessons(visit):
    """Each is played by taking what glows to the star. A wrong move is taken back."""
    page = visit.page
    visit.open()
    visit.go_to("Learn")
    count = page.locator("[data-lesson]").count()
    visit.tap(page.locator("[data-lesson=giraffe]"))
    visit.play("3d2d")
    expect(visit.square("3d")).to_contain_class("glow")
    stars = page.locator(".speech .stars")
    expect(stars).to_have_text("0")
    visit.press("Lessons")
    visit.tap(page.locator("[data-lesson]").first)
    for number in range(count):
        for step in itertools.count(1):
            expect(page.locator(".glow.movable, .finale")).to_be_visible()
            if page.locator(".finale").count():
                break
            page.locator(".glow").dispatch_event("click")
            page.locator(".starred.target").dispatch_event("click")
            expect(stars).to_have_text(str(step))
        visit.press("Next" if number < count - 1 else "Lessons")
        expect(page.locator(".finale")).to_have_count(0)
    expect(page.locator(".lessons .stars")).to_have_count(count)


def languages(visit):
    """The browser's language, and then the switch. Neither leaves English on the screen."""
    page = visit.page
    visit.devtools.send(
        "Emulation.setUserAgentOverride", {"userAgent": "", "acceptLanguage": "fr,ko-KR,en"}
    )
    visit.open()
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    for language, learn, rules, lion, notice in [
        ("ko", "배우기", "규칙", "사자를", "AI 모델"),
        ("ja", "まなぶ", "ルール", "ライオンを", "AIモデル"),
    ]:
        visit.settings()
        visit.choose(language)
        expect(page.locator("dialog")).to_contain_text(notice)
        page.keyboard.press("Escape")
        visit.go_to(learn)
        visit.press(rules)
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


CHECKS = [rules_of_every_game, puzzle, wrong_answer, lessons, languages, looks]
