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


def say(page, text):
    page.fill("#say-text", text)
    page.press("#say-text", "Enter")


def play(page):
    """Returns the automatic reply that it ends with."""
    page.click("#play")
    expect(page.locator("#play")).to_be_disabled()
    expect(page.locator("#play")).to_be_enabled(timeout=200_000)
    expect(page.locator("#progress")).to_contain_text("haalde Send")
    reply = page.locator(".message", has_text="Automatisch beantwoord.").last
    expect(reply.get_by_role("button", name="Dit klopte niet")).to_be_in_viewport()
    return reply


def test_a_visitor_writes_a_mail_plays_the_weeks_and_takes_the_intent_back_down(page):
    expect(page.get_by_text("simulatie").first).to_be_visible()
    expect(page.locator(".message").last).to_contain_text("Shadow")
    page.click("#write")
    page.locator("[data-example]").first.click()
    page.click("#compose-send")
    card = page.locator(".message", has_text="Bestelstatus · 👀 Shadow")
    card.get_by_role("button", name="Klopt", exact=True).click()
    expect(card).to_contain_text("👍 @")
    play(page)

    say(page, "/proeftijd pause")
    expect(page.get_by_text("heeft het automatisch versturen gepauzeerd")).to_be_visible()
    play(page).get_by_role("button", name="Dit klopte niet").click()
    page.click("#modal-submit")
    expect(page.locator(".message", has_text="Bestelstatus is terug in Suggest")).to_be_in_viewport()
    expect(page.locator("#progress")).to_contain_text("terug in Suggest")

    for chip, shown in (
        ("Ochtendbericht", "Goedemorgen"),
        ("Weekbericht", "in cijfers"),
        ("Cijfers", "Grens"),
    ):
        page.get_by_role("button", name=chip).click()
        expect(page.locator(".message.ephemeral").last).to_contain_text(shown)
