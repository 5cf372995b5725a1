"""The greeting above a reply and the closing below it."""

import re

from bot.facts.cues import Cue
from core.question import Language
from core.settings.root import Settings
from core.settings.wording import WordingSettings

# By language, and by whether the company is formal.
_GREETINGS = {("nl", True): "Beste", ("nl", False): "Hoi", ("en", True): "Dear", ("en", False): "Hi"}
_NAMELESS = {("nl", True): "Goedendag", ("nl", False): "Hoi", ("en", True): "Hello", ("en", False): "Hi"}
_CLOSINGS = {"nl": "Met vriendelijke groet,", "en": "Kind regards,"}

_A_CLOSING = Cue("""
    ^(met )?((vriendelijke|hartelijke|warme|zonnige|sportieve|lieve) )?groet(en|jes)?, ^m\\.?v\\.?g
    ^hoogachtend, ^(with )?((kind|best|warm|kindest) )?regards, ^(yours )?(sincerely|faithfully), ^best wishes
    ^cheers
""")
_A_GREETING = re.compile(r"(?i)(?:beste|geachte|hoi|hallo|goedendag|dag|dear|hi|hello)\b[^\n.!?,]{0,40},\n")

_PARTICLES = {"van", "de", "den", "der", "het", "'t", "ten", "ter", "te", "in", "el", "al", "le", "von"}
_TITLES = {"mevrouw", "meneer", "mevr", "mw", "dhr", "mr", "mrs", "ms", "miss", "dr"}
_INITIALS = re.compile(r"(?:[A-Z]\.){1,4}|[A-Z]")
_NAME_PART = re.compile(r"[^\W\d_]{1,25}(?:['’-][^\W\d_]{1,25}){0,2}")
_NOT_A_PERSON = Cue(r"""
    b\.?v, n\.?v, v\.?o\.?f, ltd, inc, gmbh, llc, info, *service, support, team, admin*, *kantoor, office
    inkoop, sales, finance, receptie, contact*, *shop, *winkel, *bedrijf, stichting, vereniging, gemeente
    familie, fam, *mail, iphone, ipad, klant*, customer, user, test, bakkerij, restaurant, hotel, cafe, studio
    praktijk, group, groep, holding, media, *betaal*, *betalen, pay*, gratis, free, klik, click, korting
    refund, iban, jouw, your
""")


def greeting(display_name: str, language: Language, wording: WordingSettings) -> str:
    own = wording.greeting.get(language)
    parts = _name_parts(display_name)
    if not parts:
        return f"{_NAMELESS[language, wording.formal]},"
    by_first_name = (
        not wording.formal
        and not _INITIALS.fullmatch(parts[0])
        and parts[0].lower() not in _PARTICLES | _TITLES
    )
    return f"{own or _GREETINGS[language, wording.formal]} {parts[0] if by_first_name else ' '.join(parts)},"


def closing(language: Language, settings: Settings, *, signed: bool) -> str:
    """A signature names the sender; without one, the closing does."""
    words = settings.wording.closing.get(language, _CLOSINGS[language])
    return words if signed else f"{words}\n{settings.company.name}".strip()


def has_closing(signature: str) -> bool:
    return any(_A_CLOSING.find(line.strip("-–— ")) for line in signature.splitlines())


def unframed(body: str) -> str:
    """Without the greeting and closing that a model may add although it was told not to."""
    lines = body.strip().splitlines()
    if _A_GREETING.match(body.strip()):
        del lines[0]
    ends = (number for number, line in enumerate(lines) if len(line) < 30 and _A_CLOSING.find(line))
    return "\n".join(lines[: next(ends, None)]).strip()


def _name_parts(display_name: str) -> list[str]:
    """The customer wrote the display name, so it is used only if it can be nothing but a name."""
    parts = display_name.split() if len(display_name) <= 60 else []
    names = [part for part in parts if part.lower() not in _PARTICLES and not _INITIALS.fullmatch(part)]
    plausible = all(_NAME_PART.fullmatch(name) and name[0].isupper() and not name.isupper() for name in names)
    return parts if plausible and 1 <= len(names) <= 3 and not _NOT_A_PERSON.find(display_name) else []
