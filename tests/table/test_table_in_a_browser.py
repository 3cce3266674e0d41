"""Whole games, played with the mouse in Chromium."""

import random
import shutil
from contextlib import contextmanager

import pytest

import coloma
from tests.installed import missing, need
from tests.table.support import ANIMALS, BIDDING, MARKS, serving

pytestmark = pytest.mark.slow
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
READY = '.table[aria-busy=false]:is(.over, :not([data-ask=""]))'
# The middle of something that is lit or is a move, where nothing else covers it.
AIM = """async ([ready, chance]) => {
  while (!document.querySelector(ready)) await new Promise((wake) => setTimeout(wake, 5));
  if (document.querySelector(".over")) return null;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const menu = all(".bubble:not([hidden]) .move");
  const [lit, moves] = [all(".lit"), all(".prompt .move")];
  const among = menu.length ? menu : lit.length && (chance[0] < 0.8 || !moves.length) ? lit : moves;
  const target = among[Math.floor(chance[1] * among.length)];
  target.scrollIntoView({ block: "center" });
  const box = (target.querySelector("[data-outline]") ?? target).getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2, among === lit];
}"""


@pytest.fixture(scope="module")
def browser():
    need("playwright")
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        missing("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@contextmanager
def opened(browser, link, width=1366, height=768):
    """An error or a dialog fails the test. `frames` holds all that the page was sent."""
    with browser.new_context(viewport={"width": width, "height": height}) as context:
        context.set_default_timeout(90_000)
        page, problems = context.new_page(), []
        page.frames_received = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda said: said.type == "error" and problems.append(said.text))
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page.on(
            "websocket", lambda s: s.on("framereceived", lambda f: page.frames_received.append(f))
        )
        page.goto(link)
        yield page
        assert problems == []


def play_to_the_end(page, tmp_path):
    """Gives the saved game, and how many clicks were on things."""
    page.get_by_role("button", name="Menu").click()
    page.get_by_label("Pace of bots").select_option("instant")
    page.get_by_role("button", name="Close").click()
    chance, on_things = random.Random(1), 0
    for _ in range(1500):
        if not (aim := page.evaluate(AIM, [READY, [chance.random(), chance.random()]])):
            break
        page.mouse.click(*aim[:2])
        on_things += aim[2]
    (save,) = (tmp_path / "tables").glob("*.json")
    state = coloma.resume(save)
    assert state.over
    assert page.locator(".lines p").all_text_contents() == state.story(0)
    assert (
        page.locator(".score").evaluate_all("all => all.map(s => +s.firstChild.data)")
        == state.scores
    )
    return state, on_things


@pytest.mark.parametrize(
    ("game", "width", "fewest"),
    [
        ("coloma", 1366, 15),
        ("carson-city", 1366, 15),
        ("connect-four", 390, 3),
        ("tinkers", 1366, 5),
    ],
)
def test_a_whole_game_is_played_by_clicking(browser, tmp_path, game, width, fewest):
    with (
        serving(tmp_path, game, "--seats", "human,random", "--seed", 1) as server,
        opened(browser, server.link, width) as page,
    ):
        _, on_things = play_to_the_end(page, tmp_path)
        assert on_things >= fewest
        overflow = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        across, down = page.evaluate(overflow)
        assert across == width and (down == 768 or width < 1000)


def test_two_browsers_play_with_secrets_and_neither_is_sent_the_others(browser, tmp_path):
    (rules := tmp_path / "bidding.yaml").write_text(BIDDING)
    with serving(tmp_path, rules, "--seats", "human,human", "--seed", 918273645) as server:
        links = [server.stdout.readline().split()[1] for _ in range(2)]
        with opened(browser, links[0]) as ann, opened(browser, links[1], 390) as bo:
            for _ in range(3):
                for page in (bo, ann):
                    page.locator(f"{READY} .card.lit").first.click()
                    page.wait_for_selector(".table[aria-busy=false]")
            for page in (ann, bo):
                page.wait_for_selector(".over")
            sent = ["".join(page.frames_received).lower() for page in (ann, bo)]
    state = coloma.resume(next((tmp_path / "tables").glob("*.json")))
    for seat, text in enumerate(sent):
        hand = state.view(seat)["players"][seat]["hand"]
        assert {card for card in ANIMALS if card in text} == set(hand)
        assert "918273645" not in text


def test_from_the_first_page_to_a_replay_with_hostile_names(browser, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    (rules := tmp_path / "marks.yaml").write_text(MARKS.replace("[Ann,", f"['{name}',"))
    with serving(tmp_path, rules) as server, opened(browser, server.link) as page:
        page.get_by_label("Who plays Bo").select_option("human")
        page.get_by_role("button", name="Start the game").click()
        lines, cell = page.locator(".lines p:visible"), "[data-thing='squares:{}']".format

        page.locator(cell("a1")).dblclick(delay=150)
        page.locator(cell("a1") + ".changed:not(.lit)").click()
        page.locator(".bubble", has_text="That square is taken.").get_by_text("Rule: Mark").click()
        assert "where: not square.mark" in page.inner_text("dialog pre")
        page.keyboard.press("Escape")

        page.get_by_role("button", name="Mark B1").press("Enter")
        page.wait_for_selector(cell("b1") + ":not(.lit)")
        page.reload()
        page.wait_for_selector(READY)
        assert lines.all_text_contents() == [f"{name}: Mark A1", "Bo: Mark B1"]

        page.get_by_label("Replay").fill("1")
        page.get_by_text("Replay: step 1 of 2").first.wait_for()
        assert lines.count() == 1
        page.get_by_role("button", name="Back to the game").click()
        page.get_by_role("button", name="Undo").click()
        page.wait_for_selector(cell("b1") + ".lit")
        assert page.locator("img").count() == 0


def test_a_piece_is_moved_by_two_clicks_and_the_page_outlives_its_server(browser, tmp_path):
    arguments = "chess", "--seats", "human,human"
    with browser.new_context() as context:
        page, cell = context.new_page(), "[data-thing='squares:{}']".format
        page.set_default_timeout(90_000)
        with serving(tmp_path, *arguments) as server:
            page.goto(server.link)
            page.click(cell("g1") + ".lit")
            lit = page.locator(".lit").evaluate_all("all => all.map(it => it.dataset.thing)")
            assert sorted(lit) == ["squares:f3", "squares:h3"]
        page.get_by_text("The table cannot be reached").wait_for()
        page.click(cell("f3"))
        with serving(tmp_path, *arguments, port=server.port):
            page.wait_for_selector(".lines p")
            assert page.locator(".lines p").all_text_contents() == ["White: Knight G1 to F3"]
