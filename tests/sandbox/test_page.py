import queue
import shutil

import pytest
import requests
from playwright.sync_api import expect, sync_playwright

from sandbox.demo import DemoPage, Shop
from sandbox.gmail import FakeGmail, customer_mail
from sandbox.slack import FakeSlack
from tests.sandbox.test_slack import CHANNEL, DIALOG, actions, button, chart, plain, section

MARKUP = "<img src=x> <!channel> *vet*"


@pytest.fixture
def slack():
    with FakeSlack(Shop.team, rate_limits=False) as slack:
        yield slack


@pytest.fixture
def gmail():
    with FakeGmail(Shop.address) as gmail:
        yield gmail


@pytest.fixture
def demo(gmail, slack):
    with DemoPage(gmail, slack, Shop(), lambda report: report("Week 3 is voorbij")) as demo:
        yield demo


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, demo):
    errors = []
    with browser.new_page() as page:
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(demo.url)
        expect(page.get_by_role("tab", name="Inbox")).to_be_visible()
        yield page
    assert errors == []


@pytest.mark.parametrize("headers", [{"Host": "elders.example"}, {"Origin": "https://elders.example"}])
def test_other_sites_are_refused(demo, gmail, headers):
    assert requests.post(f"{demo.url}drop", json={"eml": ""}, headers=headers).status_code == 403
    assert gmail.messages() == []


def test_playing_shows_its_progress(page):
    page.get_by_role("button", name="Speel een paar weken af").click()
    expect(page.locator("#progress")).to_have_text("Week 3 is voorbij")


def test_markup_in_mail_and_cards_stays_text(page, web):
    blocks = [section(MARKUP, "plain_text"), section("<javascript:void(0)|klik> *echt vet*")]
    web.chat_postMessage(channel=CHANNEL, text="Kaart", blocks=blocks)
    raw = customer_mail("a@klant.example", MARKUP, MARKUP, to=Shop.address)
    page.locator("#eml").set_input_files({"name": "a.eml", "mimeType": "message/rfc822", "buffer": raw})
    expect(page.locator(".letter p")).to_have_text(MARKUP)
    expect(page.locator(".message")).to_contain_text(MARKUP)
    expect(page.locator(".block b")).to_have_text("echt vet")
    expect(page.locator("img, .mention, a[href]")).to_have_count(0)


def test_a_visitor_writes_a_mail_and_sends_an_edit_that_outlived_a_refresh(page, gmail):
    page.locator("#write").click()
    page.locator("#compose-send").click()
    expect(page.locator(".letter")).to_have_count(1)
    [mail] = gmail.messages()
    draft = gmail.start_draft(mail, "Morgen.")
    page.get_by_role("textbox", name="Concept").fill("Overmorgen.")
    replaced = gmail.edit_draft(draft, "Vandaag.")
    page.locator(f"[data-mail-id='{replaced.id}']").get_by_role("button", name="Verzenden").click()
    expect(page.locator(".letter.person")).to_contain_text("Overmorgen.")
    assert gmail.drafts() == []


def test_a_confirmed_click_opens_a_dialog_that_keeps_what_is_typed(page, web, app):
    submitted = queue.Queue()
    app.action("ok")(lambda ack, body: (ack(), web.views_open(trigger_id=body["trigger_id"], view=DIALOG)))
    app.view("why")(lambda ack, body: (ack(), submitted.put(body)))
    confirm = {"title": plain("Zeker?"), "text": plain("Echt?"), "confirm": plain("Doe maar")}
    web.chat_postMessage(channel=CHANNEL, text="Kaart", blocks=[actions(button(confirm=confirm))])
    page.locator("#user").select_option(Shop.member.id)
    page.get_by_role("button", name="Klopt").click()
    page.get_by_role("button", name="Doe maar").click()
    page.get_by_label("Reden").fill("Verkeerde datum")
    web.chat_postMessage(channel=CHANNEL, text="Intussen")
    expect(page.locator(".message")).to_have_count(2)
    page.locator("#modal-submit").click()
    expect(page.locator("#modal")).to_be_hidden()
    body = submitted.get(timeout=5)
    assert body["user"]["id"] == Shop.member.id
    assert body["view"]["state"]["values"]["reason"]["text"]["value"] == "Verkeerde datum"


def test_only_who_typed_a_command_sees_its_answer(page, app):
    app.command("/proeftijd")(lambda ack: ack(text="Cijfers", blocks=[chart("ma", "di")]))
    page.locator("#say-text").fill("/proeftijd stats")
    page.keyboard.press("Enter")
    expect(page.get_by_role("img", name="Afstand")).to_be_visible()
    page.locator("#user").select_option(Shop.member.id)
    expect(page.locator(".message")).to_have_count(0)


def test_a_long_channel_shows_its_end_and_more_on_request(page, web):
    for number in range(500):
        web.chat_postMessage(channel=CHANNEL, text=f"Bericht {number}")
    expect(page.get_by_text("Bericht 499")).to_be_in_viewport()
    expect(page.locator(".message")).to_have_count(40)
    page.locator("#older-messages").click()
    expect(page.get_by_text("Bericht 420")).to_be_attached()
