"""A visitor's first minutes, with the real processes behind the page."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture
def page():
    command = [sys.executable, "-m", "proeftijd", "demo"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={}) as demo,
        sync_playwright() as playwright,
    ):
        try:
            url = next(found[0] for line in demo.stdout if (found := re.search(r"http://\S+", line)))
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(url)
            yield page
        finally:
            demo.terminate()
    assert demo.returncode == 0


def test_a_visitor_writes_a_mail_plays_the_weeks_and_takes_the_intent_back_down(page):
    expect(page.get_by_text("simulatie").first).to_be_visible()
    page.click("#write")
    page.locator("[data-example]").first.click()
    page.click("#compose-send")
    card = page.locator(".message", has_text="Shadow").last
    card.get_by_role("button", name="Klopt", exact=True).click()
    expect(card).to_contain_text("👍 @")

    page.click("#play")
    expect(page.locator("#progress")).to_contain_text("verstuurt nu zelf", timeout=200_000)
    page.locator(".message", has_text="Automatisch beantwoord").last.get_by_role(
        "button", name="Dit klopte niet"
    ).click()
    page.click("#modal-submit")
    expect(page.locator(".message", has_text="Bestelstatus is terug in Suggest")).to_be_visible()

    page.fill("#say-text", "/proeftijd stats")
    page.press("#say-text", "Enter")
    expect(page.locator(".message").last).to_contain_text("Factuurvraag")
