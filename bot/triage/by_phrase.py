"""An intent that an admin tied to a phrase."""

from collections.abc import Collection

from bot.rules import PhraseBook
from bot.triage.built_in import BuiltIn
from bot.triage.clauses import clauses
from bot.triage.cues import warnings
from bot.triage.decision import Decider, Guess, Reason


class ByPhrase:
    """A phrase speaks for its own clause. The rest of the mail must still be harmless."""

    def __init__(self, book: PhraseBook, intents: Collection[str], built_in: BuiltIn) -> None:
        self._book = book
        self._intents = intents
        self._built_in = built_in

    def guess(self, subject: str, text: str) -> Guess | None:
        found = [match for match in self._book.matches(text).values() if match.target in self._intents]
        if not found:
            return None
        intent, phrase = found[0].target, found[0].phrase
        rivals = Reason.SEVERAL_INTENTS if len(found) > 1 else None
        rest = [part for part in clauses(f"{subject}\n\n{text}") if not self._vouched_for(part, intent)]
        if not rivals and not self._built_in.is_harmless(rest, intent):
            return None
        return Guess(best=intent, confidence=1, decided_by=Decider.PHRASE, objection=rivals, detail=phrase)

    def _vouched_for(self, clause: str, intent: str) -> bool:
        match = self._book.first(clause, [intent])
        return match is not None and warnings(clause) <= warnings(match.phrase)
