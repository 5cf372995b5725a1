"""Whether an edit turned a statement into its opposite."""

import re

from core.text import fold
from core.values import visible

_NEGATION = re.compile(
    r"""\b(?:niet|niets|niks|geen|nooit|nergens|niemand|noch|nee|zonder|evenmin
    |on(?:betaald|mogelijk|bekend|juist|geldig|beschikbaar|bereikbaar|voldoende|volledig|terecht|nodig)e?
    |not|no(?![.:]?\ ?\#?\d)|never|none|nothing|nobody|nowhere|neither|without|cannot|\w+n't
    |(?:do|does|did|is|was|has|have|ca|wo)nt
    |un(?:paid|able|available|known|necessary)|impossible|in(?:correct|valid|complete|sufficient))\b""",
    re.VERBOSE,
)
# Phrases that hold a negation and deny nothing.
_COURTESY = re.compile(
    r"""\b(?:geen\ (?:enkel\ |enkele\ )?(?:probleem|punt|dank|zorgen|nood|paniek|moeite|haast)
    |(?:aarzel|twijfel|schroom)t?\ (?:(?:u|je|dan|dus|zeker|vooral|ook|als[tj]\w+)\ ){0,4}niet
    |niet\ (?:te\ )?(?:aarzelen|schromen|ongerust)|(?:niets|niks)\ te\ danken
    |(?:geeft|hindert)\ (?:niet|niets|niks)
    |niet\ erg(?=\ ?(?:[.,!]|hoor|$))|zonder\ (?:twijfel|meer)|niet\ alleen
    |(?:do\ not|don'?t|never)\ (?:hesitate|worry|mention\ it)
    |no\ (?:problem|worries|trouble|rush|need\ to\ (?:worry|apologi[sz]e))
    |not\ (?:a\ problem|to\ worry|only|at\ all(?=[.,!]))|without\ (?:a\ )?doubt)\b""",
    re.VERBOSE,
)
_CLAUSE_END = re.compile(r"[.,;:!?](?: |$)|\b(?:maar|en|but|and)\b")
# What a statement gains or loses along with its negation.
_FILLERS = frozenset(
    {"wel", "al", "nog", "een", "helaas", "yet", "already", "a", "do", "does", "unfortunately"}
)


def negation_changed(draft: str, sent: str) -> bool:
    """A negation came or went, or moved to another statement."""
    old, new = _clauses(draft), _clauses(sent)
    if sum(count for _, count in old) != sum(count for _, count in new):
        return True
    gone, come = set(old) - set(new), set(new) - set(old)
    return not {words for words, _ in gone}.isdisjoint(words for words, _ in come)


def _clauses(text: str) -> list[tuple[frozenset[str], int]]:
    """The words of each clause, and how many negations it has beside them."""
    clauses = (
        _NEGATION.subn("", clause) for clause in _CLAUSE_END.split(_COURTESY.sub("", fold(visible(text))))
    )
    return [(frozenset(re.findall(r"\w+", rest)) - _FILLERS, count) for rest, count in clauses]
