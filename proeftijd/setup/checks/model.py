"""The language model, asked through an agent as the bot would ask it."""

from collections.abc import Iterator
from pathlib import Path

from bot.agent_client import AgentClient
from core.catalogue import Texts
from core.contract import ClassifyRequest, DraftRequest, Failure, IntentBrief
from core.handover import NeedsPerson
from core.settings.root import Settings
from proeftijd.setup.findings import Fault, Finding, Level

_INTENT = IntentBrief(name="general_info", description="Asks a general question, such as opening hours.")
_SUBJECT, _TEXT = "Opening hours", "Are you open on Monday?"
_MENDS: dict[str, str] = {
    Failure.KEY_REJECTED: "Make a new key at the vendor, for `proeftijd connect model`.",
    Failure.NOT_FOUND: "Set model.name to a model that your account offers.",
    Failure.BUSY: "Check your credit at the vendor, or try again in a minute.",
    Failure.AGENT_UNREACHABLE: "Start `proeftijd agent`, and check model.agent_url.",
    Failure.AGENT_TOKEN_REJECTED: "Give the bot and the agent the same PROEFTIJD_AGENT_TOKEN.",
}


def answers(agent: AgentClient | None) -> Iterator[Finding]:
    if agent:
        yield Finding(Level.OK, _try_out(agent))
    else:
        message = "There is no model key, so the built-in classifier and the templates do the work."
        yield Finding(Level.NOTE, message, "To use a model, run `proeftijd connect model`.")


def vet_key(folder: Path, settings: Settings) -> str:
    from proeftijd.offline.workbench import configured_agent  # Slow to import, and rarely needed.

    with configured_agent(folder, settings) as agent:
        assert agent
        return _try_out(agent)


def _try_out(agent: AgentClient) -> str:
    try:
        agent.classify(ClassifyRequest(subject=_SUBJECT, text=_TEXT, intents=(_INTENT,)))
        agent.draft(
            DraftRequest(
                intent=_INTENT.description,
                subject=_SUBJECT,
                text=_TEXT,
                language="en",
                formal=True,
                facts=("We are open on Monday.",),
            )
        )
    except NeedsPerson as failure:
        cause = Texts("en")(f"why.{failure.reason}").partition(". ")[0]
        mend = _MENDS.get(failure.reason, "Check model.name, model.base_url and the internet connection.")
        raise Fault(cause, mend) from None
    return "The model sorted and answered a made-up mail."
