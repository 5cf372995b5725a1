"""The real agent between the bot and the model's stand-in."""

import json
import socket
import threading

import pytest
import uvicorn

from agent.service import create_app
from bot.flows.trust import teaching
from core.ladder import Phase
from core.question import Question
from core.settings.model import ModelSettings
from proeftijd.offline.workbench import workbench
from proeftijd.secrets import Secret
from sandbox.model import Answer, FakeModel
from storage.tables import Lesson, LessonKind
from tests.world import ADMIN, MEMBER, ON_CALL, words

TOKEN = "a-long-enough-token-for-the-agent"


@pytest.fixture
def model():
    with FakeModel() as model, socket.create_server(("127.0.0.1", 0)) as listener:
        app = create_app(ModelSettings(base_url=model.url), api_key=model.api_key, token=TOKEN)
        server = uvicorn.Server(uvicorn.Config(app, log_config=None))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        model.agent_url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        yield model
        server.should_exit = server.force_exit = True
        thread.join()


@pytest.fixture
def make_world(make_world, model):
    return lambda **settings: make_world(
        model={"agent_url": model.agent_url, **settings}, secrets={Secret.AGENT_TOKEN: TOKEN}
    )


def test_a_drafted_mail_costs_two_calls_and_machine_mail_and_stop_rules_none(world, model):
    world.asks(headers={"Auto-Submitted": "auto-replied"})
    world.asks(text="Mijn advocaat neemt contact op.")
    assert model.requests == []
    world.put_in(Phase.SEND)
    world.command(ADMIN, "rules add legal gouden kwispel")
    customer = world.customer()
    world.asks(customer)
    world.after(minutes=5)
    assert (len(model.requests), len(world.sent())) == (2, 1)
    assert customer.email not in words([call.arguments for call in model.requests])


@pytest.mark.parametrize("answer", [Answer(refusal=True), Answer(raw=b"{oops")], ids=["refusal", "malformed"])
def test_an_unusable_answer_sends_the_mail_to_a_person(world, model, answer):
    model.script(answer)
    assert world.stored(world.asks()).handover.startswith("model_")


def test_a_model_that_keeps_failing_sounds_the_alarm(world, model):
    model.faults.fail("decisions", 500, times=3)
    for _ in range(3):
        world.asks()
    world.run("alarms", "post")
    assert "taalmodel reageert niet" in words(world.slack.messages(ON_CALL))


def test_past_the_daily_budget_mail_goes_to_a_person_until_tomorrow(make_world, model):
    world = make_world(daily_tokens=1)
    world.asks()
    assert (world.stored(world.asks()).handover, len(model.requests)) == ("budget_spent", 2)
    world.run("alarms", "post")
    assert "dagbudget" in words(world.slack.messages(ON_CALL))
    world.after(days=1)
    assert world.stored(world.asks()).handover is None


def test_a_draft_that_is_turned_down_counts_against_the_budget_too(world, model):
    model.script(Answer(), Answer(answerable=False))
    mail = world.stored(world.asks())
    assert mail.handover == "facts_do_not_answer"
    assert mail.tokens > sum(len(json.dumps(call.arguments)) // 4 for call in model.requests)


def test_the_model_sees_a_corrected_mail_only_as_an_admin_worded_and_approved_it(world, model):
    def next_request():
        before = len(model.requests)
        world.asks()
        return words(model.requests[before].arguments)

    mail = world.asks(text="Waar blijft bestelling {order} voor tante Geheim?")
    world.click(MEMBER, world.card(mail), "other_intent", "general_info")
    assert "Geheim" not in next_request()
    [stale] = world.posted("Voorbeeld voor het taalmodel")
    assert "beheerder" in world.click(MEMBER, stale, "edit_lesson")
    world.click(ADMIN, stale, "edit_lesson")
    dialog = world.slack.view(ADMIN)
    world.acts(world.slack.submit_view, ADMIN, {"text": "Een schoon voorbeeld"})
    assert "errors" in world.acts(world.slack.submit_view, ADMIN, {"text": "Geheim"}, dialog)
    assert "wacht niet" in world.click(ADMIN, stale, "approve")
    world.click(ADMIN, world.posted("Voorbeeld voor het taalmodel")[0], "approve")
    request = next_request()
    assert ("Een schoon voorbeeld" in request, "Geheim" in request) == (True, False)


def test_the_service_and_explain_give_the_model_the_same_style_examples(world, model):
    with world.database.write() as tx:
        teaching.teach(tx, Lesson(kind=LessonKind.STYLE, target="order_status", text="Geniet ervan!"), ADMIN)
    customer = world.customer()
    world.asks(customer)
    with workbench(world.folder) as bench:
        bench.handle(Question(text="Waar blijft mijn bestelling?", address=customer.email), world.clock())
    drafts = [call for call in model.requests if call.method == "chat/completions"]
    assert ["Geniet ervan!" in words(call.arguments) for call in drafts] == [True, True]


def test_a_follow_up_does_not_close_a_mail_of_an_intent_in_suggest(world, model):
    world.put_in(Phase.SEND)
    world.put_in(Phase.SUGGEST, "general_info")
    customer = world.customer()
    first = world.asks(customer, "Wat zijn jullie openingstijden?", subject="Vraag")
    assert (world.stored(first).intent, len(world.gmail.drafts())) == ("general_info", 1)
    # The model overlooks that the merged text needs two intents.
    model.default = Answer(intent="order_status", confidence=0.95, body="Uw bestelling is verzonden.")
    world.asks(customer, reply_to=first, subject="Re: Vraag")
    world.after(minutes=6)
    assert (world.sent(), len(world.gmail.drafts())) == ([], 1)


def test_trying_a_sentence_spends_from_the_days_budget_and_stops_at_it(make_world, model):
    world = make_world(daily_tokens=1)
    for _ in range(3):
        world.command(MEMBER, "try Komt mijn pan deze week nog?")
    assert len(model.requests) == 1
