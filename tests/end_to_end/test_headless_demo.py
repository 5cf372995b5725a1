import json
import mailbox
import subprocess
import sys
from email.utils import parsedate_to_datetime


def test_an_intent_earns_send_and_loses_it_with_one_click(tmp_path):
    command = [sys.executable, "-m", "proeftijd", "demo", "--headless", "--export", tmp_path]
    done = subprocess.run(
        command, capture_output=True, text=True, env={"DATABASE_URL": "postgresql://not/used"}
    )
    assert done.returncode == 0, done.stderr
    assert '"level": "error"' not in done.stderr
    assert '"level": "info"' not in done.stderr
    assert "@postbus.example" not in done.stderr

    calls = [json.loads(line) for line in (tmp_path / "slack.jsonl").read_text().splitlines()]
    posts = [call["payload"] for call in calls if call["method"] == "chat.postMessage"]
    texts = [post["text"] for post in posts]

    def at(text):
        return next(index for index, posted in enumerate(texts) if text in posted)

    def cards(mode, start, end):
        return sum(text.startswith("*Bestelstatus*") and mode in text for text in texts[start:end])

    suggest, send, down = (
        at("Bestelstatus gaat naar Suggest"),
        at("Bestelstatus gaat naar Send"),
        at("terug in Suggest"),
    )
    assert cards("Shadow", 0, send) >= 100
    assert cards("Suggest", suggest, send) >= 50
    assert cards("Suggest", down, None) == 1
    assert at("Factuurvraag gaat naar Suggest") < send
    assert not any("Factuurvraag naar Send" in text for text in texts)
    assert {post["channel"] for post in posts if "terug in Suggest" in post["text"]} == {
        "C0REVIEW",
        "D0JORIS",
    }
    assert at("Veel mail tegelijk") > send
    assert "&lt;!channel&gt;" in texts[-1]

    mails = list(mailbox.mbox(tmp_path / "mailbox.mbox"))
    automatic = [mail for mail in mails if mail["X-Proeftijd-Task"] and mail["Auto-Submitted"]]
    assert len(automatic) >= 5
    assert all(mail["X-GM-THRID"] and mail["X-Gmail-Labels"] for mail in mails)
    dates = [parsedate_to_datetime(mail["Date"]).date() for mail in mails]
    assert (max(dates) - min(dates)).days >= 14
    assert (tmp_path / "shop" / "orders.csv").exists()
