"""Kill, drop, delay and interrupt, and then check the promises against the stand-ins' own records.

The seed fixes the mails and the troubles. It cannot fix how the processes interleave.
"""

import argparse
import shutil
import signal
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from bench.chaos.run import Outcome, Run
from bench.chaos.stage import staged
from bench.chaos.unguarded import GUARDS
from proeftijd.secrets import forget_secrets_in_environment

_DATABASES = ("sqlite", "postgresql")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.chaos", description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--database", choices=_DATABASES, help="by default, one after the other")
    parser.add_argument(
        "--mails", type=int, default=10_000, help="follow-ups and the first climb come on top"
    )
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--without", choices=GUARDS, action="append", default=[], help="take out a guard")
    options = parser.parse_args()
    if options.mails < 1 or options.kills < 0:
        parser.error("--mails must be 1 or more, and --kills 0 or more")
    forget_secrets_in_environment()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the processes are stopped too.
    passed = [
        _run(database, options) for database in ([options.database] if options.database else _DATABASES)
    ]
    return 0 if all(passed) else 1


def _run(database: str, options: argparse.Namespace) -> bool:
    say = partial(print, f"{database}:", flush=True)
    folder, began = Path(tempfile.mkdtemp(prefix="proeftijd-chaos-")), time.monotonic()
    say(f"seed {options.seed}, guards taken out: {', '.join(options.without) or 'none'}")
    per_hour = max(30, options.mails // 6)
    with staged(folder, database, options.seed, per_hour, options.without) as stage:
        outcome = Run(stage, options.seed, say).play(options.mails, options.kills)
        if outcome.broken:
            stage.gmail.export_mbox(folder / "mailbox.mbox")
            stage.slack.export_calls(folder / "slack.jsonl")
    print(_table(outcome), flush=True)
    if outcome.broken or outcome.shortfalls:
        say(f"FAILED: {', '.join([*sorted(outcome.broken), *outcome.shortfalls])}")
        say(f"the logs and the stand-ins' records are in {folder}")
        return False
    shutil.rmtree(folder)
    say(f"passed in {time.monotonic() - began:.0f} s")
    return True


def _table(outcome: Outcome) -> str:
    lines = [f"  {name:<46}{count:>7}" for name, count in outcome.counts.items()]
    lines.append(f"  {'':<46}{'broken':>7}{'after the last look':>22}")
    for name, findings in outcome.findings.items():
        broken = [finding.about for finding in findings if not finding.unavoidable]
        lines.append(f"  {name:<46}{len(broken):>7}{len(findings) - len(broken):>22}  {' '.join(broken[:3])}")
    return "\n".join(line.rstrip() for line in lines)


if __name__ == "__main__":
    sys.exit(main())
