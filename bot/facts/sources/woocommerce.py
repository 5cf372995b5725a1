"""WooCommerce: https://woocommerce.github.io/woocommerce-rest-api-docs/#list-all-orders"""

from collections.abc import Iterator
from datetime import datetime

import requests
from pydantic import BaseModel

from bot.facts.sources.http import MAX_PAGES, fetch, parse
from bot.facts.sources.records import LookupFailed, Records
from bot.facts.sources.secrets import SourceSecrets
from bot.facts.sources.shop import shop_records
from core.settings.facts import WooCommerceSource


class _Address(BaseModel):
    email: str = ""
    postcode: str = ""


class _Meta(BaseModel):
    key: str
    value: object


class _Order(BaseModel):
    number: str | int
    status: str
    date_created: str | None
    billing: _Address
    shipping: _Address
    meta_data: list[_Meta]


class WooCommerce:
    name = "WooCommerce"

    def __init__(self, settings: WooCommerceSource, secrets: SourceSecrets, timeout: float) -> None:
        self._settings = settings
        self._keys = (secrets.woocommerce_key, secrets.woocommerce_secret)
        self._timeout = timeout

    def records_of(self, address: str, now: datetime) -> Records:
        if not all(self._keys):
            raise LookupFailed("no_secret")
        orders = (order for order in self._search(address) if order.status != "checkout-draft")
        return shop_records(self.name, map(self._cells, orders), address)

    def _search(self, address: str) -> Iterator[_Order]:
        url = f"{self._settings.url}/wp-json/wc/v3/orders"
        for page in range(1, MAX_PAGES + 1):
            params = {
                "search": address,
                "per_page": 100,
                "page": page,
                "_fields": ",".join(_Order.model_fields),
            }
            response = fetch(requests.Session(), "GET", url, self._timeout, params=params, auth=self._keys)
            yield from parse(response, list[_Order])
            if "next" not in response.links:
                return
        raise LookupFailed("too_many")

    def _cells(self, order: _Order) -> dict[str, str]:
        parcels = self._parcels(order)
        return {
            "order": str(order.number),
            "email": order.billing.email,
            "status": _status(order.status, len(parcels)),
            "placed": order.date_created or "",
            "postcode": order.shipping.postcode,
            **(parcels[0] if parcels else {}),
        }

    def _parcels(self, order: _Order) -> list[dict[str, str]]:
        meta = {each.key: each.value for each in order.meta_data}
        carrier = meta.get(self._settings.carrier_field) or self._settings.carrier
        value = meta.get(self._settings.tracking_field) or []
        parcels = []
        for item in value if isinstance(value, list) else [value]:
            # A bare code, or an item of the Shipment Tracking extension.
            fields = item if isinstance(item, dict) else {"tracking_number": item}
            provider = fields.get("tracking_provider") or fields.get("custom_tracking_provider") or carrier
            code, link = fields.get("tracking_number") or "", fields.get("custom_tracking_link") or ""
            parcels.append({"tracking": str(code), "carrier": str(provider), "link": str(link)})
        return parcels


def _status(status: str, parcels: int) -> str:
    """In the usual words, where WooCommerce means something else by its own."""
    if parcels > 1:
        return f"{status}, {parcels} parcels"
    return "pending payment" if status == "pending" else status
