from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from google.auth.credentials import Credentials


@dataclass(frozen=True, kw_only=True, repr=False)
class SourceSecrets:
    woocommerce_key: str | None = None
    woocommerce_secret: str | None = None
    shopify_client_id: str | None = None
    shopify_client_secret: str | None = None
    shopify_token: str | None = None  # Of an app that was made in the shop's admin, before 2026.
    sql_url: str | None = None
    google: "Credentials | None" = None  # The bot's read-only token.
