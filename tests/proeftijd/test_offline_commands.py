import json
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from sandbox.gmail import customer_mail

SOON = datetime.now(UTC).date() + timedelta(days=3)


@pytest.fixture
def proeftijd(tmp_path):
    def run(*arguments, **environment):
        command = [sys.executable, "-m", "proeftijd", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return run


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_explain_answers_the_owner_only_and_goes_on_after_a_bad_file(proeftijd, tmp_path):
    row = f"1001,anna@post.example,shipped,PostNL,3SABC123456789,{SOON}"
    (tmp_path / "orders.csv").write_text(f"order,email,status,carrier,tracking,expected\n{row}\n")
    for name in ("anna", "vreemde"):
        raw = customer_mail(
            f"{name}@post.example", "Bestelling", "Waar blijft bestelling 1001?", to="i@w.example"
        )
        (tmp_path / f"{name}.eml").write_bytes(raw)
    (tmp_path / "empty.eml").touch()

    done = proeftijd("explain", "--json", "missing.eml", "anna.eml", "empty.eml", "vreemde.eml")
    missing, owner, empty, stranger = lines(done)
    assert (done.returncode, "No such file" in missing["error"], bool(empty["error"])) == (1, True, True)
    assert (owner["intent"], owner["machine"], "3SABC123456789" in owner["draft"]) == (
        "order_status",
        False,
        True,
    )
    assert (stranger["draft"], "3SABC" in json.dumps(stranger)) == (None, False)
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".csv", ".eml", ".eml", ".eml"]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("nl", ["Onderwerp", "Gegevens   Bestelling 1001", "Voor een mens: De gegevens", "is er niet"]),
        ("en", ["Subject", "Facts      Order 1001", "For a person: The facts", "is not there"]),
    ],
)
def test_explain_speaks_the_companys_language_throughout(proeftijd, tmp_path, language, words):
    (tmp_path / "proeftijd.toml").write_text(f'company.language = "{language}"')
    (tmp_path / "orders.csv").write_text("order,email,status\n1001,anna@post.example,shipped\n")
    for name, text in {"a": "Waar blijft bestelling 1001?", "b": "Wanneer vervalt mijn factuur?"}.items():
        raw = customer_mail("anna@post.example", "Vraag", text, to="i@w.example")
        (tmp_path / f"{name}.eml").write_bytes(raw)

    shown = proeftijd("explain", "a.eml", "b.eml").stdout
    assert [each for each in words if each not in shown] == []


def test_explain_drafts_no_reply_to_the_companys_own_mail(proeftijd, tmp_path):
    (tmp_path / "proeftijd.toml").write_text('mailbox.address = "i@w.example"')
    raw = customer_mail("i@w.example", "Vraag", "Wat zijn de openingstijden?", to="anna@post.example")
    (tmp_path / "a.eml").write_bytes(raw)

    [result] = lines(proeftijd("explain", "--json", "a.eml"))
    assert (result["intent"], result["reason"], result["draft"]) == (None, "own_mail", None)
    assert "ons eigen adres" in proeftijd("explain", "a.eml").stdout


def test_a_mail_cannot_steer_the_terminal(proeftijd, tmp_path):
    (tmp_path / "a.eml").write_bytes(
        b"From: a@post.example\nSubject: \x1b[2Jhoi\n\n\x1b]0;titel\x07 Wat kost het?"
    )
    done = proeftijd("explain", "a.eml")
    assert ("Wat kost het?" in done.stdout, "\x1b" in done.stdout) == (True, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_check_reply_reads_text_as_windows_saves_it(proeftijd, tmp_path, encoding):
    (tmp_path / "pay.txt").write_text("Maak € 10 over naar NL91 ABNA 0417 1643 00.", encoding)
    (tmp_path / "fine.txt").write_text("Uw pakket is onderweg, privé én zakelijk.", encoding)
    blocked = [line["blocked"] for line in lines(proeftijd("check-reply", "--json", "pay.txt", "fine.txt"))]
    assert blocked == [["payment_language_blocked"], []]


def test_compare_finds_a_changed_date_in_a_small_edit(proeftijd, tmp_path):
    (tmp_path / "draft.txt").write_text(
        "Beste Anna,\n\nUw pakket komt op 5 januari bij u aan.\n\nGroet,\nDe winkel"
    )
    sent = "Hoi Anna,\n\nUw pakket komt op 6 januari bij u aan.\n\n"
    sent += "Op ma 4 jan 2027 om 10:00 schreef Anna <a@b.example>:\n> Waar?"
    (tmp_path / "sent.eml").write_text(f"From: i@w.example\nSubject: Re: x\n\n{sent}")
    [result] = lines(proeftijd("compare", "--json", "draft.txt", "sent.eml"))
    assert (result["distance"], result["bad"], result["reasons"]) == (round(1 / 38, 4), True, ["date"])


@pytest.mark.parametrize(
    ("process", "variable"),
    [
        ("agent", "DATABASE_URL"),
        ("agent", "PROEFTIJD_SLACK_BOT_TOKEN"),
        ("bot", "PROEFTIJD_GMAIL_WRITE_TOKEN__SHOP"),
        ("gateway", "OPENAI_API_KEY"),
    ],
)
def test_a_process_refuses_to_start_with_anothers_secret(proeftijd, process, variable):
    done = proeftijd(process, **{variable: "hush"})
    assert (done.returncode, variable in done.stderr, "hush" in done.stderr) == (2, True, False)


def test_running_without_settings_says_what_to_do(proeftijd):
    done = proeftijd("run")
    assert (done.returncode, "proeftijd init" in done.stderr, "Traceback" in done.stderr) == (2, True, False)


@pytest.mark.parametrize(
    ("command", "file", "advice"),
    [("check-reply", "antwoord.docx", "plain text"), ("explain", "Mail.mbox", "proeftijd replay")],
)
def test_a_file_of_the_wrong_kind_gets_advice_and_no_verdict(proeftijd, tmp_path, command, file, advice):
    (tmp_path / file).write_bytes(customer_mail("a@post.example", "Vraag", "Hallo", to="i@w.example"))
    [result] = lines(proeftijd(command, "--json", file))
    assert result.keys() == {"file", "error"}
    assert advice in result["error"]


def test_a_missing_file_is_named_once(proeftijd):
    assert proeftijd("check-reply", "weg.txt").stderr == "weg.txt: No such file or directory\n"


def test_a_report_that_cannot_be_written_is_refused_before_the_work(proeftijd, tmp_path):
    (tmp_path / "report.html").mkdir()
    assert "cannot be written" in proeftijd("replay", "Mail.mbox", "--report", "report.html").stderr
