"""Times the checks that read a reply, on ordinary and hostile text. Time should grow with the length."""

import timeit
from functools import partial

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

for name, piece in TEXTS.items():
    for check, run in CHECKS.items():
        run(piece)
        texts = (piece * (size // len(piece)) for size in (500, 10_000, 100_000))
        times = " ".join(f"{timeit.timeit(partial(run, text), number=1) * 1000:8.1f}" for text in texts)
        print(f"{name:13}{check:11}{times} ms at 0.5, 10 and 100 kB")
