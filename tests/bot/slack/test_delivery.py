import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.slack.blocks import sections, width
from core.ladder import Phase
from storage.tables import CardKind
from tests.world import MEMBER, ON_CALL, buttons, words

MARKUP = "<!channel> <!here> @channel <@U0SANNE> <!subteam^S1> *vet* <https://x.example|klik> &lt;"


def test_a_post_whose_answer_was_lost_is_found_and_not_posted_twice(world):
    world.slack.faults.drop("chat.postMessage")
    mail = world.asks()
    world.after(seconds=2)
    assert len(world.cards(mail)) == 1
    world.click(MEMBER, world.card(mail), "right")
    assert "👍" in words(world.card(mail))


@pytest.mark.parametrize("status", [429, 500])
def test_a_card_that_slack_turns_away_arrives_later(world, status):
    world.slack.faults.fail("chat.postMessage", status)
    mail = world.asks()
    world.after(seconds=2)
    assert len(world.cards(mail)) == 1


def test_a_deleted_card_comes_back_when_its_mail_changes(world):
    mail = world.asks()
    world.slack.delete(world.card(mail))
    world.gmail.reply(mail, "Geregeld.")
    world.settle()
    assert len(world.cards(mail)) == 1


def test_a_burst_becomes_a_digest_whose_items_open_and_can_be_rated(make_world):
    world = make_world(slack={"digest_from": 6})
    mails = [world.asks(settle=False) for _ in range(8)]
    world.settle()
    [digest] = world.channel()
    assert buttons(digest) == ["open"] * 8
    world.click(MEMBER, digest, "open", digest["blocks"][1]["accessory"]["value"])
    world.click(MEMBER, world.slack.view(MEMBER), "right")
    assert world.draft(mails[0]).rated
    assert "👍" in words(world.slack.view(MEMBER))
    assert "👍" in words(world.channel()[0])


def test_pages_and_send_cards_go_ahead_of_a_burst(make_world):
    world = make_world(slack={"digest_from": 6})
    world.put_in(Phase.SEND)
    world.put_in(Phase.SEND, "invoice_question")
    before = len(world.channel())
    for _ in range(7):
        world.asks(text="Wat zijn jullie openingstijden?", subject="Open", settle=False)
    world.asks(settle=False)
    world.run("watch", "mail")
    world.command(ON_CALL, "demote invoice_question")
    page, send, digest = (message["text"] for message in world.channel()[before:])
    assert ("🚨" in page, "Send" in send, "Veel mail" in digest) == (True, True, True)


def test_markup_in_a_mail_stays_text(world):
    mail = world.gmail.customer_writes('"<!channel> *Anna*" <anna@postbus.example>', MARKUP, MARKUP)
    world.settle()
    card = world.card(mail)
    assert world.slack.mentions(card) == set()
    assert {"type": "plain_text", "text": MARKUP, "emoji": False} in [
        block.get("text") for block in card["blocks"]
    ]


def test_long_text_is_never_cut_silently(world):
    text = " ".join(f"woord{n}" for n in range(2000))
    card = world.card(world.asks(text=text))
    assert "Ingekort" in words(card)
    world.click(MEMBER, card, "open")
    assert "woord1999" in words(world.slack.view(MEMBER))
    world.click(MEMBER, world.card(world.asks(text=text * 10)), "open")
    assert "De rest staat in Gmail" in words(world.slack.view(MEMBER))


_ANY_TEXT = st.builds(
    lambda parts, times: "".join(parts) * times,
    st.lists(st.text(max_size=8) | st.sampled_from([MARKUP, "😀", "\n", "&", " "]), max_size=5),
    st.sampled_from([1, 400]),
)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(subject=_ANY_TEXT, text=_ANY_TEXT)
def test_any_mail_yields_valid_blocks_and_mentions_nobody(world, subject, text):
    subject = " ".join(subject.split())
    headers = f"From: anna@postbus.example\r\nSubject: {subject}\r\nContent-Type: text/plain; charset=utf-8"
    mail = world.gmail.receive(f"{headers}\r\n\r\n{text}".encode())
    world.settle()
    assert world.slack.mentions(world.card(mail)) == set()


@given(_ANY_TEXT.map(lambda text: text.strip() * 3))
def test_splitting_into_sections_loses_no_character(text):
    parts, whole = sections(text, 1000)
    texts = [part["text"]["text"] for part in parts]
    assert whole
    assert all(width(one) <= 3000 for one in texts)
    assert "".join("".join(texts).split()) == "".join(text.split())


def test_a_page_for_someone_who_has_left_does_not_stay_in_the_outbox(make_world):
    world = make_world(on_call={"rota": ["U0VERTROKKEN"]})
    world.put_in(Phase.SEND)
    world.command(MEMBER, "demote order_status")
    assert world.posted("🚨")
    with world.database.read() as tx:
        assert not tx.outbox.is_stuck(1)


def test_a_card_in_a_former_channel_is_posted_anew(world):
    mail = world.asks()
    world.slack.delete(world.card(mail))
    with world.database.write() as tx:
        tx.outbox.find(CardKind.MAIL, world.stored(mail).id).channel = "C0VROEGER"
    world.gmail.reply(mail, "Geregeld.")
    world.settle()
    assert len(world.cards(mail)) == 1
