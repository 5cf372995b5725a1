import json
import time
from datetime import timedelta

import pytest

from core.ladder import Phase
from core.settings.mailbox import GmailSettings
from gmail.errors import TokenDead
from gmail.quota import Quota
from proeftijd.secrets import Secret, Secrets


def test_a_burst_over_several_pages_loses_nothing(make_world):
    world = make_world(stand_in={"max_page": 3})
    mails = [world.asks(settle=False) for _ in range(14)]
    world.settle()
    assert [len(world.cards(mail)) for mail in mails] == [1] * 14


def test_an_expired_cursor_resyncs_and_leaves_older_mail_alone(make_world):
    world = make_world(stand_in={"max_page": 2})
    old = world.asks(at=world.clock() - timedelta(hours=2))
    seen = world.asks()
    missed = [world.asks(settle=False) for _ in range(5)]
    world.gmail.expire_history()
    world.settle()
    assert [len(world.cards(mail)) for mail in (old, seen, *missed)] == [0, 1, 1, 1, 1, 1, 1]


def test_mail_that_came_while_the_bot_was_down_is_picked_up(world):
    mail = world.asks(settle=False)
    world.restart()
    world.settle()
    assert len(world.cards(mail)) == 1


def test_throttling_and_an_expired_access_token_are_ridden_out(world):
    world.gmail.faults.fail("history.list", 429)
    world.gmail.faults.drop("messages.get")
    world.gmail.expire_access_tokens()
    assert len(world.cards(world.asks())) == 1


def test_history_without_labels_does_not_make_the_bot_answer_its_own_draft(make_world):
    world = make_world(stand_in={"bare_history": True})
    world.put_in(Phase.SUGGEST)
    mail = world.asks()
    world.settle()
    assert (len(world.gmail.drafts()), len(world.cards(mail))) == (1, 1)
    assert world.tasks(mail, "place_draft")[0].state == "completed"


def test_a_draft_whose_connection_drops_is_found_and_not_placed_twice(world):
    world.put_in(Phase.SUGGEST)
    world.gmail.faults.drop("drafts.create")
    mail = world.asks()
    world.after(minutes=20)
    assert [draft.id for draft in world.gmail.drafts()] == [world.draft(mail).gmail_id]


def test_a_revoked_token_is_named_as_such(world):
    world.gmail.revoke(json.loads(Secrets(world.folder).get(Secret.GMAIL_READ_TOKEN)))
    with pytest.raises(TokenDead, match="invalid_grant"):
        world.run("watch")


@pytest.mark.parametrize(
    ("secret", "scopes", "complaint"),
    [
        (Secret.GMAIL_READ_TOKEN, ["gmail.readonly", "gmail.send"], "must be read-only"),
        (Secret.GMAIL_READ_TOKEN, ["gmail.modify"], "must be read-only"),
        (Secret.GMAIL_WRITE_TOKEN, ["gmail.readonly"], "lacks .*gmail.modify"),
    ],
)
def test_a_token_with_the_wrong_rights_stops_the_start(world, secret, scopes, complaint):
    Secrets(world.folder).store(secret, json.dumps(world.gmail.grant(*scopes)))
    with pytest.raises(ValueError, match=complaint):
        world.restart()


def test_a_token_for_another_mailbox_stops_the_start(world):
    world.configure(mailbox={"address": "ander@panenpollepel.example"})
    with pytest.raises(ValueError, match="token is for info@"):
        world.restart()


def test_two_processes_together_never_spend_more_than_a_minutes_quota(database, monkeypatch):
    now, spent = [1000.0], []
    monkeypatch.setattr(time, "time", lambda: now[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: now.__setitem__(0, now[0] + seconds))
    bot, gateway = Quota(database, GmailSettings()), Quota(database, GmailSettings())
    for quota, method, units in [(bot, "messages.get", 20), (gateway, "messages.send", 100)] * 120:
        quota.wait_for(method)
        spent.append((now[0], units))
    busiest = max(sum(units for at, units in spent if start <= at < start + 60) for start, _ in spent)
    assert 5500 < busiest <= 6000
