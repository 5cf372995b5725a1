"""Whether a mail asks what one kind of record can tell, and no more."""

from dataclasses import dataclass

from bot.facts.cues import Cue, asks, whole
from bot.facts.values import Fit
from core.handover import NeedsPerson
from core.keywords import keywords
from core.question import Question
from core.sentences import sentences

_FOR_HELP = Cue("""
    help*, nakijken, na te kijken, kijken, uitzoeken, uit te zoeken, nagaan, controleren, check*, look
    laten weten, laat ... weten, let ... know, vertellen, zeggen, aangeven, doorgeven, inform*, update
    nieuws, news, idee, idea, klopt, correct, right, normaal, normal, mogelijk, possible, lukt, lukken
    advise, confirm, bevestigen, aan de hand, going on, happen*, mis ?gegaan, hoe (staat|zit|gaat) het
    alles goed, gemist, over het hoofd, miss(ed|ing) something, zorgen maken, worr*
    (is|zou) dat ... (iets|kunnen), (dat|die|deze|hem|het)( \\w+){0,4} (sturen|mailen|regelen)
    (re)?send (it|that|one), up for
""")


@dataclass(frozen=True, kw_only=True)
class Scope:
    subject: Cue  # What the record tells.
    trouble: Cue  # Needs a person, wherever it stands.
    extras: Cue  # Beyond the record if it is asked for; often mere background if it is only told.

    def fit(self, question: Question) -> Fit:
        if words := self.trouble.find(whole(question)):
            raise NeedsPerson("beyond_the_record", words)
        for sentence in filter(asks, sentences(question.text) or [question.subject]):
            if words := self.extras.find(sentence):
                return Fit(doubt="beyond_the_record", words=words)
            understood = self.subject.find(sentence) or _FOR_HELP.find(sentence)
            if sentence.endswith("?") and keywords(sentence) and not understood:
                return Fit(doubt="beyond_the_record", words=sentence[:100])
        if not any(map(self.subject.find, (question.text, question.subject, question.anchor))):
            return Fit(doubt="beyond_the_record")
        if words := self.extras.find(whole(question)):
            return Fit(caveat="aside", words=words)
        return Fit()
