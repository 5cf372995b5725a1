import re
import shlex
import time
from pathlib import Path

from sandbox.demo.weeks import links_to
from tests.proeftijd.setup.office import ADDRESS, ADMIN, CHANNEL

PAGE = (Path(__file__).parents[3] / "docs" / "setup.md").read_text()


def eventually(find):
    deadline = time.monotonic() + 120
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def test_the_steps_of_the_page_lead_from_an_empty_folder_to_a_first_card(empty_office):
    office, gmail, slack = empty_office, empty_office.gmail, empty_office.slack
    init, connect, doctor, run = (
        shlex.split(line) for line in re.findall(r"```sh\nproeftijd (.*)\n```", PAGE)
    )

    terminal = office.type(*init)
    terminal.answer("Company name", "Café De Winkel")
    terminal.answer("Country")
    terminal.answer("language")
    terminal.answer("Address customers")
    terminal.answer("shared Gmail inbox", ADDRESS)
    terminal.answer("Slack channel", f"https://winkel.slack.com/archives/{CHANNEL}")
    terminal.answer("Your name", "Sanne")
    terminal.answer("member ID", ADMIN)
    terminal.answer("Put these on the list?")
    assert terminal.finish() == 0
    office.use_stand_ins()

    terminal = office.type(*connect)
    terminal.answer("Bot token", slack.bot_token)
    terminal.answer("App-level token", slack.app_token)
    terminal.answer("client file")
    terminal.consent()
    terminal.answer("Collect them")
    terminal.answer("Give that permission now?")
    terminal.answer("Use a language model?")
    assert terminal.finish() == 0

    (office.folder / "orders.csv").write_text("order;email;status\n104233;eva@klant.example;in behandeling\n")
    assert office.type(*doctor).finish() == 0
    assert slack.messages(CHANNEL) == []

    terminal = office.type(*run)
    eventually(lambda: any(call.method == "history.list" for call in list(gmail.calls)))
    mail = gmail.customer_writes("Eva <eva@klant.example>", "Bestelling", "Waar blijft mijn bestelling?")
    [card] = eventually(lambda: [message for message in slack.messages(CHANNEL) if links_to(message, mail)])
    terminal.process.sendintr()

    assert terminal.finish() == 0
    assert "104233" in str(card["blocks"])
    assert gmail.drafts() == gmail.sent() == []
