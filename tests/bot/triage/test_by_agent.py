import json

import pytest

from bot.agent_client import AgentClient
from bot.triage import Decider, Reason, Sorter
from core.contract import Failure
from core.intents import DEFAULT_INTENTS, OUT_OF_SCOPE
from core.lessons import Example, Lessons, Phrase
from core.question import Question
from core.settings.root import Settings
from sandbox.server import Response, serve

SURE = {"intent": "order_status", "confidence": 0.9, "partly_out_of_scope": False, "tokens": 7}


def sort(text, answer=SURE, settings=None, **lessons):
    asked = []

    def agent(request):
        asked.append(json.loads(request.body))
        return Response.json(answer)

    with serve(agent) as url:
        sorter = Sorter(settings or Settings(), Lessons(**lessons), AgentClient(url, "token", 20))
        return sorter.sort(Question(text=text)), asked


@pytest.mark.parametrize(
    ("change", "intent", "reason"),
    [
        ({}, "order_status", Reason.RECOGNISED),
        ({"confidence": 0.75}, "order_status", Reason.RECOGNISED),
        ({"confidence": 0.74}, OUT_OF_SCOPE, Reason.LOW_CONFIDENCE),
        ({"partly_out_of_scope": True}, OUT_OF_SCOPE, Reason.PARTLY_OUT_OF_SCOPE),
        ({"intent": OUT_OF_SCOPE}, OUT_OF_SCOPE, Reason.NOT_IN_SCOPE),
        ({"intent": "refund"}, OUT_OF_SCOPE, Failure.UNKNOWN_INTENT),
        ({"confidence": "high"}, OUT_OF_SCOPE, Failure.MALFORMED),
    ],
)
def test_only_a_sure_and_whole_answer_is_accepted(change, intent, reason):
    decision, _ = sort("Waar is mijn pakket?", SURE | change)
    assert (decision.intent, decision.reason, decision.decided_by) == (intent, reason, Decider.AGENT)


def test_tokens_are_counted_even_if_a_person_gets_the_mail():
    assert sort("Waar is mijn pakket?", SURE | {"intent": OUT_OF_SCOPE})[0].tokens == 7


@pytest.mark.parametrize("text", ["Mijn advocaat wacht op het pakket.", "Ik heb spaarzegels."])
def test_a_rule_or_a_phrase_costs_no_call(text):
    assert sort(text, phrases=(Phrase("general_info", "spaarzegels", added=True),))[1] == []


def test_only_approved_examples_reach_the_agent():
    intents = {
        "order_status": DEFAULT_INTENTS["order_status"].model_copy(update={"examples": ("Komt hij?",)})
    }
    examples = (
        Example("Jan de Vries wacht", "order_status", False),
        Example("Al weg?", "order_status", True),
    )
    _, (request,) = sort("Waar is mijn pakket?", settings=Settings(intents=intents), examples=examples)
    assert [brief["examples"] for brief in request["intents"]] == [["Al weg?", "Komt hij?"]]
