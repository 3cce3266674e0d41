"""A built site in Chromium, under a sub-path of a host that knows few types of file."""

import base64
import shutil
import threading
import zlib
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import coloma
from tests.installed import missing, need
from tests.playable.test_playable_command import docs
from tests.table.test_table_in_a_browser import AIM, QUIET, READY

pytestmark = pytest.mark.slow
CHECKED = ".report[aria-busy=false]"
SCORES = "all => all.map(score => +score.firstChild.data)"
HOSTILE = "<img src=x onerror=alert(1)>"
HOUSE_RULES = f"""
variant: House </title>{HOSTILE}
setup: {{rounds: 4}}
examples:
  too_dear:
    name: Two coins buy no Patron
    position: {{me.purse.coins: 2, market: [patron]}}
    does: [buy: patron]
    refused: coins
"""


class PlainHost(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        unknown = path.endswith((".wasm", ".mjs", ".zip"))
        return "application/octet-stream" if unknown else super().guess_type(path)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    need("playwright", "mkdocs", "material")
    if not shutil.which("npm"):
        missing("npm")
    root = tmp_path_factory.mktemp("host")
    (root / "house.yaml").write_text(HOUSE_RULES)
    out = root / "games" / "my book"
    done = docs("tinkers", "--variant", root / "house.yaml", "--playable", "--out", out)
    assert done.returncode == 0, done.stderr
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainHost, directory=root)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/games/my%20book/"
        host.shutdown()


@pytest.fixture(scope="module")
def browser(site):
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        missing("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@contextmanager
def opened(browser, site, address, width=1366):
    """An error, a dialog or a request outside the site fails the test, the worker's too."""
    with browser.new_context(viewport={"width": width, "height": 768}) as context:
        context.set_default_timeout(120_000)
        asked, problems = [], []
        context.on("request", lambda request: asked.append(request.url))
        context.route(lambda url: not url.startswith(site), lambda route: route.abort())
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("console", lambda said: said.type == "error" and problems.append(said.text))
        context.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page = context.new_page()
        page.goto(site + address)
        yield page
        assert problems == [] and page.locator("img[src=x]").count() == 0
        assert any(url.endswith(".wasm") for url in asked)
        assert [url for url in asked if not url.startswith((site, "blob:", "data:"))] == []


def click_moves(page, most):
    for turn in range(most):
        if not (aim := page.evaluate(AIM, [READY, [0.5, turn * 0.37 % 1]])):
            break
        page.mouse.click(*aim[:2])
    page.wait_for_selector(READY)


def downloaded(page, name, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def hurry(page):
    page.get_by_role("button", name="Menu").click()
    page.get_by_label("Pace of bots").select_option("instant")
    page.get_by_role("button", name="Close").click()


def test_a_whole_game_is_played_by_clicking_and_survives_a_reload(browser, site, tmp_path):
    with opened(browser, site, "index.html") as page:
        page.locator("article").get_by_role("link", name="Play", exact=True).click()
        page.get_by_role("button", name="Start the game").click()
        hurry(page)
        click_moves(page, 3)
        story = page.locator(".lines p").all_text_contents()
        page.reload()
        page.wait_for_selector(READY)
        assert page.locator(".lines p").all_text_contents() == story != []
        assert page.evaluate("document.documentElement.scrollHeight") == 768
        click_moves(page, 200)
        page.get_by_role("button", name="Menu").click()
        state = coloma.resume(downloaded(page, "Download the game", tmp_path))
        assert state.over and state.evaluate("round") == 4
        assert page.locator(".lines p").all_text_contents() == state.story(0)
        assert page.locator(".score").evaluate_all(SCORES) == state.scores
        # This is what a second tab says on opening the same game.
        tell = "table => new BroadcastChannel('coloma /games/my%20book/').postMessage(table)"
        page.evaluate(tell, page.url.split("#table=")[1])
        page.get_by_text("That game is now open in another tab.").wait_for()
        assert "finished" in page.inner_text(".save")


def test_an_example_is_tried_and_a_refusal_leads_to_its_rule(browser, site):
    with opened(browser, site, "examples-game.html", width=390) as page:
        page.get_by_role("link", name="Try this position").first.click()
        page.locator(".card.lit", has_text="Lathe").click()
        page.get_by_role("heading", name="The example ends here.").wait_for()
        assert "Three coins and a cog buy a Lathe" in page.inner_text("#example")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.goto(site + "play-here.html#example=too_dear")
        page.locator("dialog", has_text="Not allowed.").get_by_text("Rule:").click()
        with page.expect_popup() as popup:
            page.get_by_role("link", name="Read it in the rulebook").click()
        assert popup.value.locator(":target").inner_text()
        page.goto(site + "play-here.html#example=gone")
        page.get_by_text("This rulebook has no such example.").wait_for()


def shared(text):
    code = base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")
    return f"make-a-variant.html#shared={code}"


def test_a_variant_is_made_played_downloaded_and_shared(browser, site, tmp_path):
    with opened(browser, site, "make-a-variant.html") as page:
        editor, changes = page.get_by_label("The variant's YAML"), f"{CHECKED} .changes li"
        page.wait_for_selector(CHECKED)
        page.get_by_label("Odd Job, Fame").fill("50")
        page.locator(changes, has_text="Odd Job, fame: 0 → 50").wait_for()
        editor.press("Control+End")
        page.keyboard.insert_text("setup: {ronds: 1}")
        assert page.inner_text(f"{CHECKED} .fault").startswith("Line 6 ")
        assert page.inner_text(".cm-lintRange-error") == "ronds"
        assert page.get_by_role("button", name="Play it").is_disabled()
        page.get_by_role("button", name="Line 6").click()
        for key in ("ArrowRight", "ArrowRight", "u"):
            page.keyboard.press(key)
        page.locator(changes, has_text="4 → 1").wait_for()

        path = downloaded(page, "Download", tmp_path)
        assert path.name == "my-variant.yaml"
        assert coloma.load("tinkers", [path]).new().scores == [300, 300]
        page.get_by_role("button", name="Share as a link").click()
        code = page.get_by_label("Link to this variant").input_value().split("#shared=")[1]
        assert zlib.decompress(base64.urlsafe_b64decode(code + "==")) == path.read_bytes()

        page.get_by_role("button", name="Play it").click()
        hurry(page)
        click_moves(page, 50)
        assert page.locator(".table.over").count() == 1
        assert min(page.locator(".score").evaluate_all(SCORES)) >= 6 * 50  # Six Odd Jobs each.

        page.click("#to-variant")
        page.goto(site + shared(f"variant: {HOSTILE}\ncards: {{lathe: {{name: {HOSTILE}}}}}"))
        page.locator(changes, has_text=HOSTILE).wait_for()
        for address, words in [
            (shared("#" * 100_001), "at most 100,000 bytes"),
            (shared("variant: V")[:-4], "damaged"),
        ]:
            page.goto(site + address)
            page.locator(".note", has_text=words).wait_for()
            assert "fame: 50" in editor.inner_text()  # One's own draft is still there.
