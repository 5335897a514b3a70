"""The page in Chromium, against a real server with the real proposer."""

import json
import re

import pytest
from clinic import Believer, Knower
from graphs import med_catalog
from outside import launch_chromium, npm_file
from playwright.sync_api import expect, sync_playwright

from kgarev.answering.passages.from_passages import with_quotes
from kgarev.claims import Quote
from kgarev.factory.models import Models

expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def visit(browser, client):
    """Opens the page. An error, a breach of its policy or a request to another origin fails the test."""
    pages, faults = [], []

    def visit(link="", server=client, **context):
        pages.append(page := browser.new_page(**context))
        origin = str(server.base_url)
        page.set_default_timeout(90_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on(
            "request",
            lambda request: origin in request.url or request.url[:5] == "data:" or faults.append(request.url),
        )
        page.goto(f"{origin.rstrip('/')}/{link}")
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []


def ask(page, question):
    page.get_by_label("Your question").fill(question)
    page.keyboard.press("Enter")
    return page.locator("#ask-result #answer")


def spy_on_the_drawing(page):
    """Gives the page's scripts the `network`, and the data that was `drawn`."""
    spy = """
    vis = {...vis, Network: class extends vis.Network {
      constructor(...given) { window.network = super(...given); window.drawn = given[1]; }
    }};"""
    page.route(
        "**/vis-network.js",
        lambda route: route.fulfill(content_type="text/javascript", body=route.fetch().text() + spy),
    )


def press(page, name, **more):
    page.get_by_role("button", name=name, **more).first.click()


def test_an_example_its_evidence_and_its_steps(visit):
    page = visit()
    page.locator("#examples button").first.click()
    expect(page.locator("#answer")).to_contain_text("Answered")
    expect(page.locator("[data-drawn] canvas")).to_be_visible()
    press(page, "Evidence c1")
    expect(page.get_by_label("Details")).to_contain_text("recorded")
    page.get_by_text(re.compile(r"^Steps")).click()
    expect(page.locator(".steps")).to_contain_text(re.compile("Generate.*Ground.* is .*Review.*: confirmed"))


def test_a_follow_up_and_the_link_that_reproduces_it(visit):
    page = visit()
    expect(ask(page, "What does valproate treat?")).to_contain_text("epilepsy")
    expect(ask(page, "and what does it bind?")).to_contain_text(
        re.compile("What does valproate bind.*Rewritten.*SCN1A")
    )
    expect(page.locator("#history")).to_contain_text("What does valproate treat?")
    expect(visit(f"#{page.url.partition('#')[2]}").locator("#answer")).to_contain_text("SCN1A")


def test_a_name_is_corrected_with_a_click(visit):
    page = visit()
    expect(ask(page, "Does BRAF regulate PD1?")).to_contain_text("Abstained")
    press(page, "Change what “PD1” means")
    page.locator(".correction").get_by_role("button", name="SNCA").click()
    expect(page.locator("#answer")).to_contain_text("Yes. BRAF regulates SNCA")
    assert "pin=PD1" in page.url


def test_a_click_in_the_drawing_and_a_nodes_source_database(visit):
    spy_on_the_drawing(page := visit("#ask?graph=odd"))
    ask(page, "What does aspirin treat?")
    expect(canvas := page.locator("[data-drawn] canvas")).to_be_visible()
    canvas.click(position=page.evaluate("network.canvasToDOM(network.getPosition('e1'))"))
    expect(page.get_by_label("Details").get_by_role("link")).to_have_attribute(
        "href", re.compile("drugbank:DB00945")
    )


def test_the_verdicts_differ_by_more_than_colour(visit, serve, monkeypatch):
    monkeypatch.setattr("kgarev.factory.reviewer.ReviewerLoader.reviewer", Believer(("insulin", "VKORC1")))
    page = visit(server=serve())
    spy_on_the_drawing(page)
    ask(page, "Do warfarin, insulin and metformin all bind VKORC1?")
    expect(page.locator("[data-drawn]")).to_be_visible()
    styles = page.evaluate(
        "drawn.edges.map((edge) => [String(edge.dashes), edge.arrows.to.type, edge.label])"
    )
    assert [len(set(feature)) for feature in zip(*styles, strict=True)] == [3, 3, 3]


def test_the_downloads(visit):
    page, saved = visit("#ask?q=Does warfarin bind VKORC1?"), {}
    expect(page.locator("[data-drawn]")).to_be_visible()
    for kind in ("JSON", "Markdown", "Image"):
        with page.expect_download() as download:
            press(page, kind)
        saved[kind] = download.value.path().read_bytes()
    assert json.loads(saved["JSON"])["value"] is True
    assert saved["Markdown"].startswith(b"# Does warfarin") and saved["Image"].startswith(b"\x89PNG")


def test_a_text_is_marked_in_place(visit):
    page = visit("#verify")
    page.locator("#text").fill("\U0001f48a\U0001f48a.\n\nWarfarin binds VKORC1 and BRAF.")
    press(page, "Check it")
    expect(page.locator("mark.supported")).to_have_text("VKORC1")
    press(page, "not recorded: BRAF")
    expect(page.locator("#verify-result")).to_contain_text("What the graph does record")


def test_paths_by_keyboard_with_completion(visit):
    page = visit("#paths")
    page.get_by_role("combobox", name="From").press_sequentially("metf")
    expect(page.get_by_role("option", name="metformin")).to_be_visible()
    for key in ("ArrowDown", "Enter", "Tab", "Tab", *"insulin", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#paths-result table")).to_contain_text("PRKAB1")


def test_markup_stays_text(visit, markup, monkeypatch):
    quote = Quote(markup, "javascript:window.broken=1", markup, "web")
    monkeypatch.setattr("kgarev.api.plain_wording", lambda answer: with_quotes(answer, [quote]))
    page = visit("#ask?graph=odd")
    expect(ask(page, "What does aspirin treat?")).to_contain_text(markup)
    expect(page.locator("blockquote")).to_contain_text(markup)
    press(page, markup, exact=True)
    expect(ask(page, f"{markup}<script>window.broken=1</script>").locator("h3")).to_contain_text("<script>")
    assert (
        page.evaluate("window.broken"),
        page.locator("main img, main script, [href^=javascript]").count(),
    ) == (None, 0)


@pytest.fixture
def knowing(monkeypatch):
    """A scripted model takes the place of the large one, which counts as downloaded."""
    lines = {
        "Facts about valproate": ["gene: BRAF (it binds); disease: epilepsy (it treats)"],
        "failed": ["gene: SCN1A (it binds)"],
    }
    monkeypatch.setattr("kgarev.server.deep.is_downloaded", lambda name: True)
    monkeypatch.setattr(
        Models, "knower", property(lambda self: Knower(lines) if self._settings.deep else None)
    )


def test_deep_shows_candidates_and_rounds_and_passes_axe(visit, serve, knowing, markup, tmp_path):
    page = visit(server=serve(), viewport={"width": 360, "height": 800})
    page.evaluate(npm_file("axe-core/axe.min.js").read_text("utf-8") + ";0")
    page.get_by_role("checkbox", name="Deep").check()
    ask(page, f"A man has epilepsy, and is sleepy. Which is best?\nA. valproate\nB. warfarin\nC. {markup}")
    weighed, rounds = (page.locator(".card", has_text=title) for title in ("were weighed", "Round 0"))
    expect(weighed.locator("li").first).to_contain_text(re.compile(r"A\. valproate\d+%For: c1"))
    expect(weighed.locator("li", has_text=markup)).to_contain_text("not in the graph")
    expect(rounds).to_contain_text(
        re.compile(
            "proposed by the model.*BRAF.*rejected: not recorded.*Became valproate — binds → SCN1A"
            ".*Round 1: repairs from the model.*confirmed"
        )
    )
    expect(page.locator("#ask-result")).to_contain_text("the best candidate's score")
    rounds.get_by_role("button").first.click()
    expect(page.get_by_label("Details")).to_contain_text("valproate binds BRAF")
    page.screenshot(path=tmp_path / "deep.png", full_page=True)
    assert [one["id"] for one in page.evaluate("axe.run()")["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert "deep=1" in page.url and page.evaluate("window.broken") is None


def test_deep_is_disabled_where_it_would_need_a_download(visit, monkeypatch):
    monkeypatch.setattr("kgarev.server.deep.is_downloaded", lambda name: False)
    page = visit("#ask?q=Does warfarin bind VKORC1?&deep=1")
    expect(page.locator("#answer")).to_contain_text("Yes.")
    expect(page.get_by_role("checkbox", name="Deep")).to_be_disabled()
    expect(page.locator("#deep-note")).to_contain_text("--deep")


def test_waiting_stopping_and_failing(visit, slow):
    page = visit()
    ask(page, "slow")
    expect(page.locator(".steps li")).to_have_text("Reading")
    assert slow.started.wait(60)
    press(page, "Stop")
    assert slow.stopped.wait(60)
    page.route("**/api/answer/events", lambda route: route.abort(), times=1)
    answer = ask(page, "Does warfarin bind VKORC1?")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    press(page, "Try again")
    expect(answer).to_contain_text("Yes.")
    expect(visit("#ask?graph=none").get_by_role("alert")).to_contain_text("No graph named")


def test_the_page_asks_for_the_token(visit, serve):
    page = visit(server=serve(token="0123456789abcdef"))
    page.get_by_label("needs its token").fill("0123456789abcdef")
    page.keyboard.press("Enter")
    expect(page.locator("#examples button").first).to_be_visible()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 360)])
def test_every_view_fits_the_screen_and_passes_axe(visit, serve, scheme, width, tmp_path):
    server = serve(home=med_catalog().home, graph="med")
    page = visit(server=server, color_scheme=scheme, viewport={"width": width, "height": 800})
    page.evaluate(npm_file("axe-core/axe.min.js").read_text("utf-8") + ";0")

    def audit(name, ready):
        expect(page.locator(ready).first).to_be_visible()
        page.screenshot(path=tmp_path / f"{name}.png", full_page=True)
        found = page.evaluate("axe.run()")["violations"]
        assert [(one["id"], one["nodes"][0]["html"]) for one in found] == [], name
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    audit("empty", "#examples button")
    ask(page, "Which genes are associated with Marfan syndrome?")
    press(page, "Change what")
    press(page, "FBN1", exact=True)
    audit("answer", "[data-drawn]")
    page.get_by_role("link", name="Fact-check").click()
    page.locator("#text").fill(
        "Marfan syndrome causes scoliosis and polydactyly, but not arachnodactyly. Bye."
    )
    press(page, "Check it")
    press(page, "not recorded")
    audit("verify", "mark")
    page.get_by_role("link", name="Paths").click()
    press(page, "Use an example")
    audit("paths", "#paths-result [data-drawn]")
    page.get_by_role("combobox", name="From").fill("marf")
    audit("completion", "[role=option]")
    page.get_by_role("link", name="Graph").click()
    audit("graph", "#graph-result img")
