"""From a tracking code to its page. A carrier is never guessed from the code: two of them use 3S."""

import re
from collections.abc import Mapping
from urllib.parse import quote

from core.spreadsheets import as_key

# By how the carrier's name starts; the first that fits counts.
_CARRIERS = {
    "postnl": ("PostNL", "https://jouw.postnl.nl/track-and-trace/{code}", "-NL-{postcode}"),
    "dhlexpress": ("DHL Express", "https://www.dhl.com/nl-nl/home/tracking.html?tracking-id={code}", ""),
    "dhl": ("DHL", "https://my.dhlecommerce.nl/home/tracktrace/{code}", "/{postcode}"),
    "dpd": ("DPD", "https://www.dpdgroup.com/nl/mydpd/my-parcels/search?parcelNumber={code}", ""),
}


def carrier_name(cell: str) -> str:
    return _known(cell)[0]


def tracking_link(carrier: str, code: str, postcode: str, own_links: Mapping[str, str]) -> str:
    postcode = as_key(postcode).upper()
    _, link, with_postcode = _known(carrier)
    if re.fullmatch(r"\d{4}[A-Z]{2}", postcode):
        link += with_postcode
    link = next((own for name, own in own_links.items() if as_key(name) == as_key(carrier)), link)
    if not code or ("{postcode}" in link and not postcode):
        return ""
    return link.replace("{code}", quote(code.replace(" ", ""), safe="")).replace(
        "{postcode}", quote(postcode)
    )


def _known(carrier: str) -> tuple[str, str, str]:
    fitting = (known for start, known in _CARRIERS.items() if as_key(carrier).startswith(start))
    return next(fitting, (carrier, "", ""))
