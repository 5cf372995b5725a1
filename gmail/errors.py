"""What can go wrong with Gmail. No message holds mail text or a token."""


class GmailError(Exception):
    """Gmail turned the request down, and did nothing."""


class NotFound(GmailError):
    """Normal for a draft, which every autosave replaces, and for a cursor that has expired."""


class Busy(GmailError):
    """Over quota, or no access token could be had just now. Nothing was done, and later may work."""


class TokenDead(GmailError):
    """The grant was revoked or has expired. Only connecting again helps."""


class NoAnswer(GmailError):
    """A time-out, a dropped connection or a server error: the request may have been carried out."""
