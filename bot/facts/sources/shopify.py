"""Shopify: https://shopify.dev/docs/api/admin-graphql/latest/queries/orders"""

import json
import threading
from collections.abc import Iterator
from datetime import datetime
from time import monotonic, sleep
from typing import Any

import requests
from pydantic import BaseModel

from bot.facts.sources.http import LONGEST_WAIT, MAX_PAGES, fetch, parse
from bot.facts.sources.records import LookupFailed, Records
from bot.facts.sources.secrets import SourceSecrets
from bot.facts.sources.shop import shop_records
from core.settings.facts import ShopifySource

_QUERY = """
query ($search: String!, $after: String) {
  orders(first: 25, after: $after, query: $search, sortKey: CREATED_AT, reverse: true) {
    nodes {
      name email createdAt cancelledAt displayFinancialStatus displayFulfillmentStatus
      fulfillments(first: 10) {
        displayStatus estimatedDeliveryAt trackingInfo(first: 2) { company number url }
      }
    }
    pageInfo { hasNextPage endCursor }
  }
}
"""
_ATTEMPTS = 3
_ON_ITS_WAY = {"FULFILLED", "MARKED_AS_FULFILLED", "CARRIER_PICKED_UP", "IN_TRANSIT", "OUT_FOR_DELIVERY"}


class _Token(BaseModel):
    access_token: str
    expires_in: int


class Shopify:
    name = "Shopify"

    def __init__(self, settings: ShopifySource, secrets: SourceSecrets, timeout: float) -> None:
        self._settings = settings
        self._secrets = secrets
        self._timeout = timeout
        self._lock = threading.Lock()
        self._granted = ""
        self._good_until = 0.0

    def records_of(self, address: str, now: datetime) -> Records:
        try:
            return shop_records(self.name, map(_cells, self._search(address)), address)
        except (LookupError, TypeError, AttributeError):
            raise LookupFailed("answer") from None
        except LookupFailed:
            self._granted = ""  # It may have been revoked.
            raise

    def _search(self, address: str) -> Iterator[dict[str, Any]]:
        variables = {"search": f"email:{json.dumps(address, ensure_ascii=False)}", "after": None}
        for _ in range(MAX_PAGES):
            orders = self._ask(variables)["orders"]
            yield from orders["nodes"]
            if not orders["pageInfo"]["hasNextPage"]:
                return
            variables["after"] = orders["pageInfo"]["endCursor"]
        raise LookupFailed("too_many")

    def _ask(self, variables: dict[str, str | None]) -> Any:
        url = f"{self._settings.url}/admin/api/{self._settings.api_version}/graphql.json"
        request = {"query": _QUERY, "variables": variables}
        for _ in range(_ATTEMPTS):
            headers = {"X-Shopify-Access-Token": self._token()}
            response = fetch(requests.Session(), "POST", url, self._timeout, json=request, headers=headers)
            answer = parse(response, dict[str, Any])
            # Errors come with status 200, and throttling is one of them.
            if not answer.get("errors"):
                return answer["data"]
            code = answer["errors"][0].get("extensions", {}).get("code", "?")
            if code != "THROTTLED":
                raise LookupFailed("query", error=code)
            cost = answer["extensions"]["cost"]
            bucket = cost["throttleStatus"]
            wait = (cost["requestedQueryCost"] - bucket["currentlyAvailable"]) / bucket["restoreRate"]
            if wait > LONGEST_WAIT:
                break
            sleep(max(wait, 0))
        raise LookupFailed("busy")

    def _token(self) -> str:
        secrets = self._secrets
        if secrets.shopify_token:
            return secrets.shopify_token
        if not (secrets.shopify_client_id and secrets.shopify_client_secret):
            raise LookupFailed("no_secret")
        with self._lock:
            if not self._granted or monotonic() >= self._good_until:
                form = {
                    "grant_type": "client_credentials",
                    "client_id": secrets.shopify_client_id,
                    "client_secret": secrets.shopify_client_secret,
                }
                url = f"{self._settings.url}/admin/oauth/access_token"
                token = parse(fetch(requests.Session(), "POST", url, self._timeout, data=form), _Token)
                self._granted, self._good_until = token.access_token, monotonic() + token.expires_in - 60
            return self._granted


def _cells(order: dict[str, Any]) -> dict[str, str]:
    shipments = [each for each in order["fulfillments"] if each["displayStatus"] != "CANCELED"]
    parcels = [parcel for shipment in shipments for parcel in shipment["trackingInfo"]]
    parcel = parcels[0] if parcels else {}
    cells = {
        "order": order["name"],
        "email": order["email"],
        "placed": order["createdAt"],
        "status": _status(order, shipments, max(len(shipments), len(parcels))),
        "expected": shipments[0]["estimatedDeliveryAt"] if shipments else "",
        "carrier": parcel.get("company"),
        "tracking": parcel.get("number"),
        "link": parcel.get("url"),
    }
    return {name: value or "" for name, value in cells.items()}


def _status(order: dict[str, Any], shipments: list[dict[str, Any]], parcels: int) -> str:
    """In the usual words. Whatever is left in Shopify's own goes to a person."""
    payment, progress = order["displayFinancialStatus"], order["displayFulfillmentStatus"]
    if order["cancelledAt"]:
        return "cancelled"
    if payment not in ("PAID", "AUTHORIZED"):
        return f"payment {payment}".lower()
    if progress in ("UNFULFILLED", "IN_PROGRESS"):
        return "processing"
    if progress != "FULFILLED" or parcels != 1:
        return f"{progress}, {parcels} parcels".lower()
    shipment = shipments[0]["displayStatus"]
    if shipment == "DELIVERED":
        return "delivered"
    return "shipped" if shipment in _ON_ITS_WAY else f"shipment {shipment}".lower()
