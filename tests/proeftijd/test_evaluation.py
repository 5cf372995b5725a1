import csv
import json

import pytest

from bot.agent_client import AgentClient
from core.settings.root import Settings
from proeftijd.evaluation.command import run_evaluation
from sandbox.server import Response, serve

ENGLISH = Settings(company={"language": "en"})
MAIL = """text,intent
Waar blijft mijn bestelling?,order_status
Wat zijn de openingstijden van het café?,general_info
Mag ik een kopie van de factuur?,order_status
Waar is mijn pakket? Mijn advocaat wacht.,order_status
Ik ben journalist.,out_of_scope
"""
EXAMPLES = "text,intent\n" + "".join(
    f"play some {music},PlayMusic\nwill it rain in {city},get_weather\n"
    for music, city in zip(["jazz", "rock", "pop", "soul"], ["Rome", "Oslo", "Bern", "Riga"], strict=True)
)


@pytest.fixture
def evaluate(tmp_path, capsys):
    def run(test, examples=None, *, predictions=None, as_json=True, agent=None):
        (tmp_path / "test.csv").write_bytes(test if isinstance(test, bytes) else test.encode())
        (tmp_path / "train.csv").write_text(examples or "")
        train = tmp_path / "train.csv" if examples else None
        run_evaluation(tmp_path / "test.csv", train, predictions, as_json, ENGLISH, agent)
        printed = capsys.readouterr().out
        return json.loads(printed) if as_json else printed

    return run


def test_the_figures_follow_their_definitions(evaluate):
    figures = evaluate(MAIL)
    assert (figures["accuracy"], figures["precision"], figures["coverage"]) == (2 / 4, 2 / 3, 2 / 4)
    assert {"label": "order_status", "intent": "invoice_question", "count": 1} in figures["confusion"]


def test_dutch_excel_gives_the_same_figures(evaluate):
    rows = MAIL.replace("text,intent", "Export\n\nTekst,Intent").replace("order_status", "Order Status")
    assert evaluate(rows.replace(",", ";").replace("\n", "\r\n").encode("cp1252")) == evaluate(MAIL)


def test_a_share_of_nothing_is_null(evaluate):
    figures = evaluate("text,intent\nIk ben journalist.,out_of_scope\n")
    assert (figures["accuracy"], figures["precision"], figures["coverage"]) == (None, None, None)


def test_the_examples_labels_are_the_intents_and_no_rule_applies(evaluate):
    test = "text,intent\nplay my lawyer some blues,PlayMusic\nrain in Paris?,get_weather\nqqq,unheard_of\n"
    figures = evaluate(test, EXAMPLES)
    assert figures["accuracy"] == 1
    assert {"label": "out_of_scope", "intent": "out_of_scope", "count": 1} in figures["confusion"]


def test_predictions_cannot_run_as_formulas(evaluate, tmp_path):
    evaluate(
        "text,intent\n=play(jazz),PlayMusic\n@play rock,PlayMusic\n",
        EXAMPLES,
        predictions=tmp_path / "out.csv",
    )
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert list(rows[0]) == ["text", "intent", "best", "confidence"]
    assert [(row["text"], row["best"]) for row in rows] == [
        ("'=play(jazz)", "PlayMusic"),
        ("'@play rock", "PlayMusic"),
    ]


def test_predictions_never_overwrite_the_input(evaluate, tmp_path):
    with pytest.raises(ValueError, match="overwrite"):
        evaluate(MAIL, predictions=tmp_path / "test.csv")


def test_the_terminal_shows_both_tables_and_labels_as_text(evaluate):
    examples = EXAMPLES.replace("PlayMusic", "[bold]music")
    shown = evaluate(examples, examples, as_json=False)
    assert "Precision against coverage" in shown
    assert "1 [bold]music" in shown


def test_many_intents_get_a_list_of_the_worst_confusions(evaluate):
    animals = ["ant", "bee", "cow", "dog", "eel", "fox", "gnu", "hen", "yak"]
    examples = "text,intent\n" + "".join(f"{animal},{animal}\n" for animal in animals * 2)
    shown = evaluate(examples + "ant,yak\n", examples, as_json=False)
    assert [line.split()[1::2] for line in shown.splitlines() if "yak" in line] == [["yak", "ant", "1"]]


def test_an_agent_that_fails_is_reported_as_such(evaluate):
    with serve(lambda _: Response.json({"reason": "model_busy"}, 503)) as url:
        assert evaluate(MAIL, agent=AgentClient(url, "token", 20))["unanswered"] == {"model_busy": 3}


@pytest.mark.parametrize(
    ("test", "examples", "message"),
    [
        ("text,intent\n", None, "no messages"),
        ("text,kind\nhoi,x\n", None, "intent"),
        ("text,intent\nhoi,\n", None, "row 2: the intent is empty"),
        ("text,intent\nhoi, daar,order_status\n", None, "row 2: the columns have shifted"),
        ("text,intent\nhoi,orders\n", None, "row 2: I do not know the intent 'orders'"),
        (MAIL, "text,intent\nhoi,greeting\n", "2 to 200 different labels"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(evaluate, test, examples, message):
    with pytest.raises(ValueError, match=message):
        evaluate(test, examples)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"absent\.csv: I cannot open"):
        run_evaluation(tmp_path / "absent.csv", None, None, True, ENGLISH, None)
