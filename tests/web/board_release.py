"""What the board of the release at 17ec11c stored and shared still opens."""

import json
from pathlib import Path

from playwright.sync_api import expect
from visit import Visit

STORAGE = Path(__file__).parents[1] / "data/release/17ec11c/board-storage.json"
LINK = "#v=1&game=minishogi&moves=2e3d_4a3b&first=A&second=B&end=resignation&winner=second&at=1"


def expect_resigned_game(visit: Visit) -> None:
    """Analyse shows it after its first move."""
    expect(visit.page.locator(".names")).to_have_text("☗ A ☖ B")
    expect(visit.moves).to_have_count(2)
    assert visit.played() == ["2e3d", "4a3b"]
    visit.expect_piece("3d", "first", "B")
    visit.expect_piece("4a", "second", "B")
    visit.press("Next")
    expect(visit.speech).to_contain_text("Second player wins")
    expect(visit.speech).to_contain_text("gave up")


def storage_of_a_release(visit: Visit) -> None:
    visit.open()
    for key, value in json.loads(STORAGE.read_text(encoding="utf-8")).items():
        visit.store(key.removeprefix("raion."), json.dumps(value))
    visit.reload()
    expect_resigned_game(visit)

    visit.go_to("Play")
    visit.expect_piece("1b", "second", "L")
    assert visit.played() == ["2c2b", "2a1b"]

    visit.go_to("Learn")
    visit.expect_piece("3b", "second", "G")
    visit.play("2b2a")
    expect(visit.speech).to_contain_text("You get a star")
    expect(visit.notice("badStore")).to_have_count(0)
    visit.reload()
    expect(visit.show_library()).to_have_count(2)


def variation_and_draft_of_a_release(visit: Visit) -> None:
    game = {"variant": "dobutsu", "start": None, "moves": ["2c2b", "1a2b"]}
    record = {
        "game": game,
        "names": {"first": "A", "second": ""},
        "verdict": None,
        "comments": {"1": "a note"},
    }
    setup = {
        "turn": "first",
        "pieces": [{"square": "2b", "side": "first", "face": "G"}],
        "hands": {"first": [], "second": []},
    }
    visit.open()
    for name, data in {
        "analyse": {"record": record, "variation": ["2c2b", "2a2b"], "ply": 2, "viewer": "first"},
        "editor": {"draft": {"variant": "dobutsu", "setup": setup}},
        "learn": {
            "variant": "dobutsu",
            "part": "puzzles",
            "solved": {"dobutsu": 7},
            "attempt": None,
        },
    }.items():
        visit.store(name, json.dumps({"version": 1, "data": data}))
    visit.reload()
    visit.go_to("Analyse")
    visit.expect_piece("2b", "first", "G")
    visit.press("Cancel")
    visit.expect_piece("2b", "second", "L")
    assert visit.played() == ["2c2b", "1a2b", "2a2b"]
    visit.press("Back")
    expect(visit.page.locator(".comment")).to_have_value("a note")
    visit.go_to("Learn")
    expect(visit.page.get_by_role("heading", name="Puzzles solved: 7")).to_be_visible()


def link_of_a_release(visit: Visit) -> None:
    visit.open(LINK)
    expect_resigned_game(visit)


CHECKS = [storage_of_a_release, variation_and_draft_of_a_release, link_of_a_release]
