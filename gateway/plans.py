"""How each action is carried out.

A plan first reads Gmail. The function that it returns then runs in the transaction that starts the task,
and gives either the write to make or the reason not to.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

from core.catalogue import Texts
from core.ladder import Phase
from core.mail import Company
from core.settings.root import Settings
from core.tasks import Action, Ending, Refusal
from gateway import checks
from gateway.case import Case
from gateway.reply import compose
from gateway.writer import Writer
from gmail.client import Alias, GmailClient, ThreadMessage
from storage.database import Database
from storage.tables import MailKind, Task
from storage.transaction import Transaction


@dataclass(frozen=True)
class Ruling:
    outcome: Callable[[], str] | Refusal | Ending
    verdicts: dict[Refusal, checks.Verdict] = field(default_factory=dict)


Plan = Callable[[Transaction, Task], Ruling]


@dataclass(frozen=True)
class Planner:
    settings: Settings
    database: Database
    gmail: GmailClient
    writer: Writer

    def plan(self, task: Task) -> Plan:
        with self.database.read() as tx:
            mail = tx.mails.get(task.mail_id)
            placed_as = tx.drafts.get(task.draft_id).gmail_id if task.draft_id else None
        match task.action:
            case Action.LABEL:
                name = f"{self.settings.mailbox.label_prefix}/{task.intent}"
                return _always(partial(self.writer.label, mail.gmail_id, name, off=task.takes_label_off))
            case Action.DELETE_DRAFT:
                return self._delete(task.input.get("gmail_id", placed_as))  # A retry keeps to its target.
            case _:
                return self._reply(mail.gmail_id, mail.thread_id, automatic=task.action is Action.SEND)

    def _delete(self, gmail_id: str | None) -> Plan:
        draft_id = gmail_id and self.writer.find_draft(gmail_id)
        if not (gmail_id and draft_id):
            return _always(Ending.NOT_OUR_DRAFT)

        def rule(tx: Transaction, task: Task) -> Ruling:
            task.input = {"gmail_id": gmail_id}
            return Ruling(partial(self.writer.delete_draft, draft_id, gmail_id))

        return rule

    def _reply(self, gmail_id: str, thread_id: str, *, automatic: bool) -> Plan:
        company = self.gmail.company()
        thread = self.gmail.thread(thread_id, then=["messages.send" if automatic else "drafts.create"])
        mail = next((message for message in thread if message.id == gmail_id), None)
        if mail is None:
            return _always(Refusal.THREAD_CHANGED)
        alias = self.gmail.alias_for(mail.envelope.recipients)

        def rule(tx: Transaction, task: Task) -> Ruling:
            case = self._case(tx, task, company, thread, mail, alias)
            verdicts = checks.judge(case, checks.FOR_SENDS if automatic else checks.FOR_DRAFTS)
            if refusal := checks.first_refusal(verdicts):
                return Ruling(refusal, verdicts)
            footer = self._footer(tx.drafts.text(task.draft_id).language) if automatic else ""
            raw = compose(
                mail.envelope, alias, case.reply, task_id=task.id, automatic=automatic, footer=footer
            )
            return Ruling(
                partial(self.writer.send if automatic else self.writer.place_draft, thread_id, raw), verdicts
            )

        return rule

    def _footer(self, language: str) -> str:
        texts = Texts("en" if language == "en" else "nl")
        return texts("reply.automatic") if self.settings.sending.say_automatic else ""

    def _case(
        self,
        tx: Transaction,
        task: Task,
        company: Company,
        thread: list[ThreadMessage],
        mail: ThreadMessage,
        alias: Alias,
    ) -> Case:
        stored, text = tx.mails.get(task.mail_id), tx.mails.text(task.mail_id)
        draft, wording = tx.drafts.get(task.draft_id), tx.drafts.text(task.draft_id)
        rung = tx.ladder.rung(draft.intent)
        known = tx.mails.in_thread(stored.thread_id)
        unanswered = [one for one in known if one.is_unanswered and one.id < stored.id]
        # No cap applies to a draft, and counting keeps the mailbox locked.
        begun: Callable[..., int] = tx.tasks.sends_begun if task.action is Action.SEND else lambda **_: 0
        return Case(
            now=tx.now,
            rules=self.settings.sending,
            company=company,
            thread=tuple(thread),
            mail=mail,
            signature=alias.signature,
            address=text.address,
            mail_text=f"{text.subject}\n{text.new_text}\n{text.anchor}",
            unanswered_ids=frozenset(one.gmail_id for one in unanswered),
            has_attachment=any(one.has_attachment for one in (stored, *unanswered)),
            machine_mail_ids=frozenset(one.gmail_id for one in known if one.kind is MailKind.MACHINE),
            reply=wording.text,
            grounds=wording.grounds,
            facts_fresh=draft.facts_fresh,
            facts_confirmed_at=draft.facts_confirmed_at,
            graduated=rung.phase is Phase.SEND and rung.epoch == draft.epoch,
            paused=tx.mailbox.paused_by is not None,
            approved_by_person=task.approved_by is not None,
            sent_to_address_today=begun(within=timedelta(days=1), address=text.address),
            sent_in_thread=begun(thread_id=stored.thread_id),
            sent_this_hour=begun(within=timedelta(hours=1)),
            known_contacts=frozenset(
                tx.mails.known_contacts({text.address, *checks.domains_in(thread, wording.text)})
            ),
        )


def _always(outcome: Callable[[], str] | Refusal | Ending) -> Plan:
    return lambda _tx, _task: Ruling(outcome)
