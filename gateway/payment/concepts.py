"""What a sentence can be about. The words are in concepts.toml."""

import re
import tomllib
from enum import StrEnum, auto
from functools import cache
from importlib.resources import files


class Concept(StrEnum):
    INEXCUSABLE = auto()
    PAYMENT_DETAILS = auto()
    RISKY_CHANNEL = auto()
    BANK = auto()
    ACCOUNT = auto()
    PAYING = auto()
    ORDER_TO_PAY = auto()
    PAYMENT = auto()
    MONEY = auto()
    OWED = auto()
    FEE = auto()
    CARD = auto()
    VOUCHER = auto()
    SCAN = auto()
    SECRET = auto()
    INVOICE_DETAILS = auto()
    SENDING = auto()
    HANDING_OVER = auto()
    BUYING = auto()
    SETTLING = auto()
    CONFIRMING = auto()
    CHANGE = auto()
    DISTRUST = auto()
    POINTER = auto()
    RECIPIENT = auto()
    RANSOM = auto()
    APPEAL = auto()
    REPORT = auto()
    TERMS = auto()


def concepts_in(sentence: str) -> set[Concept]:
    return {concept for concept in Concept if phrases("concepts", concept).search(sentence)}


@cache
def phrases(file: str, name: str) -> re.Pattern[str]:
    """Any phrase of a list, as whole words. The head of concepts.toml explains the notation."""
    pattern = re.sub(r"%(\w+)", lambda use: f"(?:{_table('terms')[use[1]]})", _table(file)[name])
    pattern = pattern.replace(" ... ", r" (?:[^\s,;:]{1,40}+ ){0,7}?").replace("~", "[a-z]{0,24}")
    return re.compile(rf"(?<!\w)(?:{pattern})(?![a-z])")


@cache
def _table(file: str) -> dict[str, str]:
    table = tomllib.loads(files(__package__).joinpath(f"{file}.toml").read_text("utf-8"))
    return {name: lines.strip().replace("\n  ", "").replace("\n", "|") for name, lines in table.items()}
