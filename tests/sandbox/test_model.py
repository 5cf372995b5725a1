import openai
import pytest
from pydantic import BaseModel

from sandbox.model import Answer, FakeModel

MESSAGES = [{"role": "user", "content": '{"facts": ["Het is onderweg."]}'}]
CHOICE = {
    "type": "choice",
    "instructions": "Sort.",
    "choices": [{"value": "order_status"}, {"value": "other"}],
}


class Reply(BaseModel):
    answerable: bool
    body: str


@pytest.fixture
def model():
    with FakeModel() as model:
        yield model


@pytest.fixture
def client(model):
    with openai.OpenAI(api_key=model.api_key, base_url=model.url, max_retries=0) as client:
        yield client


def test_scripted_answers_come_first_and_then_the_facts_are_worded(model, client):
    def ask():
        return client.chat.completions.parse(model="gpt-6-sol", messages=MESSAGES, response_format=Reply)

    model.script(Answer(cut_off=True), Answer(refusal=True))
    with pytest.raises(openai.LengthFinishReasonError):
        ask()
    assert ask().choices[0].message.parsed is None
    assert ask().choices[0].message.parsed.body == "Het is onderweg."


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "object", "properties": {"a": {"type": "string"}}, "required": ["a"]},
        {"type": "object", "properties": {"a": {"type": "string"}}, "additionalProperties": False},
        {
            "type": "object",
            "properties": {"a": {"type": "object"}},
            "required": ["a"],
            "additionalProperties": False,
        },
        {"type": "string"},
    ],
)
def test_a_schema_that_is_not_strict_is_refused(client, schema):
    wanted = {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema, "strict": True}}
    with pytest.raises(openai.BadRequestError):
        client.chat.completions.create(model="gpt-6-sol", messages=MESSAGES, response_format=wanted)


def test_temperature_is_refused_as_reasoning_models_do(client):
    with pytest.raises(openai.BadRequestError, match="temperature"):
        client.chat.completions.create(model="gpt-6-sol", messages=MESSAGES, temperature=0)


def test_only_one_model_decides(client):
    decision = client.decisions.create(model="gpt-6-luna", input="Waar is mijn pakket?", questions=[CHOICE])
    assert decision.answers[0].choice == "order_status"
    with pytest.raises(openai.BadRequestError, match="gpt-6-luna"):
        client.decisions.create(model="gpt-6-sol", input="Waar is mijn pakket?", questions=[CHOICE])
