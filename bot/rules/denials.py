"""Set phrases with which a writer says that a mail is not what it may look like."""

import re

# Each is a whole clause. "Geen klacht, hoor" denies one; "nog geen klacht ingediend" threatens one.
_DENIALS = r"""
    (?:(?:dit|het)\ is\ |zeker\ |absoluut\ |echt\ ){0,3}geen\ klacht(?:en)?
    | (?:ik\ )?(?:wil|mag)\ (?:zeker\ |echt\ )?niet\ klagen | niet\ om\ te\ klagen | niets\ te\ klagen
    | (?:ik\ ben\ )?niet\ (?:boos|ontevreden)
    | (?:ik\ )?(?:wil|hoef)\ (?:(?:hem|het|de\ bestelling|zeker|echt)\ ){0,3}niets?\ (?:te\ )?annuleren
    | geen\ annulering | niet\ annuleren
    | (?:ik\ )?(?:wil|hoef)\ geen\ (?:geld\ terug|terugbetaling)
    | (?:(?:this\ is|it['’]?s)\ not|(?:this\ )?isn['’]?t|not)\ a\ complaint
    | no\ complaints? | nothing\ to\ complain\ about
    | (?:i['’]?m\ |i\ am\ )?not\ (?:complaining|angry|annoyed|unhappy|cancell?ing)
    | (?:i\ )?(?:don['’]?t|do\ not)\ (?:want|need|wish|mean)
      \ (?:to\ cancel(?:\ it|\ my\ order)?|to\ complain|a\ refund)
    | (?:i['’]?m\ |i\ am\ )?not\ (?:asking\ for|looking\ for|after)\ a\ refund
    | no\ need\ (?:for\ a\ refund|to\ cancel) | no\ refund\ needed
"""
_FILLER = r"(?:\ (?:hoor|of\ ?zo|verder|at\ all|here|or\ anything)){0,3}"
_CLAUSE_START = r"\b(?:(?<!\w\ )|(?<=\ en\ )|(?<=\ and\ ))"
_CLAUSE_END = r"(?=\ ?(?:[,.;:!\-–—]|$)|\ (?:maar|alleen|but|just)\b)"
_DENIAL = re.compile(
    rf"{_CLAUSE_START}(?:{_DENIALS}){_FILLER}{_CLAUSE_END}", re.IGNORECASE | re.VERBOSE | re.MULTILINE
)


def without_denials(text: str) -> str:
    return _DENIAL.sub("", text)
