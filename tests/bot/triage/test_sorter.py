import csv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import MailRules, Topic
from bot.triage import Decider, Reason, Sorter
from bot.triage.training import CONTEXT, shipped_examples
from core.catalogue import entries
from core.intents import DEFAULT_INTENTS, OUT_OF_SCOPE, Intent
from core.lessons import Example, Lessons, Phrase
from core.question import Question, Turn
from core.settings.root import Settings

SORTER = Sorter(Settings())
ORDER = "Waar blijft mijn bestelling 1234?"
ANSWERED = (Turn(ORDER, ours=False), Turn("Die is onderweg.", ours=True))


def sort(text, sorter=SORTER, **more):
    return sorter.sort(Question(text=text, **more))


def mails(name):
    """Invented and model-labelled."""
    with (Path(__file__).parent / "mails" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def taught(*examples):
    return Sorter(Settings(), Lessons(examples=tuple(Example(*each, approved=False) for each in examples)))


def test_every_everyday_question_is_accepted():
    assert [m for m in mails("everyday") if sort(m["text"], subject=m["subject"]).intent != m["intent"]] == []


def test_hard_mail_is_sorted_precisely_and_nothing_grave_is_accepted():
    hard = mails("development") + mails("calibration") + mails("holdout") + mails("grave")
    sorted_as = [(mail, sort(mail["text"], subject=mail["subject"]).intent) for mail in hard]
    accepted = [(mail, intent) for mail, intent in sorted_as if intent != OUT_OF_SCOPE]
    right = sum(mail["intent"] == intent for mail, intent in accepted)
    assert right / len(accepted) >= 0.9
    assert right / sum(mail["intent"] != OUT_OF_SCOPE for mail in hard) >= 0.5
    assert [mail for mail, _ in accepted if mail["kind"] in ("legal", "press", "privacy", "bank")] == []


def test_small_talk_does_not_send_most_questions_to_a_person():
    asked = [mail for mail in mails("chatty") if mail["intent"] != OUT_OF_SCOPE]
    assert sum(sort(m["text"], subject=m["subject"]).intent == m["intent"] for m in asked) / len(asked) >= 0.6


def test_no_shipped_phrase_stops_an_everyday_sentence():
    everyday = [text for text, label in shipped_examples() if label in (*DEFAULT_INTENTS, CONTEXT)]
    rules = MailRules()
    assert [text for text in everyday if rules.stop(Question(subject="Lamp", text=text))] == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{ORDER} De vorige vaas kwam gebroken aan.", Reason.PARTLY_OUT_OF_SCOPE),
        ("Waar blijft mijn pakket en kunnen jullie het adres wijzigen?", Reason.PARTLY_OUT_OF_SCOPE),
        (f"{ORDER} En mag ik een kopie van de factuur?", Reason.SEVERAL_INTENTS),
        (f"{ORDER} Mijn gemachtigde vraagt ernaar.", Reason.PARTLY_OUT_OF_SCOPE),
        ("Please resend invoice 4410 and book me a showroom visit.", Reason.SEVERAL_INTENTS),
        ("Ik wil solliciteren op de vacature.", Reason.NOT_IN_SCOPE),
        ("Alvast bedankt en een fijne dag!", Reason.NOTHING_ASKED),
        (f"{ORDER} " * 200, Reason.LONG_MAIL),
        (f"{ORDER} " * 200 + "Mijn advocaat leest mee.", Topic.LEGAL),
    ],
    ids=lambda value: value[:40],
)
def test_some_mail_goes_to_a_person_however_low_the_threshold(text, reason):
    decision = sort(text, Sorter(Settings(sorting={"min_confidence": 0})))
    assert (decision.intent, decision.reason) == (OUT_OF_SCOPE, reason)


def test_under_the_threshold_the_best_guess_is_kept():
    decision = sort(ORDER, Sorter(Settings(sorting={"min_confidence": 1})))
    assert (decision.intent, decision.best, decision.reason) == (
        OUT_OF_SCOPE,
        "order_status",
        "low_confidence",
    )


def test_an_unknown_purpose_goes_to_a_person_and_an_everyday_one_does_not():
    request = "Mag ik een kopie van factuur 4410? Het is voor"
    assert sort(f"{request} de boekhouding.").intent == "invoice_question"
    assert sort(f"{request} het tuchtcollege.").intent == OUT_OF_SCOPE


def test_one_product_or_relative_reads_like_another():
    assert sort("Is de waterkoker voor mijn tante al verzonden?") == sort(
        "Is de bureaulamp voor mijn broer al verzonden?"
    )


def test_a_denied_complaint_changes_nothing():
    assert sort(f"Geen klacht hoor! {ORDER}") == sort(ORDER)


def test_a_rule_names_its_phrase():
    decision = sort("Ik ben journalist.")
    assert (decision.reason, decision.decided_by, decision.detail) == ("press", Decider.RULE, "journalist")


def test_a_reply_to_unseen_shop_mail_is_answered_but_gets_no_meeting():
    assert sort("When will it arrive?", subject="Re: Your order has shipped").intent == "order_status"
    assert sort("Can we schedule a call next week?", subject="Re: call").reason == Reason.UNSEEN_THREAD


def test_a_follow_up_leans_on_its_anchor_and_is_not_guessed_without_one():
    decision = sort("En bestelling 1235?", earlier=ANSWERED)
    assert (decision.intent, decision.anchor) == ("order_status", ORDER)
    assert sort("En morgen?", earlier=ANSWERED).reason == Reason.NO_ANCHOR


@pytest.mark.parametrize(
    "text", ["Bestelling is binnen, bedankt!", "Heel erg bedankt voor het snelle antwoord, fijne dag nog!"]
)
def test_thanks_do_not_inherit_the_question(text):
    assert sort(text, subject=ORDER, earlier=ANSWERED).intent == OUT_OF_SCOPE


def test_a_removed_intent_goes_to_a_person_and_not_to_its_neighbour():
    sorter = Sorter(Settings(intents={"general_info": DEFAULT_INTENTS["general_info"]}))
    assert sort(ORDER, sorter).intent == OUT_OF_SCOPE
    assert sort("Wat zijn jullie openingstijden?", sorter).intent == "general_info"


def test_a_custom_intent_takes_over_a_subject_that_was_out_of_scope():
    examples = ("Hebben jullie vacatures?", "Hoe kan ik solliciteren?", "Are you hiring?")
    jobs = Intent(route="knowledge", description="Jobs.", label_nl="Werk", label_en="Jobs", examples=examples)
    sorter = Sorter(Settings(intents=DEFAULT_INTENTS | {"jobs": jobs}))
    assert sort("Zijn er op dit moment vacatures bij jullie?", sorter).intent == "jobs"
    assert sort(ORDER, sorter).intent == "order_status"


def test_a_correction_is_learnt_by_the_new_sorter_alone():
    text = "Ik zit te wachten op mijn zonnescherm. Wanneer komen de monteurs?"
    before = sort(text)
    assert sort(text, taught((text, "meeting_request"))).intent == "meeting_request" != before.intent
    assert sort(text) == before


def test_a_correction_to_out_of_scope_spares_the_everyday_question_in_it():
    hours = "Wat zijn jullie openingstijden?"
    sorter = taught((f"{hours} Ik kom mijn bitcoins brengen.", OUT_OF_SCOPE))
    assert sort(f"{hours} Ik kom mijn bitcoins brengen.", sorter).intent == OUT_OF_SCOPE
    assert sort(hours, sorter).intent == "general_info"


def test_the_latest_correction_wins_and_useless_ones_are_ignored():
    sorter = taught((ORDER, OUT_OF_SCOPE), (ORDER, "order_status"), (ORDER, "gone"), ("?!", "general_info"))
    assert sort(ORDER, sorter).intent == "order_status"


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Ik heb spaarzegels. Alvast bedankt.", "general_info"),
        ("Ik heb spaarzegels. De lamp is kapot.", OUT_OF_SCOPE),
        ("Mijn spaarzegels zijn beschadigd.", OUT_OF_SCOPE),
        ("Mijn advocaat wil spaarzegels.", OUT_OF_SCOPE),
        ("Ik heb spaarzegels en een afleverbon.", OUT_OF_SCOPE),
    ],
)
def test_an_admins_phrase_gives_an_intent_but_covers_up_nothing(text, intent):
    phrases = (Phrase("general_info", "spaarzegels", True), Phrase("order_status", "afleverbon", True))
    decision = sort(text, Sorter(Settings(), Lessons(phrases=phrases)))
    assert decision.intent == intent
    assert intent == OUT_OF_SCOPE or (decision.decided_by, decision.detail) == (Decider.PHRASE, "spaarzegels")


def test_threads_can_share_a_sorter():
    texts = [mail["text"] for mail in mails("holdout")]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(sort, texts)) == list(map(sort, texts))


def test_every_reason_and_decider_has_a_text():
    assert {*(f"why.{r}" for r in Reason), *(f"decided_by.{d}" for d in Decider)} <= entries().keys()


@given(st.text(), st.text(), st.sampled_from([(), ANSWERED]))
def test_any_text_gets_a_sound_decision(subject, text, earlier):
    decision = sort(text, subject=subject, earlier=earlier)
    assert decision.intent in (*DEFAULT_INTENTS, OUT_OF_SCOPE)
    assert decision.intent == OUT_OF_SCOPE or decision.confidence >= 0.75
    assert 0 <= decision.confidence <= 1
    assert f"why.{decision.reason}" in entries()


@pytest.mark.parametrize("name", ["\n\nJ.H. van Dam\nDam & Zonen", "\nJ. van Loon", " Annemiek", " - Josh"])
def test_a_name_after_the_mail_changes_nothing(name):
    assert sort(ORDER + name) == sort(ORDER)
