from string import Formatter

import pytest

from bot.flows.mail.routing import Handover
from core.catalogue import entries
from core.ladder import Cause, Mode, Phase
from core.mail import Machine
from core.tasks import Ending, Refusal, State


def test_every_text_has_both_languages_with_the_same_blanks():
    for key, entry in entries().items():
        dutch, english = (
            {name for _, name, _, _ in Formatter().parse(entry[code])} - {None} for code in ("nl", "en")
        )
        assert dutch == english, key


@pytest.mark.parametrize(
    ("table", "codes"),
    [
        ("why", [*Refusal, *Ending, *Handover, *Machine]),
        ("cause", Cause),
        ("mode", Mode),
        ("phase", Phase),
        ("state", State),
    ],
)
def test_every_code_has_a_text(table, codes):
    assert {f"{table}.{code}" for code in codes} <= entries().keys()


def test_the_button_reads_the_same_in_both_languages():
    assert set(entries()["button.wrong"].values()) == {"Dit klopte niet"}
