"""Who can do what, from the team list in the settings."""

from collections.abc import Iterator
from datetime import date
from typing import get_args

from babel import Locale
from babel.dates import format_date

from bot.ask.answer import Answer, Quote
from bot.ask.routing import Request
from bot.ask.topics import AskTopic
from bot.facts.cues import Cue
from bot.facts.knowledge.terms import terms
from core.catalogue import Texts
from core.keywords import keywords, words
from core.settings.company import Weekday
from core.settings.root import Settings
from core.settings.team import Person

_ABOUT_EVERYONE = Cue(r"""
    team*, collega*, colleagues?, vrij, vakantie, aanwezig, afwezig, off, holiday, away, vandaag, today
    morgen, tomorrow, werk(t|en) (hier|er), works here, (zijn|is) er\W{0,3}$
""")
_ASKING = frozenset(
    words("""spreekt spreken praat verstaat kent weet doet helpt helpen behandelt regelt beheert schrijft goed
    verstand ervaring kennis verantwoordelijk expert specialist collega team klant mail speaks speak knows
    handles handle deals manages writes good experience responsible charge help colleague customer""")
)
_SAME_WORK = """
    boekhouding boekhouder administratie factuur facturen accounting bookkeeping invoice invoices
    klachten klacht complaint complaints
    juridisch juridische jurist advocaat legal lawyer
    pers journalist journalisten media press
    magazijn voorraad warehouse stock
    eigenaar baas directeur owner boss
    klantenservice support
    inkoop purchasing
    verkoop sales
    techniek technisch technische technical tech
"""
_LANGUAGES = "ar da de el en es fa fr fy hi it ja nl no pap pl pt ro ru sv tr uk zh"


def _synonyms() -> Iterator[list[str]]:
    yield from map(str.split, _SAME_WORK.strip().splitlines())
    for code in _LANGUAGES.split():
        dutch, english = (words(Locale(language).languages[code])[0] for language in ("nl", "en"))
        yield [dutch, f"{dutch}e", f"{dutch}talig", f"{dutch}talige", english]


_SAME = {word: group[0] for group in _synonyms() for word in group}


def about_people(request: Request, settings: Settings, today: date) -> Answer | None:
    """None if the team list does not tell."""
    texts, team = Texts(settings.company.language), settings.team
    wanted = _abilities(request.text) if keywords(request.text) else _abilities(request.anchor)
    fits = [len(wanted & _abilities(" ".join((person.job, *person.skills)))) for person in team]
    if any(fits) and not (request.people and request.topic is AskTopic.COLLEAGUE):
        lead, people = "ask.ask_them", [one for one, fit in zip(team, fits, strict=True) if fit == max(fits)]
    elif request.people:
        lead, people = "ask.from_team_list", list(request.people)
    elif team and request.topic is AskTopic.COLLEAGUE and _ABOUT_EVERYONE.find(request.text):
        lead, people = "ask.from_team_list", list(team)
    else:
        return None
    return Answer(texts(lead), (Quote("\n".join(_profile(person, texts, today) for person in people)),))


def _abilities(text: str) -> set[str]:
    """Equal for "Duits", "Duitse" and "German". A skill such as HR is short, so it needs its capitals."""
    telling = [word for word in words(text) if word not in _ASKING]
    known = {_SAME[word] for word in telling if word in _SAME}
    short = {
        word.lower() for token in text.split() if len(word := token.strip("?!.,")) == 2 and word.isupper()
    }
    return known | short | set(terms(" ".join(word for word in telling if word not in _SAME)))


def _profile(person: Person, texts: Texts, today: date) -> str:
    names = Locale(texts.language).days["format"]["wide"]
    off = [number for number, day in enumerate(get_args(Weekday)) if day in person.days_off]
    coming = sorted(period for period in person.holidays if period[1] >= today)
    parts = [f"{person.name} ({person.job})" if person.job else person.name, ", ".join(person.skills)]
    if today.weekday() in off or (coming and coming[0][0] <= today):
        parts.append(texts("ask.away_today"))
    if off:
        parts.append(texts("ask.days_off", days=", ".join(names[number] for number in off)))
    if coming:
        first, last = (format_date(day, "d MMM", locale=texts.language) for day in coming[0])
        parts.append(texts("ask.holiday", first=first, last=last))
    return "• " + " · ".join(filter(None, parts))
