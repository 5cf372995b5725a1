from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from core.settings.company import Hours
from core.settings.section import Section

OrderStatus = Literal["processing", "backorder", "shipped", "ready_for_pickup", "delivered"]
InvoiceStatus = Literal["open", "paid"]
Column = Literal[
    "order", "invoice", "email", "status", "carrier", "tracking", "link", "postcode", "placed", "expected",
    "payment", "cancelled", "amount", "currency", "due",
]  # fmt: skip


def _keeps_secrets(url: str) -> str:
    parts = urlsplit(url)
    local = parts.scheme == "http" and parts.hostname in ("127.0.0.1", "localhost", "::1")
    if not (local or (parts.scheme == "https" and parts.hostname)):
        raise ValueError("use an address that starts with https://")
    if parts.username or parts.query:
        raise ValueError("leave keys and passwords out of the address")
    return url.rstrip("/")


def _a_file_by_default(table: Any) -> Any:
    return {"source": "file", **table} if isinstance(table, dict) else table


ServiceUrl = Annotated[str, AfterValidator(_keeps_secrets)]


class TableSource(Section):
    columns: dict[Column, str] = Field(default_factory=dict)  # Our name, and the company's heading.
    day_first: bool | None = None  # How to read 01/02/2027, where the table itself does not show it.


class FileSource(TableSource):
    source: Literal["file"] = "file"
    path: Path | None = None  # By default orders.csv or orders.xlsx, and likewise for invoices.
    fresh_for: timedelta = timedelta(hours=24)


class SheetSource(TableSource):
    source: Literal["sheet"]
    spreadsheet: Annotated[str, StringConstraints(pattern=r"^[\w-]+$")]
    range: str = "A:ZZ"
    cache_seconds: float = Field(default=20, ge=0, le=60)
    root_url: ServiceUrl = "https://sheets.googleapis.com"


class SqlSource(TableSource):
    source: Literal["sql"]
    query: Annotated[str, StringConstraints(pattern=r":email\b")]


class WooCommerceSource(Section):
    source: Literal["woocommerce"]
    url: ServiceUrl
    tracking_field: str = "_wc_shipment_tracking_items"
    carrier_field: str = ""
    carrier: str = ""  # For a shop that always uses the same one.


class ShopifySource(Section):
    source: Literal["shopify"]
    url: ServiceUrl
    api_version: Annotated[str, StringConstraints(pattern=r"^\d{4}-\d{2}$")] = "2026-10"


InvoiceSource = FileSource | SheetSource | SqlSource
OrderSource = InvoiceSource | WooCommerceSource | ShopifySource


class MeetingSettings(Section):
    calendars: tuple[str, ...] = Field(default=(), max_length=50)  # All must be free.
    minutes: int = Field(default=30, ge=5, le=480)
    offer: int = Field(default=3, ge=1, le=10)
    notice_days: int = Field(default=2, ge=1, le=30)  # Working days.
    within_days: int = Field(default=14, ge=1, le=45)
    keep_until_hours_before: float = Field(default=12, ge=0)
    hours: Hours | None = None  # By default the company's.
    root_url: ServiceUrl = "https://www.googleapis.com"


class FactSettings(Section):
    """Where the facts for a reply come from."""

    orders: Annotated[OrderSource, Field(discriminator="source"), BeforeValidator(_a_file_by_default)] = (
        FileSource()
    )
    invoices: Annotated[InvoiceSource, Field(discriminator="source"), BeforeValidator(_a_file_by_default)] = (
        FileSource()
    )
    order_statuses: dict[str, OrderStatus] = Field(default_factory=dict)
    invoice_statuses: dict[str, InvoiceStatus] = Field(default_factory=dict)
    tracking_links: dict[str, Annotated[str, StringConstraints(pattern=r"^https://\S*\{code\}\S*$")]] = Field(
        default_factory=dict
    )
    recent_days: int = Field(default=30, ge=1)  # An older order's "shipped" no longer means "on its way".
    meetings: MeetingSettings = MeetingSettings()
    knowledge: Path = Path("knowledge")
    timeout_seconds: float = Field(default=10, gt=0)
