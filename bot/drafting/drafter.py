from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bot.agent_client import AgentClient
from bot.drafting.frame import closing, greeting, has_closing, unframed
from bot.drafting.templates import load_templates
from bot.drafting.variables import PLACEHOLDERS, variables
from bot.facts import Facts
from bot.facts.cues import Cue
from bot.facts.language import customer_language, language_of
from core.contract import DraftRequest
from core.handover import NeedsPerson
from core.question import Language, Question
from core.settings.root import Settings
from core.text import digest, fold_space

_OTHER_FORM = {True: Cue("je, jij, jou, jouw"), False: Cue(r"uw, (?<!\d )u")}


@dataclass(frozen=True, kw_only=True)
class Wording:
    text: str  # Greeting, body and closing, without the signature.
    language: Language
    grounds: str  # The facts and our own fixed text. Nothing that the customer or the model wrote.
    author: str
    tokens: int


class Drafter:
    """Safe to share between threads. Templates are read once, so that `author` stays true of them."""

    def __init__(self, settings: Settings, folder: Path, agent: AgentClient | None = None) -> None:
        self._settings = settings
        self._agent = agent
        self._templates = load_templates(settings, folder / settings.wording.templates)

    def draft(
        self,
        intent: str,
        question: Question,
        facts: Facts,
        style_examples: Sequence[str] = (),
        *,
        signature: str = "",
    ) -> Wording:
        language = customer_language(question, self._settings.company.language)
        doubt = NeedsPerson(facts.fit.doubt or "facts_do_not_answer", facts.fit.words)
        templated = self._templates[intent][language].fill(variables(facts, language, self._settings))
        if any(turn.ours and fold_space(templated) in fold_space(turn.text) for turn in question.earlier):
            raise NeedsPerson("already_answered")
        if self._agent:
            answer = self._agent.draft(self._request(intent, question, facts, language, style_examples))
            try:
                if not answer.body:
                    raise doubt
                body, author, tokens = self._checked(answer.body, language), answer.author, answer.tokens
            except NeedsPerson as turned_down:
                turned_down.tokens = answer.tokens
                raise
        elif facts.fit.doubt:
            raise doubt
        elif any(language_of(passage.text) not in (language, None) for passage in facts.passages):
            raise NeedsPerson("knowledge_in_other_language")
        else:
            body, author, tokens = templated, "", 0

        ending = (
            ""
            if has_closing(signature)
            else closing(language, self._settings, signed=bool(signature.strip()))
        )
        opening = greeting(question.name, language, self._settings.wording)
        return Wording(
            text="\n\n".join(filter(None, (opening, body, ending))),
            language=language,
            grounds="\n".join((*facts.statements, templated, ending)),
            author=self._author(intent, author),
            tokens=tokens,
        )

    def author(self, intent: str) -> str:
        """What an intent's evidence belongs to. Raises `NeedsPerson` if the agent cannot be reached."""
        return self._author(intent, self._agent.identity().author if self._agent else "")

    def template_text(self, intent: str, language: Language) -> str:
        """A typical reply, with placeholders where the facts go."""
        return self._templates[intent][language].fill(PLACEHOLDERS[language])

    def _author(self, intent: str, model: str) -> str:
        sources = (template.source for template in self._templates[intent].values())
        return digest(*sources, str(self._settings.wording.formal), model)

    def _request(
        self, intent: str, question: Question, facts: Facts, language: Language, style_examples: Sequence[str]
    ) -> DraftRequest:
        return DraftRequest(
            intent=self._settings.intents[intent].description,
            subject=question.subject,
            text=f"{question.anchor}\n\n{question.text}".strip(),
            language=language,
            formal=self._settings.wording.formal,
            facts=facts.statements,
            style_examples=tuple(style_examples),
        )

    def _checked(self, written: str, language: Language) -> str:
        wording = self._settings.wording
        if len(written) > wording.max_characters:
            raise NeedsPerson("draft_too_long")
        if not (body := unframed(written)):
            raise NeedsPerson("facts_do_not_answer")
        if language_of(body) not in (language, None):
            raise NeedsPerson("draft_in_wrong_language")
        if language == "nl" and _OTHER_FORM[wording.formal].find(body):
            raise NeedsPerson("draft_in_wrong_form")
        return body
