"""Google: each token's real scopes, and its account."""

from collections.abc import Iterator

from proeftijd.setup.access import Access
from proeftijd.setup.findings import Fault, Finding, Level


def token(access: Access) -> Iterator[Finding]:
    if not (stored := access.mailbox.secrets.find(access.secret)):
        raise Fault("There is no Gmail token", access.mend)
    access.open(stored)
    scopes = ", ".join(sorted(scope.rpartition("/")[2] for scope in access.scopes))
    yield Finding(Level.OK, f"The token is for this mailbox, with {scopes}.")
    if expiry := access.expiry(stored):
        yield expiry
