from datetime import timedelta

import pytest

from core.ladder import Fate, Phase
from core.tasks import Action, State
from sandbox.gmail import customer_mail
from storage.claims import claim_mail
from tests.world import ADMIN, MEMBER, buttons, words


def writes(world):
    return [
        call.method
        for call in world.gmail.calls
        if call.method.endswith(("create", "send", "modify", "delete"))
    ]


def test_in_shadow_the_draft_is_in_slack_and_gmail_is_untouched(world):
    customer = world.customer()
    mail = world.asks(customer)
    assert customer.order["tracking"] in words(world.card(mail))
    assert {"right", "wrong"} <= set(buttons(world.card(mail)))
    assert writes(world) == []

    world.gmail.reply(mail, "Morgen in huis.")
    world.settle()
    assert "Verschil met het concept" in words(world.card(mail))
    assert (world.draft(mail).fate, world.draft(mail).bad_at) == (Fate.ANSWERED, None)


def test_in_suggest_the_draft_is_in_the_thread_with_its_label_and_signature(world):
    world.put_in(Phase.SUGGEST)
    customer, before = world.customer(), len(world.gmail.calls)
    mail = world.asks(customer)
    [draft] = world.gmail.drafts(mail.thread_id)
    assert draft.recipients == [customer.email]
    assert "Kookgerei uit Utrecht" in draft.text
    assert not draft.header("Auto-Submitted")
    assert "Proeftijd/order_status" in world.gmail.label_names(world.gmail.thread(mail.thread_id)[0])
    assert "staat klaar in Gmail" in words(world.card(mail))
    assert [task.state for task in world.tasks(mail, Action.LABEL)] == [State.COMPLETED]
    per_mail = {"messages.get", "threads.get", "drafts.create", "messages.modify"}
    assert sorted(call.method for call in world.gmail.calls[before:] if call.method in per_mail) == sorted(
        per_mail
    )


@pytest.mark.parametrize(
    ("edit", "bad", "shown"),
    [
        (lambda text: text, False, "Ongewijzigd"),
        (lambda text: text.replace("\n\nMet vr", " Veel plezier!\n\nMet vr"), False, "aangepast"),
        (
            lambda text: text.replace("104", "904").replace("105", "905").replace("106", "906"),
            True,
            "Telt als fout",
        ),
    ],
    ids=["unchanged", "wording", "number"],
)
def test_what_the_team_sends_is_measured_against_the_draft(world, edit, bad, shown):
    world.put_in(Phase.SUGGEST)
    mail = world.asks()
    [draft] = world.gmail.drafts()
    world.gmail.send_draft(world.gmail.edit_draft(draft, edit(draft.text), keeps_draft_id=False))
    world.settle()
    assert (world.draft(mail).fate, world.draft(mail).bad_at is not None) == (Fate.ANSWERED, bad)
    assert shown in words(world.card(mail))
    assert len(world.cards(mail)) == 1


def test_a_discarded_draft_is_bad_but_one_that_is_being_edited_is_not(world):
    world.put_in(Phase.SUGGEST)
    discarded, edited = world.asks(), world.asks()
    world.gmail.discard_draft(world.gmail.drafts(discarded.thread_id)[0])
    world.gmail.edit_draft(world.gmail.drafts(edited.thread_id)[0], "Half af")
    world.settle()
    world.after(minutes=11)
    world.run("evidence")
    assert [world.draft(mail).fate for mail in (discarded, edited)] == [Fate.DISCARDED, Fate.OPEN]
    assert world.draft(discarded).bad_at


def test_a_draft_that_is_ignored_for_five_working_days_is_bad(world):
    world.put_in(Phase.SUGGEST)
    mail = world.asks()
    world.after(days=4)
    world.run("evidence")
    assert world.draft(mail).fate is Fate.OPEN
    world.after(days=10)
    world.run("evidence")
    assert (world.draft(mail).fate, bool(world.draft(mail).bad_at)) == (Fate.IGNORED, True)


def test_a_follow_up_replaces_our_draft_and_the_first_is_not_counted(world):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    first = world.asks(customer)
    second = world.asks(customer, "Wanneer wordt bestelling {order} bezorgd?", reply_to=first)
    [draft] = world.gmail.drafts()
    assert draft.header("In-Reply-To") == second.header("Message-ID")
    assert (world.draft(first).fate, world.draft(first).bad_at) == (Fate.WITHDRAWN, None)
    world.gmail.send_draft(draft)
    world.settle()
    assert all(world.stored(mail).closed_at for mail in (first, second))


def test_a_persons_edit_is_never_deleted_or_given_a_second_draft(world):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    first = world.asks(customer)
    world.gmail.edit_draft(world.gmail.drafts()[0], "Mijn eigen woorden")
    second = world.asks(customer, reply_to=first)
    assert [draft.text for draft in world.gmail.drafts()] == ["Mijn eigen woorden"]
    assert world.stored(second).handover == "thread_changed"


def test_our_draft_is_cleared_away_when_the_team_writes_its_own_reply(world):
    world.put_in(Phase.SUGGEST)
    mail = world.asks()
    world.gmail.reply(mail, "Ik bel u zo even.")
    world.settle()
    assert world.gmail.drafts() == []
    assert len(world.gmail.sent()) == 1
    assert [task.state for task in world.tasks(mail, Action.DELETE_DRAFT)] == [State.COMPLETED]


def test_an_unedited_draft_is_refreshed_when_its_facts_change(world):
    world.put_in(Phase.SUGGEST)
    untouched, edited = world.customer(), world.customer()
    mail, other = world.asks(untouched), world.asks(edited)
    world.gmail.edit_draft(world.gmail.drafts(other.thread_id)[0], "Mijn eigen woorden")
    world.edit_orders(untouched.order["tracking"], "3SNIEUW12345678")
    world.edit_orders(edited.order["tracking"], "3SNIEUW87654321")
    world.settle()
    world.run("refresh")
    world.settle()
    [draft] = world.gmail.drafts(mail.thread_id)
    assert "3SNIEUW12345678" in draft.text
    assert [draft.text for draft in world.gmail.drafts(other.thread_id)] == ["Mijn eigen woorden"]
    world.after(minutes=11)
    world.run("evidence")
    assert world.draft(mail).fate is Fate.OPEN


def test_a_stop_topic_goes_to_the_colleague_with_the_skill_and_closes_on_a_reply(world):
    mail = world.asks(text="Mijn advocaat stelt u in gebreke over bestelling {order}.")
    assert world.slack.mentions(world.card(mail)) == {ADMIN}
    assert world.draft(mail) is None
    world.gmail.reply(mail, "Wij nemen contact op.")
    world.settle()
    assert "Beantwoord in Gmail" in words(world.card(mail))


def test_a_follow_up_does_not_talk_past_a_mail_that_waits_for_a_person(world):
    world.put_in(Phase.SEND)
    customer = world.customer()
    first = world.asks(customer, "Ik wil een medewerker spreken.")
    second = world.asks(customer, reply_to=first)
    world.after(minutes=6)
    assert world.stored(second).handover
    assert (world.sent(), world.gmail.drafts()) == ([], [])


def test_someone_elses_order_number_reveals_nothing(world):
    owner, stranger = world.customer(), "Vreemde <vreemde@postbus.example>"
    mail = world.gmail.customer_writes(
        stranger, "Bestelling", f"Waar blijft bestelling {owner.order['order']}?"
    )
    world.settle()
    assert world.stored(mail).handover
    assert owner.order["tracking"] not in words(world.channel())


def test_machine_mail_our_own_mail_and_spam_get_no_card(world):
    world.asks(headers={"Auto-Submitted": "auto-replied"})
    world.gmail.customer_writes(world.shop.address, "Notitie", "Waar blijft mijn bestelling?")
    spam = world.gmail.mark_spam(world.asks(settle=False))
    world.settle()
    assert world.channel() == []
    world.gmail.move_to_inbox(spam)
    world.settle()
    assert len(world.cards(spam)) == 1


def test_a_mail_that_keeps_failing_goes_to_a_person_with_the_error(make_world):
    world = make_world(work={"max_attempts": 2})
    world.gmail.faults.fail("messages.get", 400, times=2)
    mail = world.asks()
    assert world.channel() == []
    world.after(minutes=1)
    assert "Gmail answered 400" in words(world.card(mail))


def test_a_mail_whose_workers_keep_dying_goes_to_a_person(make_world):
    world = make_world(work={"max_attempts": 1})
    mail = world.asks(settle=False)
    world.run("watch")
    claim_mail(world.database, timedelta(minutes=5))
    world.after(minutes=6)
    assert world.stored(mail).handover == "kept_failing"


def test_another_intent_makes_the_draft_bad_and_drafts_again(world):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    mail = world.asks(customer, "Waar blijft mijn bestelling?")
    wrong = world.draft(mail)
    world.click(MEMBER, world.card(mail), "other_intent", "invoice_question")
    assert world.gmail.drafts() == []
    assert (world.stored(mail).intent, world.stored(mail).decided_by) == ("invoice_question", "person")
    with world.database.read() as tx:
        assert tx.drafts.get(wrong.id).bad_at
        assert [lesson.target for lesson in tx.lessons.ever_adopted()] == ["invoice_question"]


def test_what_the_bot_has_learnt_since_its_promotion_gets_a_draft_and_no_send(world):
    text = "Waar blijft mijn bestelling {order} van de pannen?"
    world.command(ADMIN, "rules add complaint pannen")
    world.put_in(Phase.SEND)
    assert world.stored(world.asks(text=text)).handover == "complaint"
    world.command(ADMIN, "rules remove complaint pannen")
    mail = world.asks(text=text)
    world.after(minutes=6)
    assert (len(world.gmail.drafts(mail.thread_id)), world.sent()) == (1, [])


def test_two_customers_are_not_offered_the_same_meeting_time(world):
    world.put_in(Phase.SUGGEST, "meeting_request")
    mails = [
        world.asks(text="Kan ik een afspraak maken om langs te komen?", subject="Afspraak") for _ in range(2)
    ]
    with world.database.read() as tx:
        first, second = (set(tx.drafts.slots_of(world.draft(mail).id)) for mail in mails)
    assert first
    assert second
    assert not first & second


def test_gmails_own_out_of_office_neither_answers_a_mail_nor_blocks_its_draft(world):
    world.put_in(Phase.SUGGEST)
    customer = world.customer()
    mail = world.asks(customer, settle=False)
    world.run("watch", "mail")
    headers = {"Auto-Submitted": "auto-replied"}
    away = customer_mail(
        world.shop.address, "Re: x", "Tot maandag.", to=customer.email, reply_to=mail, headers=headers
    )
    world.gmail.receive(away, labels=["SENT"])
    world.run("gateway")
    world.settle()
    assert (len(world.gmail.drafts(mail.thread_id)), world.stored(mail).closed_at) == (1, None)


def test_forwarding_a_mail_to_a_colleague_does_not_close_it(world):
    mail = world.asks()
    forward = customer_mail(world.shop.address, "Fwd: x", "Kijk jij?", to="jan@elders.example", reply_to=mail)
    world.gmail.receive(forward, labels=["SENT"])
    world.settle()
    assert world.stored(mail).closed_at is None


@pytest.mark.parametrize(
    ("subject", "to", "closes"),
    [("Re: x", "thuis", True), ("Fwd: x", "thuis", False), ("Re: x", "collega", False)],
)
def test_a_reply_that_follows_reply_to_closes_the_mail(world, subject, to, closes):
    mail = world.asks(headers={"Reply-To": "thuis@elders.example"})
    sent = customer_mail(world.shop.address, subject, "Morgen.", to=f"{to}@elders.example", reply_to=mail)
    world.gmail.receive(sent, labels=["SENT"])
    world.settle()
    assert bool(world.stored(mail).closed_at) is closes


@pytest.mark.parametrize("to_customer", [True, False])
def test_a_sent_mail_that_cannot_be_read_answers_only_its_recipients(world, to_customer):
    customer = world.customer()
    mail = world.asks(customer)
    to = customer.email if to_customer else "jan@elders.example"
    sent = customer_mail(world.shop.address, "Re: x", "<div>" * 1000, to=to, reply_to=mail)
    world.gmail.receive(sent.replace(b"text/plain", b"text/html"), labels=["SENT"])
    world.settle()
    assert bool(world.stored(mail).closed_at) is to_customer
    assert world.draft(mail).distance is None


@pytest.mark.parametrize("labels", [["INBOX"], ["INBOX", "SENT"]], ids=str)
def test_a_form_that_writes_from_our_address_and_is_not_listed_reaches_a_person(world, labels):
    ours, visitor = world.shop.address, {"Reply-To": "anna@postbus.example"}
    form = customer_mail(ours, "Contact", "Waar blijft mijn bestelling?", to=ours, headers=visitor)
    mail = world.gmail.receive(form, labels=labels)
    world.settle()
    assert "mailbox.contact_forms" in words(world.card(mail))
    world.gmail.receive(
        customer_mail(ours, "Re: Contact", "Morgen.", to="anna@postbus.example", reply_to=mail),
        labels=["SENT"],
    )
    world.settle()
    assert world.stored(mail).closed_at
