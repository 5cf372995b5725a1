"""Shopify's `orders` query and its client credentials grant. It knows field names, not GraphQL's grammar."""

import re
import secrets
import time

from sandbox.server import Json, Request, Response
from sandbox.sources.service import Service

_FIELDS = """
    query orders nodes name email createdAt cancelledAt displayFinancialStatus displayFulfillmentStatus
    fulfillments displayStatus estimatedDeliveryAt trackingInfo company number url
    pageInfo hasNextPage endCursor
"""


class FakeShopify(Service):
    """A query costs points from a bucket, which `restore_rate` fills by the second."""

    client_id = "sandbox-client"
    client_secret = "sandbox-secret"

    def __init__(self, bucket: int = 2000, restore_rate: int = 100) -> None:
        super().__init__()
        self.orders: list[Json] = []
        self.tokens: set[str] = set()
        self.may_read_orders = True
        self._bucket = bucket
        self._restore_rate = restore_rate
        self._points, self._counted_at = float(bucket), time.monotonic()

    def add_order(self, name: str, email: str, created: str, *fulfillments: Json, **fields: object) -> None:
        order: Json = {
            "name": name,
            "email": email,
            "createdAt": created,
            "cancelledAt": None,
            "displayFinancialStatus": "PAID",
            "displayFulfillmentStatus": "FULFILLED" if fulfillments else "UNFULFILLED",
            "fulfillments": [
                {"estimatedDeliveryAt": None, "trackingInfo": []} | each for each in fulfillments
            ],
        }
        self.orders.append(order | fields)

    def failure(self, status: int) -> Response:
        return Response.json({"errors": f"HTTP {status}"}, status)

    def answer(self, request: Request) -> Response:
        if (request.verb, request.path) == ("POST", "/admin/oauth/access_token"):
            return self._grant(request.arguments())
        if request.verb != "POST" or not re.fullmatch(
            r"/admin/api/\d{4}-(01|04|07|10)/graphql.json", request.path
        ):
            return self.failure(404)
        if request.headers["X-Shopify-Access-Token"] not in self.tokens:
            return self.failure(401)
        asked = request.arguments()
        return Response.json(self._query(asked["query"], asked.get("variables", {})))

    def _grant(self, form: Json) -> Response:
        if form != {
            "grant_type": "client_credentials",
            "client_id": self.client_id,
            "client_secret": self.client_secret,
        }:
            return Response.json({"error": "invalid_client"}, 400)
        self.tokens.add(token := f"shpat_{secrets.token_hex()}")
        return Response.json({"access_token": token, "scope": "read_orders", "expires_in": 86399})

    def _query(self, query: str, variables: Json) -> Json:
        size = re.search(r"orders\(first: (\d+)", query)
        if not size or set(re.findall(r"\w+", re.sub(r"\([^()]*\)", "", query))) - set(_FIELDS.split()):
            return _error("undefinedField")
        if not self.may_read_orders:
            return _error("ACCESS_DENIED") | {"data": None}
        cost = 2 + int(size[1])
        now = time.monotonic()
        self._points = min(self._bucket, self._points + (now - self._counted_at) * self._restore_rate)
        self._counted_at = now
        if cost > self._points:
            return _error("THROTTLED") | self._cost(cost)
        self._points -= cost
        email = variables["search"].removeprefix("email:").strip('"').lower()
        found = [order for order in reversed(self.orders) if email in (order["email"] or "").lower()]
        start = int(variables.get("after") or 0)
        end = start + int(size[1])
        page = {
            "nodes": found[start:end],
            "pageInfo": {"hasNextPage": end < len(found), "endCursor": str(end)},
        }
        return {"data": {"orders": page}} | self._cost(cost)

    def _cost(self, cost: int) -> Json:
        status = {
            "maximumAvailable": self._bucket,
            "currentlyAvailable": int(self._points),
            "restoreRate": self._restore_rate,
        }
        return {"extensions": {"cost": {"requestedQueryCost": cost, "throttleStatus": status}}}


def _error(code: str) -> Json:
    return {"errors": [{"message": code.capitalize(), "extensions": {"code": code}}]}
