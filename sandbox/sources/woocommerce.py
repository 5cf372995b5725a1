"""WooCommerce's GET /wp-json/wc/v3/orders."""

import json
from base64 import b64encode
from math import ceil
from urllib.parse import urlencode

from sandbox.server import Json, Request, Response
from sandbox.sources.service import Service

_PATH = "/wp-json/wc/v3/orders"


class FakeWooCommerce(Service):
    key = "ck_sandbox"
    secret = "cs_sandbox"

    def __init__(self) -> None:
        super().__init__()
        self.orders: list[Json] = []

    def add_order(self, number: int, email: str, status: str, created: str, meta: Json | None = None) -> None:
        fields = enumerate((meta or {}).items())
        self.orders.append(
            {
                "id": number,
                "number": str(number),
                "status": status,
                "date_created": created,
                "billing": {"email": email, "postcode": "1234 AB"},
                "shipping": {"postcode": "1234 AB"},
                "meta_data": [{"id": index, "key": key, "value": value} for index, (key, value) in fields],
                "line_items": [],
            }
        )

    def failure(self, status: int, code: str = "internal_server_error") -> Response:
        # WooCommerce has no rate limit of its own; its hosts do.
        headers = {"Retry-After": "1"} if status == 429 else {}
        return Response.json({"code": code, "message": code, "data": {"status": status}}, status, headers)

    def answer(self, request: Request) -> Response:
        if (request.verb, request.path) != ("GET", _PATH):
            return self.failure(404, "rest_no_route")
        if (
            request.headers["Authorization"]
            != f"Basic {b64encode(f'{self.key}:{self.secret}'.encode()).decode()}"
        ):
            return self.failure(401, "woocommerce_rest_cannot_view")
        asked = request.arguments()
        page, size = int(asked.get("page", 1)), int(asked.get("per_page", 10))
        if page < 1 or not 1 <= size <= 100:
            return self.failure(400, "rest_invalid_param")
        search = asked.get("search", "").lower()
        found = [order for order in reversed(self.orders) if search in json.dumps(order["billing"]).lower()]
        pages = ceil(len(found) / size)
        headers = {"X-WP-Total": str(len(found)), "X-WP-TotalPages": str(pages)}
        if page < pages:
            headers["Link"] = f'<{self.url}{_PATH[1:]}?{urlencode(asked | {"page": page + 1})}>; rel="next"'
        shown = found[(page - 1) * size : page * size]
        if fields := asked.get("_fields"):
            shown = [{name: order[name] for name in fields.split(",") if name in order} for order in shown]
        return Response.json(shown, headers=headers)
