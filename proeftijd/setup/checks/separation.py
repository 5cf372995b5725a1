"""Whose secrets this host holds, and who else could get at them."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from proeftijd.folder import SETTINGS_FILE, mailbox_folders
from proeftijd.secrets import Process, Secret, Secrets
from proeftijd.setup.findings import Finding, Level

_TOKEN = re.compile(rb"\b(xox[bp]-|xapp-|sk-|GOCSPX-|1//)[\w-]{16}")
_PRIVATE = (":(glob)**/secrets/*", "*client_secret*.json", "*.sqlite3*")


def held(folder: Path) -> set[Secret]:
    """Without reading any."""
    stores = [Secrets(own, name) for name, own in mailbox_folders(folder).items()]
    return {
        secret
        for secret in Secret
        for store in stores
        if os.environ.get(store.variable(secret)) or os.access(store.file(secret), os.F_OK)
    }


def processes_here(folder: Path) -> set[Process]:
    """A host with no process's secrets counts as the bot's, not yet connected."""
    secrets = held(folder)
    here = {process for process in Process if any(secret.holders == {process} for secret in secrets)}
    # An agent that runs alone has a token too. A model key by itself may be there for another program.
    if here <= {Process.AGENT} and not (here and Secret.AGENT_TOKEN in secrets):
        here.add(Process.BOT)
    return here


def separation(folder: Path) -> Iterator[Finding]:
    faults = [*_open_files(folder), *_in_git(folder)]
    yield from faults or [Finding(Level.OK, "No secret is open to other users, in the settings or in git.")]
    here = sorted(processes_here(folder))
    if len(here) > 1:
        yield Finding(
            Level.NOTE,
            f"This user holds the secrets of {' and '.join(here)}. `proeftijd run` hands each only its own.",
            "To separate them fully, give each process its own user or host.",
        )
    elif here != [Process.BOT]:
        yield Finding(
            Level.NOTE, f"Only the {here[0]}'s secrets are here.", "Run doctor on the other hosts too."
        )


def _open_files(folder: Path) -> Iterator[Finding]:
    for own in mailbox_folders(folder).values():
        for file in (*sorted(own.glob("secrets/*")), *own.glob("proeftijd.sqlite3")):
            if os.name == "posix" and file.stat().st_mode & 0o077:
                yield Finding(Level.FAULT, f"Other users can read {file}.", f"Run `chmod 600 {file}`.")
        if (file := own / SETTINGS_FILE).exists() and _TOKEN.search(file.read_bytes()):
            yield Finding(
                Level.FAULT, f"There is a token in {file}.", "Remove it, and run `proeftijd connect`."
            )


def _in_git(folder: Path) -> Iterator[Finding]:
    if not (git := shutil.which("git")):
        return
    command = [git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *_PRIVATE]
    listed = subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout
    if names := [os.fsdecode(name) for name in listed.split(b"\0") if name]:
        yield Finding(
            Level.FAULT,
            f"Git has, or would take, {', '.join(names)}.",
            "`proeftijd init` mends .gitignore. If committed, `git rm --cached` it and renew the token.",
        )
