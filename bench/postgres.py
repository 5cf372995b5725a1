"""A throwaway PostgreSQL server, so that tests and measurements need no running one and touch none."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if not initdb:
        raise RuntimeError("PostgreSQL is not installed: `make test` installs it, or put `initdb` on PATH")
    return Path(initdb).resolve().parent


class Server:
    """`url` has `{}` where the database's name goes."""

    def __init__(self, *, durable=True):
        self._fsync = "on" if durable else "off"

    def __enter__(self):
        self._programs = _programs()
        self._user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        self._folder = tempfile.TemporaryDirectory(prefix="pg")
        if self._user:
            shutil.chown(self._folder.name, self._user)
        self._run("initdb", "--username=test", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        self._start()
        self.url = f"postgresql://test@/{{}}?host={self._folder.name}"
        return self

    def __exit__(self, *_):
        with self._folder:
            self._run("pg_ctl", "stop", "-m", "immediate")

    def restart(self, *, hard):
        """A hard restart is a crash: no checkpoint, and recovery from the log."""
        self._run("pg_ctl", "stop", "-m", "immediate" if hard else "fast")
        self._start()

    def _start(self):
        options = f"-k {self._folder.name} -c listen_addresses= -c fsync={self._fsync}"
        self._run("pg_ctl", "start", "-l", "log", "-o", options)

    def _run(self, program, *arguments):
        folder = self._folder.name
        command = [self._programs / program, "-D", f"{folder}/data", *arguments]
        subprocess.run(command, user=self._user, cwd=folder, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def server(*, durable=True):
    """Yields the URL of a server that is never restarted."""
    with Server(durable=durable) as running:
        yield running.url
