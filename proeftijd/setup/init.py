"""`proeftijd init`: a few questions, and a company's first files. It overwrites nothing."""

import json
import re
from dataclasses import asdict, dataclass
from importlib.resources import files
from pathlib import Path
from textwrap import fill

import typer
from jinja2 import Environment, StrictUndefined

from proeftijd.folder import SETTINGS_FILE, top_of
from proeftijd.setup.asking import agree, ask, choose, done, heading
from proeftijd.setup.manifest import creation_link

# Where anyone can get an address. Not a provider's own domain, such as kpn.com, which only its staff has.
_CONSUMER_DOMAINS = """gmail.com googlemail.com outlook.com outlook.be hotmail.com hotmail.nl hotmail.be
    live.com live.nl live.be msn.com icloud.com me.com yahoo.com proton.me protonmail.com ziggo.nl home.nl
    casema.nl chello.nl upcmail.nl quicknet.nl kpnmail.nl kpnplanet.nl planet.nl hetnet.nl xs4all.nl
    telfort.nl online.nl zeelandnet.nl caiway.nl solcon.nl freedom.nl telenet.be skynet.be proximus.be
    scarlet.be voo.be"""
_PRIVATE_FILES = ("secrets/", "client_secret*.json", "*.sqlite3*")
_CUSTOMER_FILES = ("orders.csv", "orders.xlsx", "invoices.csv", "invoices.xlsx", "export.txt", "*.mbox")
_TIME_ZONES = {"NL": "Europe/Amsterdam", "BE": "Europe/Brussels"}
_STARTER = files("proeftijd.setup") / "starter"


@dataclass(frozen=True, kw_only=True)
class Answers:
    company: str
    country: str
    language: str
    formal: bool
    address: str
    channel: str
    admin: str
    admin_id: str
    allowed_domains: list[str]


def init(folder: Path) -> None:
    is_new = not (folder / SETTINGS_FILE).exists()
    contents = {SETTINGS_FILE: settings_text(_interview())} if is_new else {}
    heading("Files")
    if not is_new:
        typer.echo(f"  Kept {SETTINGS_FILE} as it is.")
    for name, text in (contents | _examples()).items():
        if _create(folder / name, text):
            done(f"Wrote {name}")
    for name in ("knowledge", "templates"):
        (folder / name).mkdir(exist_ok=True)
    _keep_out_of_git(folder / ".gitignore")
    if top_of(folder) == folder.resolve():
        heading("Next, create the Slack app with this link")
        typer.echo(creation_link())
    typer.echo("\nThen run: proeftijd connect")


def _interview() -> Answers:
    typer.echo("Enter accepts the answer in [brackets]. You can change every answer later.\n")
    domains = _CONSUMER_DOMAINS.split()
    return Answers(
        company=ask("Company name", _name),
        country=choose("Country, for holidays", *_TIME_ZONES),
        language=choose("Your team's language in Slack", "nl", "en"),
        formal=choose("Address customers in Dutch as", "u", "je") == "u",
        address=ask("Address of the shared Gmail inbox", _address),
        channel=ask("Link to the Slack channel for the cards (right-click it, Copy, Copy link)", channel_id),
        admin=ask("Your name", _name),
        admin_id=ask("Your Slack member ID (your profile, ⋮, Copy member ID)", _member_id),
        allowed_domains=domains if _trusts_consumer_providers(domains) else [],
    )


def _trusts_consumer_providers(domains: list[str]) -> bool:
    typer.echo("\nOnce an intent may send, a reply to an unknown address still waits for approval, unless")
    typer.echo("its domain is on your list. The usual Dutch and Belgian consumer providers are:")
    typer.echo(fill(", ".join(domains), 90, initial_indent="  ", subsequent_indent="  "))
    return agree("Put these on the list?", default=True)


def _name(answer: str) -> str:
    if not answer or not answer.isprintable():
        raise ValueError("Type a name, in ordinary letters.")
    return answer


def _address(answer: str) -> str:
    if not re.fullmatch(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+", answer):
        raise ValueError("Type one mail address, such as info@example.nl.")
    return answer.lower()


def channel_id(answer: str) -> str:
    """From the ID itself, or a link to the channel or to a message in it."""
    if found := re.search(r"(?:^|/)([CG][A-Z0-9]{6,})(?:$|[/?#])", answer):
        return found[1]
    raise ValueError("Paste the channel's link or its ID, such as C012AB3CD. Its name will not do.")


def _member_id(answer: str) -> str:
    if found := re.search(r"(?:^|/)([UW][A-Z0-9]{6,})(?:$|[/?#])", answer):
        return found[1]
    raise ValueError("Paste your member ID, such as U012AB3CD. Your name will not do.")


def settings_text(answers: Answers) -> str:
    jinja = Environment(undefined=StrictUndefined, keep_trailing_newline=True, trim_blocks=True)
    jinja.filters["toml"] = lambda value: json.dumps(value, ensure_ascii=False)
    template = jinja.from_string((_STARTER / "settings.jinja").read_text("utf-8"))
    return template.render(asdict(answers), time_zone=_TIME_ZONES[answers.country])


def _examples() -> dict[str, str]:
    """In a folder that the bot never reads."""
    sources = {file.name: file for file in (_STARTER / "examples").iterdir()}
    sources["order_status.nl.jinja"] = files("bot") / "drafting" / "shipped" / "orders.nl.jinja"
    return {f"examples/{name}": sources[name].read_text("utf-8") for name in sorted(sources)}


def _create(file: Path, text: str) -> bool:
    file.parent.mkdir(exist_ok=True)
    try:
        with file.open("x", encoding="utf-8") as new:
            new.write(text)
    except FileExistsError:
        return False
    return True


def _keep_out_of_git(file: Path) -> None:
    present = file.read_bytes().splitlines() if file.exists() else []
    if missing := [line for line in (*_PRIVATE_FILES, *_CUSTOMER_FILES) if line.encode() not in present]:
        with file.open("a", encoding="utf-8") as ignored:
            ignored.write("\n".join(["", "# Proeftijd: secrets and customers' data", *missing, ""]))
        done("Listed secrets, the database and customers' data in .gitignore")
