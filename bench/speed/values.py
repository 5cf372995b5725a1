"""The checks that read a reply, on ordinary and hostile text. Time should grow with the length."""

from collections.abc import Iterator
from functools import partial

from bench.speed.measuring import milliseconds
from bench.speed.table import Row
from core.values import ungrounded
from gateway.payment import has_payment_language
from promotion.comparison import compare

TEXTS = {
    "ordinary": "Uw bestelling 1042 van € 49,95 komt dinsdag 5 januari. Zie https://post.example/t/3SAB123. ",
    "one word": "a",
    "digits": "1",
    "numbers": "1 ",
    "dotted": "a.",
    "decimals": "1.",
    "hyphens": "A-",
    "schemes": "http://a@",
    "number words": "twee ",
    "near IBANs": "at 12 ",
    "one clause": "u is we de ",
}
CHECKS = {
    "ungrounded": lambda text: ungrounded(text, "Bestelling 1042", ""),
    "payment": has_payment_language,
    "compare": lambda text: compare(text, text[::-1]),
}


def rows(quick: bool) -> Iterator[Row]:
    sizes = (500, 10_000) if quick else (500, 10_000, 100_000)
    for name, piece in TEXTS.items():
        for check, run in CHECKS.items():
            run(piece)
            times = {size: milliseconds(partial(run, piece * (size // len(piece)))) for size in sizes}
            measured = ", ".join(f"{took:.1f} ms at {size / 1000:g} kB" for size, took in times.items())
            yield Row(f"Check `{check}`: {name}", measured)
