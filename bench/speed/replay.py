"""`proeftijd replay` with its report: time and peak memory."""

import json
import os
import random
import subprocess
import tempfile
import time
from base64 import encodebytes
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count, islice
from pathlib import Path

from bench.speed.measuring import peak_megabytes
from bench.speed.stage import PROEFTIJD
from bench.speed.table import Row
from sandbox.demo.shop import MIX, Shop

HOPS = "Received: from out.example.nl ([192.0.2.1]) by mx.google.com with ESMTPS id a1\n" * 40
PHOTO = encodebytes(random.Random(0).randbytes(500_000)).decode()
ONE_PHOTO_IN = 50


def mails(shop: Shop) -> Iterator[tuple[str, str, bool]]:
    """Headers, text and whether a photo comes with it. A year of mail, in no order, 80% answered."""
    chance, now = random.Random(0), datetime.now(UTC)
    for number in count():
        customer = chance.choice(shop.customers)
        [letter] = chance.choices(shop.examples(customer), list(MIX.values()))
        at = now - timedelta(days=chance.uniform(1, 365))
        if chance.random() < 0.8:
            yield (
                f"From {number}@xxx {at + timedelta(hours=2):%a %b %d %H:%M:%S %z %Y}\nX-GM-THRID: {number}\n"
                f"X-Gmail-Labels: Verzonden\nFrom: {shop.address}\nTo: {customer.email}\n"
                f"Subject: Re: {letter.subject}\nMessage-ID: <r{number}@x.example>\n",
                f"Hoi,\n\nJe bestelling {customer.order['order']} is onderweg.\n\nGroet,\nSanne\n\n"
                f"Op ma 4 jan 2027 om 10:12 schreef {customer.sender}:\n> "
                + letter.text.replace("\n", "\n> "),
                False,
            )
        yield (
            f"From {number}@xxx {at:%a %b %d %H:%M:%S %z %Y}\nX-GM-THRID: {number}\n"
            f"X-Gmail-Labels: Inbox,Geopend\n{HOPS}From: {customer.sender}\nTo: {shop.address}\n"
            f"Authentication-Results: mx.google.com; dmarc=pass header.from={customer.email.split('@')[1]}\n"
            f"Subject: {letter.subject}\nMessage-ID: <q{number}@x.example>\n",
            letter.text,
            number % ONE_PHOTO_IN == 0,
        )


def write_mbox(file: Path, shop: Shop, size: int) -> None:
    with file.open("w", encoding="utf-8") as mbox:
        for headers, text, with_photo in islice(mails(shop), size):
            body = f"Content-Type: text/plain; charset=utf-8\n\n{text}\n"
            if with_photo:
                body = (
                    f"Content-Type: multipart/mixed; boundary=b\n\n--b\n{body}--b\n"
                    f"Content-Type: image/jpeg\nContent-Transfer-Encoding: base64\n\n{PHOTO}--b--\n"
                )
            mbox.write(f"{headers}{body}\n")


def measure(folder: Path, shop: Shop, size: int) -> Row:
    mbox, report = folder / "mail.mbox", folder / "report.html"
    write_mbox(mbox, shop, size)
    command = [*PROEFTIJD, "--folder", folder, "replay", mbox, "--json", "--no-model", "--report", report]
    with tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        _, _, used = os.wait4(subprocess.Popen(command, stdout=output).pid, 0)
        seconds = time.perf_counter() - began
        output.seek(0)
        figures = json.load(output)
    return Row(
        f"Replay of {figures['mails']:,} mails "
        f"({mbox.stat().st_size / 1e6:.0f} MB, {figures['drafted']:,} drafts)",
        f"{seconds:.1f} s, {used.ru_utime + used.ru_stime:.1f} s of processor time, "
        f"peak {peak_megabytes(used):.0f} MB, report {report.stat().st_size / 1e3:.0f} kB",
    )


def rows(quick: bool) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        Shop().write_files(Path(scratch))
        for size in (200,) if quick else (2_000, 20_000):
            yield measure(Path(scratch), Shop(), size)
