import json
from datetime import timedelta

import pytest

from core.clock import utc_now
from proeftijd.demo import set_up_shop
from proeftijd.secrets import Secret, Secrets
from sandbox.demo import Shop
from sandbox.gmail import FakeGmail
from sandbox.model import Answer, FakeModel
from sandbox.slack import FakeSlack
from tests.proeftijd.replay.past import asks, write_orders


@pytest.fixture
def model(folder):
    with FakeModel() as model:
        (folder / "proeftijd.toml").write_text(f'[model]\nbase_url = "{model.url}"\n')
        Secrets(folder).store(Secret.OPENAI_API_KEY, model.api_key)
        yield model


def ways(figures):
    return figures["drafted"], figures["no_facts"], figures["to_person"]


def test_an_empty_folder_keeps_no_facts_apart_and_stays_empty(replay, folder):
    mail = asks()
    figures = replay([mail, mail.then("Onderweg"), asks(2, "Ik schakel mijn advocaat in.")])
    assert (figures["mails"], figures["pairs"], ways(figures)) == (3, 1, (0, 1, 1))
    assert figures["intents"]["order_status"]["no_facts"] == 1
    assert figures["reasons"] == {"legal": 1}
    assert figures["unaided"] == {"measured": 0, "with_todays_facts": 0, "at_best": 0.45}
    assert list(folder.iterdir()) == []


def test_what_the_gateway_would_hold_does_not_count_as_unaided(replay, folder):
    write_orders(folder, range(4))
    (folder / "proeftijd.toml").write_text('[sending]\nallowed_domains = ["elders.example"]\n')
    known = asks(3, day=5)
    figures = replay(
        [
            asks(0, authenticated=False),
            asks(1, headers={"Cc": "buur@post.example"}),
            asks(2),
            known.then("Welkom", hours=-48, thread="99", headers={}),
            known,
        ]
    )
    assert figures["refusals"] == {"sender_not_verified": 1, "needs_reader": 1, "domain_not_allowlisted": 1}
    assert figures["unaided"]["with_todays_facts"] == 0.9 / 4


def test_no_draft_talks_past_a_mail_that_waits_for_a_person(replay, folder):
    write_orders(folder, [1, 2])
    first = asks(1)
    figures = replay([first, first.then(first.text, ours=False, sender="klant2@post.example")])
    assert figures["reasons"] == {"thread_with_person": 1}


def test_the_time_to_graduate_follows_the_pace_of_the_mail(replay):
    figures = replay([asks(day, day=day) for day in range(31)])
    assert figures["pace_days"] == 30
    assert figures["intents"]["order_status"]["days_to_send_at_best"] == 146  # 150 drafts, 31 in 30 days.
    assert figures["intents"]["order_status"]["days_to_send"] is None


def test_the_teams_signature_is_no_edit(replay, folder):
    write_orders(folder, range(3))
    (folder / "templates").mkdir()
    (folder / "templates" / "order_status.nl.jinja").write_text("Uw bestelling is onderweg.")
    mails = [asks(number) for number in range(3)]
    reply = (
        "Hallo,\n\nUw bestelling is onderweg.\n\nMet vriendelijke groet,\n\nDe Winkel\nKookgerei uit Utrecht"
    )
    figures = replay([*mails, *(mail.then(reply) for mail in mails)])
    assert figures["intents"]["order_status"]["median_distance"] == 0


def test_a_topic_that_several_customers_share_is_named(replay):
    texts = ["Ik wil graag solliciteren op de vacature.", "Hierbij mijn cv voor de vacature in het magazijn."]
    figures = replay([asks(number, texts[number % 2], "Vacature") for number in range(6)] + [asks(9)])
    [topic] = figures["topics"]
    assert (topic["words"][0], topic["mails"], topic["subjects"]) == ("vacature", 6, ["Vacature"])


def test_days_takes_the_end_of_an_export(replay):
    assert replay([asks(1), asks(2, day=20), asks(3, day=25)], "--days", 10)["mails"] == 2


def test_an_empty_export_is_no_error(replay, tmp_path):
    assert replay([], "--report", tmp_path / "out.html")["mails"] == 0
    assert "geen vragen van klanten" in (tmp_path / "out.html").read_text()


@pytest.mark.parametrize(
    ("name", "cause"), [("x.zip", "unpack"), ("x.mbox", "not an mbox"), ("y", "No such")]
)
def test_a_file_that_is_no_export_gets_a_line_with_the_cause(command, tmp_path, name, cause):
    for made in ("x.zip", "x.mbox"):
        (tmp_path / made).write_bytes(b"PK\x03\x04")
    result = command(tmp_path / name, "--json")
    assert result.exit_code == 1
    assert cause in json.loads(result.stdout)["error"]


def test_the_report_cannot_overwrite_the_export(command, mbox):
    file = mbox([asks()])
    with pytest.raises(ValueError, match=r"must end in \.html"):
        command(file, "--report", file)


def test_days_needs_a_connected_mailbox(command):
    with pytest.raises(ValueError, match="proeftijd connect"):
        command("--days", 7)


def test_the_connected_mailbox_is_only_read(command, folder):
    shop = Shop()
    with FakeGmail(shop.address, quota=None) as gmail, FakeSlack(shop.team) as slack:
        set_up_shop(folder, shop, gmail, slack, hold_seconds=1)
        gmail.customer_writes("oud@post.example", "Oud", "Oud", at=utc_now() - timedelta(days=9))
        gmail.reply(shop.letter("order_status", "nl").deliver(gmail), "Morgen in huis.")
        gmail.start_draft(shop.letter("legal").deliver(gmail), "Nog niet af")
        figures = json.loads(command("--days", 7, "--json").stdout)
    assert (figures["mails"], figures["pairs"], ways(figures)) == (4, 1, (1, 0, 1))
    assert {call.method for call in gmail.calls} <= {
        "token",
        "messages.list",
        "messages.get",
        "settings.sendAs.list",
        "getProfile",
    }
    assert not list(folder.glob("*.sqlite3"))


def test_the_model_is_not_called_without_a_yes(command, mbox, model):
    file = mbox([asks()])
    with pytest.raises(ValueError, match="--yes"):
        command(file)
    assert "Read 1 mails" in command(file, "--no-model").stdout
    assert model.requests == []


def test_the_model_gets_no_more_calls_than_were_announced(command, mbox, model, folder):
    write_orders(folder, range(3))
    model.default = Answer(body="Uw bestelling is onderweg.")
    result = command(mbox([asks(number) for number in range(3)]), "--yes", "--json")
    assert "at most 6 calls" in result.stderr
    assert (json.loads(result.stdout)["drafted"], len(model.requests)) == (3, 6)


def test_a_rejected_key_stops_the_replay(command, mbox, model, folder):
    Secrets(folder).store(Secret.OPENAI_API_KEY, "sk-wrong")
    with pytest.raises(ValueError, match="key was rejected"):
        command(mbox([asks()]), "--yes")


def test_a_second_mailbox_has_its_own_token_and_facts(command, folder):
    shop, second = Shop(), folder / "mailboxes" / "shop"
    with FakeGmail(shop.address, quota=None) as gmail, FakeSlack(shop.team) as slack:
        set_up_shop(second, shop, gmail, slack, hold_seconds=1)
        shop.letter("order_status", "nl").deliver(gmail)
        assert json.loads(command("--days", 1, "--json", folder=second).stdout)["drafted"] == 1
