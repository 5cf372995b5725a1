"""Reads the tables, sorts each mail, and tells the outcome."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bot.agent_client import AgentClient
from bot.triage import ByAgent, Classifier, Decision, FromExamples, Sorter
from core.catalogue import Texts
from core.intents import OUT_OF_SCOPE
from core.lessons import Example
from core.question import Question
from core.settings.root import Settings
from proeftijd.evaluation.cases import read_cases, read_examples, with_known_labels
from proeftijd.evaluation.output import as_data, show, write_predictions
from proeftijd.evaluation.results import Results

_AGENT_CALLS_AT_ONCE = 4


def run_evaluation(
    test: Path,
    examples: Path | None,
    predictions: Path | None,
    as_json: bool,
    settings: Settings,
    agent: AgentClient | None,
) -> None:
    """Prints the figures. Raises ValueError, in the team's language, if a file will not do."""
    texts = Texts(settings.company.language)
    if predictions and predictions.resolve() in {path.resolve() for path in (test, examples) if path}:
        raise ValueError(texts("evaluate.would_overwrite", file=predictions))
    cases = read_cases(test, texts)
    training = read_examples(examples, texts) if examples else []
    intents = {example.intent for example in training} or set(settings.intents)
    cases = list(with_known_labels(cases, intents, test, texts, strict=not training))
    sort = _trained_on(training, settings, agent) if training else Sorter(settings, agent=agent).sort
    with ThreadPoolExecutor(_AGENT_CALLS_AT_ONCE if agent else 1) as pool:
        decisions = pool.map(sort, (Question(subject=case.subject, text=case.text) for case in cases))
        results = Results(list(zip(cases, decisions, strict=True)), settings.sorting.min_confidence)
    if predictions:
        write_predictions(results, predictions, texts)
    if as_json:
        print(json.dumps(as_data(results)))
    else:
        show(results, texts)


def _trained_on(
    examples: Sequence[Example], settings: Settings, agent: AgentClient | None
) -> Callable[[Question], Decision]:
    names = {e.intent: e.intent.replace("_", " ") for e in examples if e.intent != OUT_OF_SCOPE}
    classifier: Classifier = ByAgent(agent, names, examples) if agent else FromExamples(examples)
    return lambda asked: classifier.guess(asked.subject, asked.text).decide(settings.sorting.min_confidence)
