import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from codeferry.report.html import html_page
from tests.report.findings import findings

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, tmp_path):
    def visit(count=30, view="", **options):
        file = tmp_path / "report.html"
        file.write_text(html_page(findings(count), "out"), "utf-8")
        page = browser.new_context(offline=True, **options).new_page()
        page.on("pageerror", errors.append)
        page.goto(file.as_uri() + view)
        return page

    errors = []
    yield visit
    assert errors == []


def test_it_opens_on_what_to_mend_and_shows_code_as_text(visit):
    page = visit()
    page.locator("#panels a").first.click()
    expect(page.locator("#function h2").first).to_have_text("acme.Part0.step20(int)")
    expect(page.locator(".unreached")).to_contain_text("</script><img src=x")
    assert page.locator("img").count() == 0
    assert page.title() == "<acme> · codeferry"


def test_a_filtered_view_is_a_link(visit):
    page = visit()
    page.select_option("[name=status]", "failed")
    page.fill("[name=search]", "openStream")
    shared = visit(view=page.evaluate("location.hash"))
    expect(shared.locator("#rows a")).to_have_text(["Part0.step0(int)"])


def test_ten_thousand_functions_are_drawn_a_page_at_a_time(visit):
    page = visit(10_000)
    expect(page.locator("#matches")).to_have_text("10,000 functions")
    assert page.locator("*").count() < 3000
    page.fill("[name=search]", "step9998(")
    expect(page.locator("#rows tr")).to_have_count(1)


@pytest.mark.parametrize("view", ["", "#function=acme.Part0.step20(int)"])
def test_it_fits_a_narrow_dark_screen(visit, view):
    page = visit(view=view, viewport={"width": 360, "height": 700}, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(15, 19, 24)"
