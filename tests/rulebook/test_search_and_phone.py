"""Finding things in a built site on a phone, in Chromium and in Firefox."""

import os
import shutil
import time

import pytest
from rulebook_support import SMALL_GAME, origin, shipped, written

from coloma.loading.origin import load_rules
from coloma.rulebook import site
from coloma.rulebook.book import write_book
from coloma.rulebook.folder import publish
from tests.installed import missing, need

pytestmark = pytest.mark.slow
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]


class Phone:
    """The little that these tests ask of a browser. `run` takes the body of a function."""

    def __init__(self, open, run, tap, type):
        self.open, self.run, self.tap, self.type = open, run, tap, type

    def until(self, expression):
        for _ in range(600):
            if found := self.run(f"return {expression}"):
                return found
            time.sleep(0.05)
        raise AssertionError(f"Never true: {expression}")

    def begin_search(self, folder):
        self.open((folder / "index.html").as_uri())
        self.tap(".md-header__button[for=__search]")

    def first_result(self, words):
        """Its title and its address."""
        self.run("""
          document.querySelector(".md-search-result__list").replaceChildren();
          document.querySelector(".md-search__input").value = "";
        """)
        self.type(".md-search__input", words)
        return self.until(f"""[...document.querySelectorAll(".md-search-result__link")].slice(0, 1)
          .filter(link => new URL(link.href).searchParams.get("h").length >= {len(words)} - 4)
          .map(link => [link.querySelector("h1, h2").textContent, link.href])[0]""")


def chromium():
    need("playwright")
    from playwright.sync_api import sync_playwright

    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        missing("Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        page = browser.new_page(viewport={"width": 390, "height": 800})

        def type(selector, words):
            page.fill(selector, words)
            page.press(selector, "End")

        yield Phone(page.goto, lambda body: page.evaluate(f"() => {{{body}}}"), page.click, type)


def firefox(folder):
    need("marionette_driver")
    from marionette_driver.marionette import Marionette

    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        missing("Firefox")
    # Its window cannot be as narrow as a phone, so every pixel is doubled.
    prefs = {"layout.css.devPixelsPerPx": "2", "ui.useOverlayScrollbars": 1}
    browser = Marionette(
        bin=os.path.realpath(path),
        headless=True,
        gecko_log=str(folder),
        port=0,
        prefs=prefs,
        workspace=str(folder),
        startup_timeout=120,
    )
    try:
        browser.start_session()
        browser.set_window_rect(width=390, height=800)

        def element(selector):
            return browser.find_element("css selector", selector)

        def type(selector, words):
            browser.execute_script("arguments[0].value = arguments[1]", [element(selector), words])
            element(selector).send_keys("\ue010")

        yield Phone(browser.navigate, browser.execute_script, lambda s: element(s).click(), type)
    finally:
        browser.cleanup()


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def phone(request, tmp_path_factory):
    need("mkdocs", "material")
    folder = tmp_path_factory.mktemp("browser")
    yield from chromium() if request.param == "chromium" else firefox(folder)


def built(book, folder):
    publish(site.build(site.book_project(book)), folder / "site")
    return folder / "site"


@pytest.fixture(scope="module")
def coloma(tmp_path_factory):
    need("mkdocs", "material")
    return built(shipped("coloma"), tmp_path_factory.mktemp("coloma"))


def test_a_row_is_found_first_by_its_name(phone, coloma):
    tables = load_rules("coloma").words.tables
    names = [
        *tables["spaces"].columns["name"].values[::6],
        *tables["bridges"].columns["name"].values,
    ]
    phone.begin_search(coloma)
    for name in names:
        assert phone.first_result(name)[0].casefold() == name.casefold()
    phone.open(phone.first_result("Gold Hill")[1])
    assert "Gold Hill" in phone.until('document.querySelector("tr:has(:target)")?.textContent')


def test_a_whole_word_comes_before_a_longer_one(phone, coloma):
    phone.begin_search(coloma)
    assert phone.first_result("bust")[0] in ("Bust", "The Bust")


def test_a_word_is_found_inside_japanese(phone, tmp_path):
    game = SMALL_GAME.replace("name: Small", "name: Small\nabout: これは金鉱を掘るゲームです。")
    phone.begin_search(built(write_book(origin(written(tmp_path, game))), tmp_path))
    assert "index.html" in phone.first_result("金鉱")[1]


def test_a_reference_page_is_two_taps_away(phone, coloma):
    phone.open((coloma / "index.html").as_uri())
    phone.tap(".md-header__button[for=__drawer]")
    phone.until('document.querySelector(".md-sidebar--primary").getBoundingClientRect().left >= 0')
    phone.tap(".md-nav--primary a[href='glossary.html']")
    phone.until('location.pathname.endsWith("glossary.html")')


def test_a_tap_shows_the_map_at_full_size(phone, coloma):
    [page, *_] = [
        p for p in coloma.glob("*.html") if "pictures/frontier.svg" in p.read_text("utf-8")
    ]
    phone.open(page.as_uri())
    picture = ".figure img[src$='/frontier.svg']"
    assert phone.run(f'return document.querySelector("{picture}").width') < 500
    phone.tap(picture)
    enlarged = 'document.querySelector("dialog[open] img")'
    assert phone.until(f"{enlarged}?.naturalWidth") <= phone.run(f"return {enlarged}.width")
    phone.tap("dialog button")
    phone.until(f"!{enlarged}")
