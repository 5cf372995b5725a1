"""Loading templates, and finding their faults before a customer's mail does."""

import re
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import cycle, product
from pathlib import Path
from typing import get_args

from jinja2 import StrictUndefined, TemplateSyntaxError
from jinja2.meta import find_undeclared_variables
from jinja2.sandbox import ImmutableSandboxedEnvironment

from bot.drafting.variables import PLACEHOLDERS, Variables
from bot.facts.values import Caveat
from core.handover import NeedsPerson
from core.question import Language
from core.settings.facts import InvoiceStatus, OrderStatus
from core.settings.root import Settings
from core.text import decode

_LANGUAGES: tuple[Language, ...] = get_args(Language)
_SHIPPED = files("bot.drafting") / "shipped"


class Template:
    def __init__(self, file: Traversable, settings: Settings) -> None:
        formal = settings.wording.formal
        self._name = file.name
        self._fixed = {"company": settings.company.name, "form": lambda u, je: u if formal else je}
        jinja = ImmutableSandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
        try:
            # Whichever editor saved it, the same words have the same author.
            self.source = "\n".join(decode(file.read_bytes()).splitlines())
            unknown = find_undeclared_variables(jinja.parse(self.source)) - {
                *self._fixed,
                *PLACEHOLDERS["en"],
            }
            self._template = jinja.from_string(self.source)
        except TemplateSyntaxError as error:
            raise ValueError(f"template {file.name}, line {error.lineno}: {error.message}") from None
        except OSError as error:
            raise ValueError(f"template {file.name} cannot be read: {error.strerror}") from None
        if unknown:
            known = ", ".join([*PLACEHOLDERS["en"], *self._fixed])
            raise ValueError(f"template {file.name} uses `{min(unknown)}`; there are only: {known}")
        try:
            for example in _examples():
                self.fill(example)
        except NeedsPerson as fault:
            raise ValueError(f"template {fault.detail}") from None

    def fill(self, variables: Variables) -> str:
        try:
            text = self._template.render(variables | self._fixed)
        except Exception as error:  # A template is a small program, which can raise anything.
            raise NeedsPerson("template_failed", f"{self._name}: {error}") from None
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in text.splitlines())).strip()
        if not text:
            raise NeedsPerson("template_failed", f"{self._name}: it gives no text")
        return text


def load_templates(settings: Settings, folder: Path) -> dict[str, dict[Language, Template]]:
    """For each intent and language: the company's own, or else the one for the intent's route."""
    own: dict[str, Traversable] = {path.name: path for path in sorted(folder.glob("[!.]*.jinja*"))}
    templates = {
        name: {
            language: Template(
                own.pop(f"{name}.{language}.jinja", _SHIPPED / f"{intent.route}.{language}.jinja"),
                settings,
            )
            for language in _LANGUAGES
        }
        for name, intent in settings.intents.items()
    }
    if own:
        intents = ", ".join(settings.intents)
        raise ValueError(
            f"template {min(own)} belongs to no intent; "
            f"name it INTENT.nl.jinja or INTENT.en.jinja, for one of: {intents}"
        )
    return templates


def _examples() -> Iterator[Variables]:
    """Every status, with and without the optional facts, once and several times."""
    full = PLACEHOLDERS["en"]
    statuses = zip(get_args(OrderStatus), cycle(get_args(InvoiceStatus)), strict=False)
    caveats = cycle(("", *get_args(Caveat)))
    for (order_status, invoice_status), complete, times in product(statuses, (True, False), (1, 2)):
        blank = {} if complete else dict.fromkeys(("carrier", "tracking", "link", "expected"), "")
        order = full["orders"][0] | blank | {"status": order_status}
        invoice = full["invoices"][0] | {"status": invoice_status} | ({} if complete else {"due": ""})
        yield full | {
            "orders": [order] * times,
            "invoices": [invoice] * times,
            "slots": full["slots"][:times],
            "caveat": next(caveats),
        }
