"""Built sites, opened from file:// in Chromium."""

import json
import re
import shutil
from pathlib import Path
from urllib.parse import urldefrag, urlparse
from urllib.request import url2pathname

import pytest
from rulebook_support import HOSTILE, SMALL_GAME, origin, shipped, written

from coloma.rulebook import site
from coloma.rulebook.book import write_book
from coloma.rulebook.folder import publish
from tests.installed import missing, need

QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
SITES = {
    "coloma": ("coloma", "southern-mines"),
    "carson-city": ("carson-city",),
    "kuhn-poker": ("kuhn-poker",),
}


@pytest.fixture(scope="module")
def browser():
    need("playwright", "mkdocs", "material")
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        missing("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("sites")

    def folder(name, book=None):
        if not (root / name).exists():
            publish(site.build(site.book_project(book or shipped(*SITES[name]))), root / name)
        return root / name

    return folder


@pytest.fixture
def page(browser):
    """Any error, dialog or request to a host fails the test. No such request is let through."""
    context = browser.new_context(viewport={"width": 390, "height": 800})
    context.set_default_timeout(120_000)
    page, problems = context.new_page(), []
    context.route(re.compile("^(?!file:)"), lambda r: (problems.append(r.request.url), r.abort()))
    page.on("console", lambda m: m.type in ("error", "warning") and problems.append(m.text))
    page.on("pageerror", problems.append)
    page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
    yield page
    context.close()
    assert problems == []


SURVEY = """() => {
  document.querySelectorAll("details").forEach(fold => fold.open = true);
  const all = selector => [...document.querySelectorAll(selector)];
  const wide = all("article :is(p, li, table, img, details, h1, h2, pre)").filter(part =>
    !part.closest(".spoken") && part.getBoundingClientRect().right > innerWidth + 0.5);
  return {
    width: document.documentElement.scrollWidth,
    wide: wide.map(part => part.outerHTML.slice(0, 120)),
    broken: all("img").filter(image => !image.naturalWidth).map(image => image.src),
    links: all("a[href]").map(link => link.href),
    ids: all("[id]").map(part => part.id),
  };
}"""


@pytest.mark.slow
@pytest.mark.parametrize("name", SITES)
def test_every_page_fits_a_phone_and_its_links_resolve(page, built, name):
    ids, links = {}, set()
    for path in sorted(built(name).glob("*.html")):
        page.goto(path.as_uri())
        found = page.evaluate(SURVEY)
        assert (found["width"], found["wide"], found["broken"]) == (390, [], []), path.name
        ids[path.as_uri()] = found["ids"]
        links.update(map(urldefrag, found["links"]))
    assert len(ids) > 5
    for address, anchor in links:
        assert address.startswith("file:"), address
        assert Path(url2pathname(urlparse(address).path)).is_file(), address
        assert not anchor or anchor in ids[address], (address, anchor)


def search(page, folder, words):
    page.set_viewport_size({"width": 1300, "height": 800})
    page.goto((folder / "index.html").as_uri())
    page.locator(".md-search__input").click()
    page.keyboard.type(words)


@pytest.mark.parametrize(
    ("name", "words", "card"),
    [("coloma", "livery", "building-livery_stable"), ("carson-city", "prison", "building-prison")],
)
def test_search_finds_a_card(page, built, name, words, card):
    search(page, built(name), words)
    page.locator(f".md-search-result__item:first-child a[href$='#{card}']").click()
    page.wait_for_url(f"**/buildings.html*#{card}")
    image = page.locator(f"img[src$='{card}.svg']").bounding_box()
    assert 0 <= image["y"] < 800


def test_light_and_dark(page, built):
    brightness = {}
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        page.goto((built("kuhn-poker") / "index.html").as_uri())
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        brightness[scheme] = int(re.search(r"\d+", colour)[0])
        page.evaluate("localStorage.clear()")
    assert brightness["dark"] < 80 < 200 < brightness["light"]


def test_a_rule_unfolds_to_its_yaml(page, built):
    page.goto((built("coloma") / "actions.html").as_uri())
    fold = page.locator("details.rule", has=page.locator("summary", has_text="Limits"))
    assert fold.inner_text().split() == ["Limits", "Rulebook"]
    fold.locator("summary").click()
    assert "bridges: 4" in fold.locator("pre").inner_text()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_on_paper(page, built, paper):
    def sheets(name, file):
        page.goto((built(name) / file).as_uri())
        return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))

    assert sheets("coloma", "aid.html") == sheets("carson-city", "aid.html") == 1
    assert sheets("carson-city", "print-and-play.html") == 2  # 7 personalities, and 8 buildings
    page.emulate_media(media="print")
    card = page.locator(".sheet img").first.bounding_box()
    assert [round(card[side] * 25.4 / 96, 1) for side in ("width", "height")] == [63, 88]


def test_a_dark_page_is_printed_in_the_light_colours(page, built):
    def colours(media, scheme):
        page.emulate_media(media=media)
        page.evaluate("scheme => document.body.dataset.mdColorScheme = scheme", scheme)
        read = "name => getComputedStyle(document.body).getPropertyValue(name)"
        return [page.evaluate(read, name) for name in ("--heading", "--md-typeset-a-color")]

    page.goto((built("coloma") / "aid.html").as_uri())
    assert colours("screen", "slate") == ["#f0d9a8", "#f0b26b"]
    assert colours("print", "slate") == colours("screen", "default") == ["#5a3316", "#97391f"]


COLLISIONS = """() => [...document.querySelectorAll("svg")].flatMap(svg => {
  const frame = svg.getBoundingClientRect();
  const texts = [...svg.querySelectorAll("text")]
    .map(t => [t.textContent, t.getBoundingClientRect()]);
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1
    && a.top < b.bottom - 2 && b.top < a.bottom - 2;
  return texts.flatMap(([text, box], i) => [
    ...(box.left < frame.left || box.right > frame.right || box.top < frame.top
      || box.bottom > frame.bottom ? [text] : []),
    ...texts.slice(0, i).filter(([, other]) => meet(box, other)).map(([t]) => `${t} / ${text}`),
  ]);
})"""


@pytest.mark.slow
def test_no_text_in_a_picture_overlaps_another_or_the_edge(page):
    books = [shipped(*edition) for edition in (*SITES.values(), ("coloma",))]
    svgs = [text for book in books for name, text in book.files.items() if name.endswith(".svg")]
    page.set_content("".join(svgs))
    assert page.locator("svg").count() > 50
    assert page.evaluate(COLLISIONS) == []


@pytest.mark.slow
@pytest.mark.parametrize("authored", [False, True])
def test_names_stay_text(page, built, tmp_path, authored):
    name = json.dumps(HOSTILE)
    chapters = f"""
rulebook:
  chapters:
    one:
      title: "{{ace}}"
      sections:
        a:
          title: "{{ace}}"
          text: "<script>alert(3)</script> ![x](x.png) [y](javascript:alert(4)) {{ace}}"
          table: {{for_each: c, in: cards, columns: {{{name}: "{{c}}"}}}}
          pictures: [deck, wheel]
  glossary: {{x: {{term: {name}, means: "{{ace}}"}}}}
  pictures:
    deck: {{cards: {{for_each: c, in: cards, title: "{{c}}"}}}}
    wheel: {{caption: "{{ace}}", wheel: {{for_each: c, in: cards, title: "{{c}}"}}}}
"""
    game = SMALL_GAME.replace("name: Small", f"name: {name}\nabout: {name}")
    game = game.replace("name: Ace", f"name: {name}, source: ruling, reason: {name}")
    game += f"invariants: {{a: {{says: {name}, holds: true}}}}\n"
    game += (
        f"examples: {{a: {{name: {name}, about: {name}, does: [], expect: {{me.points: 0}}}}}}\n"
    )
    variant = written(tmp_path, f"variant: {name}\nabout: {name}\nprize: {{points: 8}}", "v.yaml")
    book = write_book(origin(written(tmp_path, game + chapters * authored), variant))
    folder = built(f"names-{authored}", book)
    planted = (
        "img[src='x'], img[src$='x.png'], a[href$='/c'], a[href^='javascript'], article script"
    )
    for path in folder.glob("*.html"):
        page.goto(path.as_uri())
        assert page.locator(planted).count() == 0, path.name
        assert HOSTILE in page.title(), path.name
        if path.stem in ("index", "differences", "rulings", "always-true", "examples-game"):
            assert HOSTILE in page.locator("article").text_content(), path.name
    search(page, folder, "onerror")
    page.locator(".md-search-result__link").first.wait_for()
    assert page.locator(planted).count() == 0
