import json
from contextlib import closing

import pytest

from gmail import tokens
from proeftijd.processes.google import load_token
from proeftijd.secrets import Secret
from proeftijd.setup.consent import read_client
from sandbox.gmail import customer_mail
from sandbox.model import FakeModel
from storage.database import open_database
from tests.proeftijd.setup.office import ADDRESS


def test_slack_tokens_stay_hidden_and_a_wrong_one_is_asked_again(office):
    terminal = office.type("connect", "slack")
    for token in (office.slack.app_token, "xoxb-mistyped", "xoxb-…", office.slack.bot_token):
        terminal.answer("Bot token", token)
    terminal.answer("App-level token", f" {office.slack.app_token} ")

    assert terminal.finish() == 0
    assert "invalid_auth" in terminal.screen
    assert "-sandbox" not in terminal.screen
    assert office.secrets.get(Secret.SLACK_APP_TOKEN) == office.slack.app_token


def test_without_a_browser_the_gateway_gets_its_own_token_and_the_bots_stays_read_only(office):
    office.gmail.api.tokens.in_testing = True
    for part in ("gateway", "gmail"):
        terminal = office.type("connect", part, "--no-browser", "--client-file", "client_secret_1.json")
        terminal.consent(pasting=True)
        assert terminal.finish() == 0
        assert "only seven days" in terminal.screen

    assert load_token(office.secrets, Secret.GMAIL_READ_TOKEN).real_scopes() == {tokens.READ}
    assert load_token(office.secrets, Secret.GMAIL_WRITE_TOKEN).real_scopes() == {tokens.WRITE}
    assert not any("include_granted_scopes" in asked for asked in office.gmail.consent.requests)


def test_a_second_run_asks_only_for_the_scope_that_new_settings_need_until_it_is_given(office):
    office.connect()
    office.configure(facts={"meetings": {"calendars": ["primary"], "root_url": office.gmail.url}})
    consent = office.gmail.consent
    terminal = office.type("connect")
    terminal.answer("client file")
    for consent.refuses, consent.unticked in ((True, set()), (False, {tokens.FREE_BUSY})):
        terminal.consent()
        terminal.answer("Try again?")
    consent.unticked = set()
    terminal.consent()
    for question in ("Collect them", "Give that permission", "Use a language model"):
        terminal.answer(question, "no")

    assert terminal.finish() == 0
    assert load_token(office.secrets, Secret.GMAIL_READ_TOKEN).real_scopes() == {
        tokens.READ,
        tokens.FREE_BUSY,
    }


def test_a_token_for_another_account_is_not_stored(office):
    office.configure(mailbox={"address": "sales@winkel.example"})
    terminal = office.type("connect", "gmail")
    terminal.answer("client file", "nowhere.json")
    terminal.answer("client file", f"'{office.folder}/client_secret_1.json' ")
    terminal.consent()
    terminal.answer("Try again?", "no")

    assert terminal.finish() == 1
    assert f"is for {ADDRESS}" in terminal.screen
    assert office.secrets.find(Secret.GMAIL_READ_TOKEN) is None


@pytest.mark.parametrize(
    "content", ["", "[]", '{"web": {}}', '{"installed": 1}', '{"type": "service_account"}']
)
def test_only_a_desktop_apps_client_file_will_do(tmp_path, content):
    (tmp_path / "client.json").write_text(content)
    with pytest.raises(ValueError, match="Desktop app"):
        read_client(tmp_path / "client.json")


def test_the_allowlist_takes_whom_people_wrote_to_and_nobody_else(office):
    office.connect()
    sent = {
        "too.old@a.example": {},
        "eva@b.example": {},
        "away@c.example": {"Auto-Submitted": "auto-replied"},
        "bot@d.example": {"X-Proeftijd-Task": "7"},
    }
    for to, headers in sent.items():
        office.gmail.receive(
            customer_mail(ADDRESS, "Re: vraag", "Dat kan.", to=to, headers=headers), labels=["SENT"]
        )
    office.gmail.customer_writes("stranger@e.example", "Vraag", "Kan dat?")

    assert office.type("connect", "allowlist", "--sent-mails", "3").finish() == 0
    with closing(open_database(office.secrets.database_url(), ADDRESS)) as database, database.read() as tx:
        known = tx.mails.known_contacts({*sent, "stranger@e.example", "b.example", "c.example"})
    assert known == {"eva@b.example", "b.example"}


def test_a_model_key_is_stored_only_once_the_model_has_answered(office):
    with FakeModel() as model:
        office.configure(model={"base_url": model.url})
        terminal = office.type("connect", "model")
        terminal.answer("API key", "sk-wrong")
        terminal.process.expect("key was rejected")
        assert office.secrets.find(Secret.OPENAI_API_KEY) is None
        terminal.answer("API key", model.api_key)

        assert terminal.finish() == 0
    assert office.secrets.get(Secret.OPENAI_API_KEY) == model.api_key


def test_another_mailboxs_secrets_go_in_its_own_folder(office):
    shop = office.folder / "mailboxes" / "shop"
    shop.mkdir(parents=True)
    (shop / "proeftijd.toml").write_text(
        'mailbox.address = "shop@winkel.example"\nslack.channel = "C0SHOP"\n'
        f'facts.orders = {{ source = "woocommerce", url = {json.dumps(office.gmail.url)} }}'
    )
    terminal = office.type("connect", "sources", "--mailbox", "shop@winkel.example")
    terminal.answer("Woocommerce key", "ck_1")
    terminal.answer("Woocommerce secret", "cs_1")

    assert terminal.finish() == 0
    assert (shop / "secrets" / "woocommerce_secret").read_text() == "cs_1"
