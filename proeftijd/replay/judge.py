"""What the service would do with each customer's mail, by the service's own sorting, drafting and checks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from bot.flows.mail.deciding import Answer
from bot.flows.mail.routing import Handover
from core.intents import OUT_OF_SCOPE
from core.mail import Company
from core.tasks import Refusal
from gateway.case import Case
from gateway.checks import FOR_SENDS, first_refusal, judge
from gmail.client import ThreadMessage
from proeftijd.offline.workbench import Workbench
from proeftijd.replay.conversation import Asked, Conversation
from promotion.comparison import Comparison, compare

# These say that today's facts lack what the mail needs, and nothing about the mail itself.
_NO_FACTS = frozenset(
    {
        "no_record",
        "number_not_theirs",
        "delivery_overdue",
        "lookup_failed",
        "unreadable_record",
        "no_calendar",
        "no_knowledge",
    }
)
# The gateway's other checks depend on the moment of sending.
_LASTING = frozenset(
    {Refusal.PAYMENT_LANGUAGE_BLOCKED, Refusal.SENDER_NOT_VERIFIED, Refusal.NEEDS_READER, Refusal.UNGROUNDED}
)


class Way(StrEnum):
    DRAFTED = "drafted"
    NO_FACTS = "no_facts"
    PERSON = "person"


@dataclass(frozen=True, kw_only=True)
class Outcome:
    asked: Asked
    intent: str
    way: Way
    reason: str = ""  # Why there is no draft.
    detail: str = ""
    draft: str = ""
    comparison: Comparison | None = None
    refusal: Refusal | None = None  # What would keep a reply from leaving by itself, even in Send.


@dataclass(frozen=True, kw_only=True)
class Judge:
    bench: Workbench
    company: Company
    now: datetime
    signature: str
    first_written_to: Mapping[str, datetime]

    def outcomes(self, conversation: Conversation) -> list[Outcome]:
        found: dict[Asked, Outcome] = {}
        for asked in conversation.asked:
            with_person = any(
                found[one].way is Way.PERSON or one.address != asked.address for one in asked.unanswered
            )
            try:
                found[asked] = self._outcome(asked, with_person=with_person)
            except Exception:  # As in the service, a mail that trips the code goes to a person.
                found[asked] = Outcome(
                    asked=asked, intent=OUT_OF_SCOPE, way=Way.PERSON, reason=Handover.KEPT_FAILING
                )
        return list(found.values())

    def _outcome(self, asked: Asked, *, with_person: bool) -> Outcome:
        decision, answer = self.bench.handle(
            asked.question(), self.now, with_person=with_person, signature=self.signature
        )
        outcome = Outcome(asked=asked, intent=decision.intent, way=Way.PERSON)
        if not isinstance(answer, Answer):
            if answer.reason not in _NO_FACTS:
                return replace(outcome, reason=answer.reason)
            return replace(
                outcome,
                way=Way.NO_FACTS,
                reason=answer.reason,
                detail=answer.detail,
                refusal=self._refusal(asked),
            )
        draft = answer.wording.text
        refusal = self._refusal(asked, draft, answer.wording.grounds)
        if refusal is Refusal.PAYMENT_LANGUAGE_BLOCKED:
            return replace(outcome, reason=refusal)
        comparison = self._compare(asked, draft)
        signed = f"{draft}\n\n{self.signature}".strip()
        return replace(outcome, way=Way.DRAFTED, draft=signed, comparison=comparison, refusal=refusal)

    def _compare(self, asked: Asked, draft: str) -> Comparison | None:
        if asked.reply is None or asked.overtaken:
            return None
        rewritten_at = self.bench.settings.ladder.rewritten_at
        return compare(
            draft, asked.reply, signature=self.signature, rewritten_at=rewritten_at, today=self.now.date()
        )

    def _refusal(self, asked: Asked, draft: str = "", grounds: str = "") -> Refusal | None:
        rules = self.bench.settings.sending
        mail = ThreadMessage(id="", labels=frozenset(), received_at=self.now, envelope=asked.envelope)
        known = self.first_written_to.get(asked.address, asked.at) < asked.at
        case = Case(
            now=self.now,
            rules=rules,
            company=self.company,
            thread=(mail,),
            mail=mail,
            signature=self.signature,
            address=asked.address,
            mail_text=asked.body,
            has_attachment=asked.has_attachment,
            machine_mail_ids=frozenset(),
            reply=draft,
            grounds=grounds,
            facts_fresh=True,
            facts_confirmed_at=self.now,
            graduated=True,
            paused=False,
            approved_by_person=False,
            sent_to_address_today=0,
            sent_in_thread=0,
            sent_this_hour=0,
            known_contacts=frozenset([asked.address] if known else []),
        )
        # Before `init` no domain is listed, which says nothing of how the company will run.
        wanted = _LASTING | {Refusal.DOMAIN_NOT_ALLOWLISTED} if rules.allowed_domains else _LASTING
        return first_refusal(judge(case, [check for check in FOR_SENDS if check[0] in wanted]))
