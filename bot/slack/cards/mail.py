"""The one card of a mail, and the dialog that shows all of it."""

from collections.abc import Iterator

from bot.slack import blocks
from bot.slack.blocks import Block, Markup, Message, clip, context, join, plain, section, width
from bot.slack.cards.diff import word_diff
from bot.slack.cards.status import Story, headline, not_sent_because, status, story_of
from bot.slack.ids import Click, Dialog
from bot.slack.look import Look
from core.intents import OUT_OF_SCOPE
from core.ladder import Fate, Phase
from core.tasks import WAITING, State
from core.text import fold_space
from storage.tables import Draft, Mail
from storage.transaction import Transaction

_MAIL_PREVIEW = 600
_DRAFT_PREVIEW = 1200
_FACTS_PREVIEW = 400
_SECTIONS_A_TEXT = 10


def mail_card(tx: Transaction, look: Look, mail: Mail) -> Message:
    story = story_of(tx, mail)
    layout = _Layout(tx, look, story, whole=False)
    title = headline(tx, look, story)
    return Message(join([title, clip(fold_space(story.text.subject), 100)]), layout.blocks(title))


def mail_dialog(tx: Transaction, look: Look, mail: Mail, remark: Markup | None = None) -> Block:
    story = story_of(tx, mail)
    shown = _Layout(tx, look, story, whole=True).blocks(headline(tx, look, story))
    return blocks.modal(
        Dialog.MAIL,
        look.texts("dialog.mail", id=mail.id),
        [section(remark), *shown] if remark else shown,
        about=look.ref(mail.id).dump(),
        close=look.texts("dialog.close"),
    )


class _Layout:
    def __init__(self, tx: Transaction, look: Look, story: Story, *, whole: bool) -> None:
        self._tx, self._look, self._story, self._whole = tx, look, story, whole
        self._shortened = False

    def blocks(self, title: Markup) -> list[Block]:
        look, story = self._look, self._story
        shown = [section(title), *self._mail()]
        if story.draft:
            shown += self._draft(story.draft)
        shown.append(section(join([status(look, story), not_sent_because(look, story)], "\n")))
        if self._shortened:
            shown.append(context(look.say("card.rest_in_gmail" if self._whole else "card.shortened")))
        return [*shown, blocks.actions(self._buttons(), look.ref(story.mail.id).dump()), self._footer()]

    def _mail(self) -> Iterator[Block]:
        story, text = self._story, self._story.text
        if story.mail.handover:
            why = self._look.why(story.mail.handover)
            yield section(f"{why} ({clip(fold_space(text.detail), 200)})" if text.detail else why)
        if text.address or text.subject:
            yield context(clip(fold_space(story.sender), 200), clip(fold_space(text.subject), 300))
        yield from self._text(text.new_text, _MAIL_PREVIEW)
        if story.mail.has_attachment:
            yield context(self._look.say("card.attachment"))

    def _draft(self, draft: Draft) -> Iterator[Block]:
        look, text = self._look, self._tx.drafts.text(draft.id)
        if not text.text:
            yield context(look.say("card.text_gone"))
            return
        yield blocks.divider()
        diff = word_diff(text.text, text.sent, _DRAFT_PREVIEW) if draft.distance else None
        if diff:
            yield from (context(look.say("card.edit")), diff)
        if self._whole or not diff:
            yield context(look.say("card.reply" if draft.fate is Fate.AUTOMATIC else "card.draft"))
            yield from self._text(text.text, _DRAFT_PREVIEW)
        if draft.distance and (self._whole or not diff):
            yield context(look.say("card.sent"))
            yield from self._text(text.sent, _MAIL_PREVIEW)
        if (facts := "\n".join(text.facts)) and (self._whole or draft.distance is None):
            limit = blocks.SECTION_LIMIT if self._whole else _FACTS_PREVIEW
            self._shortened |= width(facts) > limit
            yield context(look.say("card.facts"), clip(facts, limit))
        if draft.fate is Fate.OPEN and not draft.facts_fresh:
            yield context(look.say("card.old_facts"))
        if ratings := self._tx.drafts.ratings(draft.id):
            latest = list(ratings.items())[-10:]
            yield context(
                join(join(["👍" if good else "👎", look.person(user)], " ") for user, good in latest)
            )
        if text.feedback:
            yield context(look.say("card.feedback"), clip(text.feedback, 1000))

    def _text(self, text: str, preview: int) -> list[Block]:
        if self._whole:
            parts, fitted = blocks.sections(text.strip(), _SECTIONS_A_TEXT)
        else:
            # Empty lines cost a phone half its screen.
            compact = "\n".join(filter(str.strip, text.splitlines()))
            parts, fitted = [section(clip(compact, preview))] if compact else [], width(compact) <= preview
        self._shortened |= not fitted
        return parts

    def _buttons(self) -> Iterator[Block]:
        look, story, mail = self._look, self._story, self._story.mail
        if story.draft:
            yield look.button(Click.RIGHT, story.draft.id)
            yield look.button(Click.WRONG, story.draft.id, style="danger")
        if story.send and story.send.state in WAITING:
            yield look.button(Click.CANCEL, story.send.id, label="stop_send")
        if story.waits_for_person:
            yield from self._handover_buttons()
        elif not mail.closed_at and not (story.send and story.task is story.send):
            yield look.button(Click.CLOSE, mail.id)
        if not self._whole and (self._shortened or (story.draft and story.draft.distance is not None)):
            yield look.button(Click.OPEN, mail.id, label="read_all")
        yield look.gmail_button(mail.thread_id)
        yield self._intent_menu()

    def _handover_buttons(self) -> Iterator[Block]:
        look, mail, task = self._look, self._story.mail, self._story.task
        yield (
            look.button(Click.RELEASE, mail.id)
            if mail.claimed_by
            else look.button(Click.CLAIM, mail.id, style="primary")
        )
        yield look.button(Click.CLOSE, mail.id)
        failed = task and task.state is State.FAILED and not task.has_left
        if task and failed and task.retries < look.settings.sending.max_retries:
            retry = look.button(Click.RETRY, look.ref(task.id, round=task.retries))
            yield look.confirmed(retry, look.texts("dialog.retry", why=look.why(task.reason)))

    def _intent_menu(self) -> Block:
        look = self._look
        others = [name for name in (*look.settings.intents, OUT_OF_SCOPE) if name != self._story.mail.intent]
        return {
            "type": "static_select",
            "action_id": str(Click.OTHER_INTENT),
            "placeholder": plain(look.texts("button.other_intent")),
            "options": [{"text": plain(look.intent(name), 75), "value": name} for name in others],
        }

    def _footer(self) -> Block:
        look, story = self._look, self._story
        parts: list[object] = [look.say("card.number", id=story.mail.id), sorted_by(look, story.mail)]
        if (
            story.send
            and story.task is story.send
            and self._tx.ladder.rung(story.send.intent or "").phase is Phase.SEND
        ):
            parts.append(look.say("card.wrong_demotes"))
        return context(join(parts))


def sorted_by(look: Look, mail: Mail) -> Markup | None:
    if mail.decided_by is None:
        return None
    decider = look.say("card.sorted_by", decider=look.texts(f"decided_by.{mail.decided_by}"))
    is_guess = mail.confidence is not None and mail.intent != OUT_OF_SCOPE
    return join(
        [decider, is_guess and look.say("card.sure", share=look.share(round(mail.confidence or 0, 2)))], ", "
    )


def mail_line(tx: Transaction, look: Look, mail: Mail) -> Block:
    """One mail in a list, with a button that opens it."""
    text = tx.mails.text(mail.id)
    about = " · ".join(
        filter(None, [clip(fold_space(text.name or text.address), 60), clip(fold_space(text.subject), 100)])
    )
    return section(about or look.texts("card.number", id=mail.id), look.button(Click.OPEN, mail.id))


def mail_item(tx: Transaction, look: Look, mail: Mail) -> list[Block]:
    story = story_of(tx, mail)
    why = (
        look.why(mail.handover)
        if story.waits_for_person and not mail.claimed_by
        else status(look, story, brief=True)
    )
    ratings = (
        "".join("👍" if good else "👎" for good in tx.drafts.ratings(story.draft.id).values())
        if story.draft
        else ""
    )
    return [mail_line(tx, look, mail), context(join([headline(tx, look, story), why, ratings[:20]]))]
