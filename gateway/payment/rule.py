"""What is always blocked comes first. The rest is judged by likeness to the replies in examples/."""

import re
from functools import cache
from importlib.resources import files

from gateway.payment.accounts import has_account_number
from gateway.payment.disguise import readings
from gateway.payment.model import Model
from gateway.payment.sentences import PAYMENT_LINK, Sentence, sentences_in

# Log-odds. Below even, because a needless block costs a minute and a miss can cost the customer's money.
_THRESHOLD = -0.4
# With one of these the model decides: "We never ask for bank details", "Uw Tikkie is binnen".
_EXCUSES = {"never", "negation", "refund", "paid"}
# A Dutch bank may be a sofa: "we bevestigen dat uw bank morgen komt".
_CONFIRM_YOUR_BANK = re.compile(r"bevestig\w* (?!dat )(?:\w+ ){0,2}(?:uw|je|jouw|onze) bank\b")


def has_payment_language(text: str) -> bool:
    """Whether a reply gives, changes or confirms payment details, or tells the customer to pay somewhere."""
    return any(map(_is_blocked, readings(text)))


def _is_blocked(text: str) -> bool:
    sentences = sentences_in(text)
    return (
        has_account_number(text)
        or any(map(_is_plainly_about_paying, sentences))
        or _model().suspicion(sentences) > _THRESHOLD
    )


def _is_plainly_about_paying(sentence: Sentence) -> bool:
    concepts = set(sentence.concepts)
    return bool(
        PAYMENT_LINK in sentence.words
        or ("confirm" in concepts and concepts & {"bank", "bank_details"})
        or _CONFIRM_YOUR_BANK.search(" ".join(sentence.words))
        or (concepts & {"bank_details", "channel"} and not concepts & _EXCUSES)
    )


@cache
def _model() -> Model:
    return Model(payment=_examples("payment"), ordinary=_examples("ordinary"))


def _examples(name: str) -> list[str]:
    lines = files(__package__).joinpath("examples", f"{name}.txt").read_text("utf-8").splitlines()
    return [line.replace("\\n", "\n") for line in lines if line and not line.startswith("#")]
