"""Reading an export: labels, threads, the company's address, and which reply answers which mail."""

import json
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rich.progress import Progress

from core.mail import TASK_HEADER, Company
from proeftijd.replay.history import History
from proeftijd.replay.sources import from_files
from tests.proeftijd.replay.past import US, asks

FRESH_FILES = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)


@pytest.fixture
def history(mbox):
    return lambda mails: History(from_files(mbox(mails), Progress(disable=True)), "", Company())


def replies(history):
    return {asked.body: asked.reply for one in history.conversations() for asked in one.asked}


@pytest.mark.parametrize(
    ("labels", "kind"),
    [
        ("Concepten", "draft"),
        ("Drafts,Opened", "draft"),
        ("Belangrijk, Spam", "spam"),
        ("Verzonden,Prullenbak", "trash"),
        ("Chat", "chat"),
        ("=?UTF-8?Q?Priv=C3=A9,Prullen?=\r\n =?UTF-8?Q?bak?=", "trash"),
        ("=?UTF-8?B?Q29uY2VwdGVuLENhZsOp?=", "draft"),
    ],
)
def test_what_the_service_leaves_alone_is_no_reply(history, labels, kind):
    mail = asks(text="Vraag")
    past = history([mail, mail.then("Antwoord", labels=labels)])
    assert +past.left_out == {kind: 1}
    assert replies(past) == {"Vraag": None}


@pytest.mark.parametrize("labels", ['Inbox,"Geen,Spam,hoor"', "Klanten/Spam", "Gearchiveerd"])
def test_a_companys_own_label_hides_nothing(history, labels):
    assert replies(history([asks(text="Vraag", labels=labels)])) == {"Vraag": None}


@FRESH_FILES
@given(order=st.permutations(range(6)), takeout=st.booleans(), hours=st.sampled_from([1, 0, -3]))
def test_order_and_clocks_do_not_change_the_pairs(history, order, takeout, hours):
    bare = {} if takeout else {"labels": "", "thread": ""}
    first, other = asks(1, "Een", **bare), asks(2, "Drie", **bare)
    answer = first.then("Op een", hours=hours)
    second = answer.then("Twee", ours=False, hours=hours)
    mails = [first, answer, second, second.then("Op twee", hours=hours), other, other.then("Op drie")]
    past = history([mails[number] for number in order])
    assert past.address == US
    assert replies(past) == {"Een": "Op een", "Twee": "Op twee", "Drie": "Op drie"}


def test_gmails_thread_id_outranks_references(history):
    first, second = asks(1, "Een"), asks(1, "Twee", thread="2")
    past = history([first, second, first.then("Antwoord", thread="2")])
    assert replies(past) == {"Een": None, "Twee": "Antwoord"}


def test_mails_that_refer_to_each_other_are_still_read(history):
    mail = asks(text="Vraag")
    answer = mail.then("Antwoord")
    assert replies(history([answer, replace(mail, headers={"In-Reply-To": answer.id})])) == {
        "Vraag": "Antwoord"
    }


@pytest.mark.parametrize(
    "changes",
    [
        {"to": "collega@winkel.example"},
        {"headers": {"Auto-Submitted": "auto-replied"}},
        {"headers": {"Auto-Submitted": "auto-replied", TASK_HEADER: "7"}},
    ],
)
def test_a_forward_or_an_automatic_reply_is_not_the_teams_answer(history, changes):
    mail = asks(text="Vraag")
    assert replies(history([mail, mail.then("Iets", **changes)])) == {"Vraag": None}


def test_one_reply_answers_both_mails_and_belongs_to_the_last(history):
    first = asks(text="Een")
    second = first.then("Twee", ours=False)
    [conversation] = history([first, second, second.then("Antwoord")]).conversations()
    assert [(one.reply, one.overtaken) for one in conversation.asked] == [
        ("Antwoord", True),
        ("Antwoord", False),
    ]
    assert conversation.asked[1].question().text == "Een\n\nTwee"


def test_without_labels_one_exchange_shows_who_the_company_is(history):
    mail = asks(labels="", thread="")
    assert history([mail.then("Antwoord"), mail]).address == US


def test_a_lone_follow_up_was_written_to_the_company(history):
    assert history([asks(labels="", thread="", headers={"In-Reply-To": "<weg@post.example>"})]).address == US


@pytest.mark.parametrize("labels", ["Inbox", ""])
def test_an_alias_or_a_colleague_answers_for_the_company(history, labels):
    mails = [asks(number, f"Vraag {number}", labels=labels) for number in range(3)]
    past = history([*mails, mails[0].then("A"), mails[1].then("B", sender="sanne@winkel.example")])
    assert replies(past) == {"Vraag 0": "A", "Vraag 1": "B", "Vraag 2": None}


def test_customers_of_the_companys_google_group_are_no_mailing_list(history):
    group = "support@winkel.example"
    mail = asks(
        text="Vraag",
        sender=f"'Klant' via Support <{group}>",
        to=group,
        headers={
            "Authentication-Results": "mx.google.com; dkim=pass header.i=@winkel.example",
            "Precedence": "list",
            "List-ID": "<support.winkel.example>",
            "X-Original-Sender": "klant@post.example",
        },
    )
    assert replies(history([mail, mail.then("Antwoord", to="klant@post.example")])) == {"Vraag": "Antwoord"}


def test_a_line_that_starts_with_from_stays_in_its_mail(history):
    past = history([asks(text="Vraag.\nFrom Monday on I am away.\n>From then on too.")])
    assert list(replies(past)) == ["Vraag.\nFrom Monday on I am away.\nFrom then on too."]


def test_a_mail_that_was_exported_twice_counts_once(replay):
    mail = asks()
    figures = replay([mail, mail])
    assert (figures["mails"], figures["customer_mails"], figures["others"]) == (2, 1, {"copy": 1})


@FRESH_FILES
@given(
    noise=st.binary(max_size=200), head=st.sampled_from([b"", b"From: ", b"Date: ", b"X-Gmail-Labels: =?"])
)
def test_a_broken_mail_costs_only_itself(history, noise, head):
    mail = asks(text="Vraag")
    assert replies(history([mail, head + noise, mail.then("Antwoord")]))["Vraag"] == "Antwoord"


def test_a_folder_names_the_file_that_it_cannot_read_and_goes_on(command, tmp_path):
    mail, mails = asks(labels="", thread=""), tmp_path / "mails"
    (mails / "sent").mkdir(parents=True)
    (mails / "vraag.eml").write_bytes(mail.raw)
    (mails / "sent" / "antwoord.EML").write_bytes(mail.then("Onderweg").raw)
    (mails / "leeg.eml").touch()
    error, figures = map(json.loads, command(mails, "--json").stdout.splitlines())
    assert error == {"file": str(mails / "leeg.eml"), "error": "the file is empty"}
    assert (figures["mails"], figures["pairs"]) == (3, 1)
