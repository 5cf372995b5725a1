"""Every button and dialog, by every role, twice in a row, and from a card that has gone stale."""

import pytest

from bot.flows.trust.teaching import propose
from bot.slack.ids import Click, Dialog
from core.ladder import Phase
from storage.tables import Lesson, LessonKind
from tests.bot.flows.test_ladder import SHORT, send_drafts
from tests.world import ADMIN, GUEST, MEMBER, ON_CALL, OTHER_BOT, OUTSIDER, words

VISITORS, COLLEAGUES = (GUEST, OUTSIDER, OTHER_BOT), (MEMBER, ON_CALL, ADMIN)
EVERYONE = (*VISITORS, *COLLEAGUES)


def draft(world):
    return world.card(world.asks())


def hand_over(world):
    return world.card(world.asks(text="Ik wil graag een medewerker spreken."))


def claimed(world):
    world.click(MEMBER, hand_over(world), Click.CLAIM)
    return world.channel()[-1]


def answered(world):
    world.put_in(Phase.SUGGEST)
    send_drafts(world, 1)
    return world.channel()[-1]


def waiting_send(world):
    world.put_in(Phase.SEND)
    return draft(world)


def failed_send(world):
    world.put_in(Phase.SEND)
    mail = world.asks()
    world.gmail.faults.fail("messages.send", 500)
    for minutes in (5, 15, 2, 30):
        world.after(minutes=minutes)
    return world.card(mail)


def proposal(world):
    world.put_in(Phase.SUGGEST)
    send_drafts(world, 2)
    return world.posted("Bestelstatus naar Send")[0]


def lesson(world):
    with world.database.write() as tx:
        propose(tx, Lesson(kind=LessonKind.PASSAGE, target="general_info", text="Wij graveren ook."))
    world.settle()
    return world.channel()[-1]


def page(world):
    world.put_in(Phase.SEND)
    world.command(MEMBER, "demote order_status")
    return world.slack.messages(ON_CALL)[0]


def home_with_many_mailboxes(world):
    world.bot.office.desks = [world.desk] * 12
    return world.acts(world.slack.open_home, ADMIN)


# Where the button is, who may use it, and whether it changes anything.
BUTTONS = {
    Click.RIGHT: (draft, COLLEAGUES, True),
    Click.WRONG: (waiting_send, EVERYONE, True),
    Click.OTHER_INTENT: (draft, COLLEAGUES, True),
    Click.OPEN: (answered, COLLEAGUES, False),
    Click.GMAIL: (draft, EVERYONE, False),
    Click.CLAIM: (hand_over, COLLEAGUES, True),
    Click.RELEASE: (claimed, COLLEAGUES, True),
    Click.CLOSE: (hand_over, COLLEAGUES, True),
    Click.APPROVE: (proposal, [ADMIN], True),
    Click.EDIT_LESSON: (lesson, [ADMIN], False),
    Click.CANCEL: (waiting_send, EVERYONE, True),
    Click.RETRY: (failed_send, [ADMIN], True),
    Click.ROLLBACK: (page, [ADMIN], True),
    Click.ACKNOWLEDGE: (page, COLLEAGUES, True),
    Click.SHOW_MAILBOX: (home_with_many_mailboxes, COLLEAGUES, False),
}
# The button that opens it, and who may submit it. A mail's dialog has nothing to submit.
FORMS = {Dialog.FEEDBACK: (Click.WRONG, EVERYONE), Dialog.LESSON: (Click.EDIT_LESSON, [ADMIN])}


@pytest.fixture
def database_url(tmp_path):
    """Roles do not depend on the database, and the flows behind these buttons are tested on both."""
    return f"sqlite:///{tmp_path}/test.sqlite3"


@pytest.fixture
def world(make_world):
    return make_world(ladder=SHORT)


def audited(world):
    with world.database.read() as tx:
        return len(tx.audit.latest(1000))


def is_refusal(said):
    return "Dit mag alleen" in said or "alleen te zien voor vaste leden" in said


def test_no_button_or_dialog_is_left_out():
    assert (set(BUTTONS), {*FORMS, Dialog.MAIL}) == (set(Click), set(Dialog))


@pytest.mark.parametrize("click", Click)
def test_a_button_works_once_and_only_for_who_may_use_it(world, click):
    stage, allowed, changes = BUTTONS[click]
    stale, choice = stage(world), "general_info" if click is Click.OTHER_INTENT else None
    start = audited(world)
    for user in EVERYONE:
        for again in (False, True):
            before = audited(world)
            said = world.click(user, stale, click, choice, settle=False)
            assert is_refusal(said or words(world.slack.homes.get(user))) == (user not in allowed), user
            if again or user not in allowed:
                assert audited(world) == before, user
        if user in allowed:
            world.settle()
    assert (audited(world) > start) == changes


@pytest.mark.parametrize("dialog", FORMS)
def test_a_dialog_is_stored_once_and_only_for_who_may_submit_it(world, dialog):
    click, allowed = FORMS[dialog]
    world.click(ADMIN, BUTTONS[click][0](world), click)
    stale = world.slack.view(ADMIN)
    assert stale["callback_id"] == dialog
    for user in EVERYONE:
        before = audited(world)
        for _ in range(2):
            answer = world.acts(world.slack.submit_view, user, {"text": f"Van {user}."}, stale, settle=False)
            assert is_refusal(words(answer)) == (user not in allowed), user
        assert audited(world) - before == (user in allowed), user


def test_a_mails_dialog_keeps_the_roles_of_its_card_and_says_what_it_refuses(world):
    world.asks(text="Ik wil graag een medewerker spreken.")
    listed = world.acts(world.slack.command, ADMIN, "morning")
    for user in COLLEAGUES:
        world.click(user, listed, Click.OPEN)
    dialogs = {user: world.slack.view(user) for user in COLLEAGUES}
    for user, stale in dialogs.items():
        for _ in range(2):
            world.click(user, stale, Click.CLAIM)
            assert ("pakt dit al op" in words(world.slack.view(user))) == (user != MEMBER)
