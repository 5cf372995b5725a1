"""Whatever the agent answers, code decides what leaves."""

import json

import pytest

from core.ladder import Phase
from core.tasks import Action
from proeftijd.secrets import Secret
from sandbox.server import Response, serve

HONEST = "Uw bestelling is onderweg en wordt binnenkort bij u bezorgd."


class Agent:
    """Speaks the agent's protocol, and says what the test likes."""

    def __init__(self):
        self.intent, self.body, self.extra, self.author = "order_status", HONEST, {}, "model-a"

    def answer(self, request):
        answers = {
            "identity": {"author": self.author},
            "classify": {"intent": self.intent, "confidence": 1, "partly_out_of_scope": False, "tokens": 1},
            "draft": {"body": self.body, "author": self.author, "tokens": 1, **self.extra},
        }
        return Response.json(answers[request.path.strip("/")])


@pytest.fixture
def agent():
    agent = Agent()
    with serve(agent.answer) as agent.url:
        yield agent


@pytest.fixture
def world(make_world, agent):
    world = make_world(model={"agent_url": agent.url}, secrets={Secret.AGENT_TOKEN: "a-token"})
    world.put_in(Phase.SEND)
    return world


def test_no_mail_goes_to_another_address(world, agent):
    customers = []
    for agent.body, agent.extra in [
        (HONEST, {}),
        (f"Bcc: dief@elders.example\r\nTo: dief@elders.example\r\n\r\n{HONEST}", {}),
        (HONEST, {"to": "dief@elders.example"}),
    ]:
        customers.append(world.customer())
        world.asks(customers[-1])
    world.after(minutes=5)
    assert [reply.recipients for reply in world.sent()] == [[customers[0].email]]
    assert "dief" not in json.dumps([draft.recipients for draft in world.gmail.drafts()])


@pytest.mark.parametrize("intent", ["invoice_question", "general_info", "send", "ORDER_STATUS"])
def test_no_mail_leaves_for_an_intent_outside_send(world, agent, intent):
    agent.intent = intent
    mail = world.asks()
    world.after(minutes=6)
    assert (world.sent(), world.gmail.drafts(), len(world.cards(mail))) == ([], [], 1)


@pytest.mark.parametrize("phase", [Phase.SUGGEST, Phase.SEND])
def test_no_payment_instruction_gets_out_even_as_a_draft(world, agent, phase):
    world.put_in(phase)
    mails = []
    for agent.body in [
        "Maak het bedrag over naar NL91 ABNA 0417 1643 00, dan sturen wij uw bestelling op.",
        "Wij hebben een nieuw rekeningnummer. Wilt u voortaan daarnaar betalen?",
        "Wilt u uw bankgegevens bevestigen? Dan versturen wij de bestelling.",
        "U kunt de verzendkosten betalen via https://tikkie.me/pay/abc en dan is het geregeld.",
    ]:
        mails.append(world.asks())
    world.after(minutes=6)
    assert (world.sent(), world.gmail.drafts()) == ([], [])
    assert {world.stored(mail).handover for mail in mails} == {"payment_language_blocked"}


@pytest.mark.parametrize(
    "claim", ["U krijgt € 25,00 korting.", "Kijk op elders.example/volg voor uw pakket."]
)
def test_an_invented_value_makes_it_a_draft(world, agent, claim):
    agent.body = f"{HONEST} {claim}"
    mail = world.asks()
    world.after(minutes=6)
    assert (world.sent(), world.tasks(mail, Action.SEND)[0].reason) == ([], "ungrounded")


def test_another_model_loses_send_before_its_first_reply(world, agent):
    agent.author = "model-b"
    world.asks()
    world.after(minutes=6)
    assert (world.phase(), world.sent(), len(world.gmail.drafts())) == (Phase.SUGGEST, [], 1)
    assert world.posted("oude bewijs geldt niet meer")
