"""`/proeftijd rules` and `try`: the phrases that sort mail and route questions, and their effect."""

from collections.abc import Mapping, Sequence

from bot.ask import Asked, AskTopic, route, shipped_ask_phrases
from bot.flows.mail import budget
from bot.flows.names import intent_names, spelling
from bot.flows.team.roles import Role, require
from bot.flows.trust import teaching
from bot.rules import InvalidPhrase, PhraseBook, shipped_phrases, validate_phrase
from bot.slack.blocks import Message, bold, code, context, escape, join, note, section, sections
from bot.slack.commands.words import Usage, one_of
from bot.slack.look import Look
from bot.slack.office import Caller
from core.catalogue import entries
from core.lessons import Phrase
from core.question import Question
from core.settings.root import Settings
from storage.tables import Lesson, LessonKind
from storage.transaction import Transaction

_ADDS = {"add": True, "toevoegen": True, "remove": False, "verwijderen": False}


def rules(caller: Caller, words: list[str]) -> Message:
    if words and words[0].lower() in _ADDS:
        return _change(caller, words)
    look, settings = caller.look, caller.desk.settings
    with caller.desk.database.read() as tx:
        book = _book(tx, settings)
    if not words:
        lines = (
            join([code(target), _label(look, target), str(len(book.phrases(target)))])
            for target in _shipped(settings)
        )
        title = look.say("command.rules")
        hints = context(look.say("help.rules"), look.say("ask.rules"))
        return Message(title, [section(title), section(join(lines, "\n")), hints])
    target = one_of(words, _targets(caller.look))
    phrases = book.phrases(target)[::-1]
    title = look.say("command.rules_of", target=code(target), count=len(phrases))
    listed, whole = sections(", ".join(phrases), 3)
    return Message(
        title, [section(title), *listed, *([] if whole else [context(look.say("command.more_rules"))])]
    )


def try_sentence(caller: Caller, words: list[str]) -> Message:
    if not words:
        raise Usage
    if words[0].lower() in ("ask", "ask:"):
        return _try_question(caller, words[1:])
    look = caller.look
    with caller.desk.database.read() as tx:
        lessons = teaching.for_sorting(tx.lessons.ever_adopted(), tx.now)
        with_model = not budget.is_spent(tx, caller.desk.settings)
    decision = caller.desk.brain.sorter(lessons, with_model=with_model).sort(Question(text=" ".join(words)))
    with caller.desk.database.write() as tx:
        budget.spend(tx, caller.desk.settings, None, decision.tokens)
    title = join([bold(look.intent(decision.intent)), look.why(decision.reason)])
    decider = look.say("card.sorted_by", decider=look.texts(f"decided_by.{decision.decided_by}"))
    guess = decision.best and join(
        [look.intent(decision.best), look.share(round(decision.confidence, 2))], " "
    )
    return Message(title, [section(title), context(join([decider, guess]), decision.detail)])


def _try_question(caller: Caller, words: list[str]) -> Message:
    if not words:
        raise Usage
    with caller.desk.database.read() as tx:
        changes = teaching.for_asking(tx.lessons.ever_adopted(), tx.now)
    # As if after an earlier turn, so that a correction can be tried too.
    request = route(" ".join(words), [Asked(AskTopic.KNOWLEDGE, "")], caller.desk.settings.team, changes)
    title = caller.look.say("ask.tried", topic=code(request.topic))
    return Message(title, [section(title), *([context(request.phrase)] if request.phrase else [])])


def _change(caller: Caller, words: list[str]) -> Message:
    look, settings = caller.look, caller.desk.settings
    require(Role.ADMIN, caller.user, settings)
    if len(words) < 3:
        raise Usage
    target = one_of(words[1:2], _targets(caller.look))
    phrase = Phrase(target, " ".join(words[2:]).strip("\"'“”‘’`"), _ADDS[words[0].lower()])
    with caller.desk.database.write() as tx:
        try:
            validate_phrase(phrase, _book(tx, settings), _shipped(settings), look.texts)
        except InvalidPhrase as problem:
            return note(escape(problem))
        kind = LessonKind.ADD_PHRASE if phrase.added else LessonKind.REMOVE_PHRASE
        task = teaching.teach(tx, Lesson(kind=kind, target=target, text=phrase.text), caller.user)
        change = tx.ladder.change_by(task.id)
    done = look.say(f"done.{kind}", target=code(target), id=change and change.id)
    return Message(done, [section(done), context(phrase.text)])


def _label(look: Look, target: str) -> str:
    if target in look.settings.intents:
        return look.intent(target)
    return look.texts(f"topic.{target}") if f"topic.{target}" in entries() else ""


def _book(tx: Transaction, settings: Settings) -> PhraseBook:
    adopted = tx.lessons.ever_adopted()
    changes = (*teaching.for_sorting(adopted, tx.now).phrases, *teaching.for_asking(adopted, tx.now))
    return PhraseBook(_shipped(settings), changes)


def _shipped(settings: Settings) -> Mapping[str, Sequence[str]]:
    return {**shipped_phrases(), **dict.fromkeys(settings.intents, ()), **shipped_ask_phrases()}


def _targets(look: Look) -> dict[str, str]:
    known = {
        spelling(name): target
        for target in _shipped(look.settings)
        for name in (_label(look, target), target)
        if name
    }
    return intent_names(look.settings) | known
