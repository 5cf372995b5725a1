import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.proeftijd.replay.past import WHERE, asks, write_orders

HOSTILE = '</title></summary><script>document.title="x"</script><img src=x onerror=alert(1)> {{ 7*7 }}'


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def report(tmp_path):
    return tmp_path / "report.html"


@pytest.fixture
def show(browser, replay, report):
    requests = []

    def open_report(mails):
        replay(mails, "--report", report)
        page = stack.enter_context(browser.new_page(viewport={"width": 390, "height": 800}))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(report.as_uri())
        return page

    with ExitStack() as stack:
        yield open_report
    assert requests == [report.as_uri()]


def test_hostile_mail_is_shown_as_text(show, folder):
    write_orders(folder, [1])
    mail = asks(1, WHERE, "Bestelling <b>vet</b>")
    page = show([mail, mail.then(HOSTILE), asks(2, f"Mijn advocaat belt. {HOSTILE} {'W' * 900}", HOSTILE)])
    for details in page.locator("details:not([open]) summary").all()[::-1]:
        details.click()
    expect(page.get_by_text("Bestelling <b>vet</b>")).to_be_visible()
    expect(page.locator("bdi", has_text=HOSTILE)).to_be_visible()
    expect(page.locator(".theirs")).to_have_text(HOSTILE)
    expect(page.locator("script, img, a")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_draft_stands_beside_the_real_reply_with_a_plot(show, folder):
    write_orders(folder, [1])
    mail = asks(1)
    page = show([mail, mail.then("Uw code is 3SANDERS12345678.")])
    expect(page.locator(".ours")).to_contain_text("3SABCD000000001")
    expect(page.locator(".theirs mark").last).to_contain_text("3SANDERS12345678")
    expect(page.locator(".plot rect.bad")).to_have_count(1)


def test_without_facts_it_says_what_to_connect_in_the_companys_language(show, folder):
    (folder / "proeftijd.toml").write_text('[company]\nlanguage = "en"\n')
    page = show([asks(day, day=day) for day in range(10)])
    expect(page.locator(".advice")).to_contain_text("No facts for 10 of 10.")
    expect(page.locator(".advice")).to_contain_text("orders.csv: the file is not there")
    expect(page.locator("dd").last).to_contain_text("months")


def test_only_its_owner_can_read_it(replay, report):
    report.touch(mode=0o644)
    replay([asks()], "--report", report)
    assert report.stat().st_mode & 0o777 == 0o600


def test_its_size_does_not_grow_with_the_mail(replay, report):
    def size(mails):
        replay(
            [asks(n, "Mijn advocaat belt. " * 400, "Brief " * 100) for n in range(mails)], "--report", report
        )
        return report.stat().st_size

    assert size(60) - size(6) < 50
