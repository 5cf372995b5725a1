from datetime import timedelta

import pytest

from bot.flows.mail.catch_up import take_in_unread
from core.ladder import Phase
from proeftijd.catch_up import catch_up


@pytest.fixture
def old(world):
    return lambda days, **options: world.asks(
        at=world.clock() - timedelta(days=days), settle=False, **options
    )


def test_old_unread_mail_is_drafted_most_urgent_first_and_never_sent(world, old):
    world.put_in(Phase.SEND)
    too_old, answered, longest, recent = old(40), old(3), old(2), old(1.5)
    legal = old(1, text="Mijn advocaat stelt u in gebreke.")
    read = world.gmail.relabel(old(1).id, remove=["UNREAD"])
    world.gmail.reply(answered, "Al gedaan.")
    world.gmail.expire_history()
    world.clock.skip(days=2)
    with world.database.write() as tx:
        tx.mailbox.started_at = tx.now
    world.settle()
    before = len(world.channel())

    assert [take_in_unread(world.desk.gmail, world.database, 30) for _ in range(2)] == [3, 0]
    while world.step("mail"):
        world.run("post")
    world.after(minutes=10)
    assert [card["ts"] for card in world.channel()[before:]] == [
        world.card(mail)["ts"] for mail in (legal, longest, recent)
    ]
    assert not any(world.cards(mail) for mail in (too_old, answered, read))
    assert (world.sent(), len(world.gmail.drafts())) == ([], 2)


def test_the_command_says_so_when_the_bot_is_not_running(world, old, capsys):
    old(1)
    with world.database.write() as tx:
        tx.mailbox.polled_at = None
    catch_up(world.folder, 30)
    assert "not running" in capsys.readouterr().out
