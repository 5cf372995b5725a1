from contextlib import contextmanager
from datetime import date

import pytest

from bot.facts import SourceSecrets
from sandbox.sources.shopify import FakeShopify
from tests.bot.facts.desk import ANNA

ASK = ("order_status", "Where is order #1001?")
CREATED = "2027-02-27T10:00:00Z"
PARCEL = {"company": "UPS", "number": "1Z999", "url": "https://ups.example/1Z999"}
SHIPMENT = {
    "displayStatus": "IN_TRANSIT",
    "estimatedDeliveryAt": "2027-03-03T23:30:00Z",
    "trackingInfo": [PARCEL],
}


@contextmanager
def connected(desk, **limits):
    with FakeShopify(**limits) as fake:
        secrets = SourceSecrets(shopify_client_id=fake.client_id, shopify_client_secret=fake.client_secret)
        desk.configure(secrets, facts={"orders": {"source": "shopify", "url": fake.url}})
        yield fake


@pytest.fixture
def shop(desk):
    with connected(desk) as fake:
        yield fake


def test_the_owners_order_is_found_across_pages_and_throttling(desk):
    with connected(desk, bucket=30, restore_rate=200) as shop:
        shop.add_order("#1001", ANNA, CREATED, SHIPMENT | {"displayStatus": "CANCELED"}, SHIPMENT)
        for number in range(2000, 2060):
            shop.add_order(f"#{number}", f"joh{ANNA}", CREATED)
        (order,) = desk.gather("order_status", "Where is my parcel?").orders

    assert (order.number, order.status, order.link) == ("#1001", "shipped", PARCEL["url"])
    assert order.expected == date(2027, 3, 4)
    assert len(shop.tokens) == 1


def test_throttling_that_would_take_long_goes_to_a_person(desk):
    with connected(desk, bucket=30, restore_rate=1) as shop:
        shop.add_order("#1001", ANNA, CREATED)
        assert desk.gather(*ASK).orders[0].status == "processing"
        assert "te veel verzoeken" in desk.handover(*ASK).detail


@pytest.mark.parametrize(
    ("shipments", "fields"),
    [
        ([], {"cancelledAt": CREATED}),
        ([], {"displayFinancialStatus": "PENDING"}),
        ([], {"displayFulfillmentStatus": "ON_HOLD"}),
        ([SHIPMENT], {"displayFulfillmentStatus": "PARTIALLY_FULFILLED"}),
        ([SHIPMENT, SHIPMENT], {}),
        ([SHIPMENT | {"displayStatus": "ATTEMPTED_DELIVERY"}], {}),
        ([SHIPMENT | {"displayStatus": "CONFIRMED"}], {}),
    ],
)
def test_an_order_off_the_usual_path_goes_to_a_person(desk, shop, shipments, fields):
    shop.add_order("#1001", ANNA, CREATED, *shipments, **fields)
    assert desk.handover(*ASK).reason == "status_needs_person"


def test_an_error_with_status_200_is_no_empty_shop(desk, shop):
    shop.may_read_orders = False
    assert "ACCESS_DENIED" in desk.handover(*ASK).detail


def test_a_revoked_token_is_replaced_for_the_next_mail(desk, shop):
    shop.add_order("#1001", ANNA, CREATED)
    desk.gather(*ASK)
    shop.tokens.clear()

    assert desk.handover(*ASK).reason == "lookup_failed"
    assert desk.gather(*ASK).orders


def test_an_older_apps_fixed_token_works(desk, shop):
    shop.tokens.add("shpat_old")
    shop.add_order("#1001", ANNA, CREATED)
    desk.configure(
        SourceSecrets(shopify_token="shpat_old"), facts={"orders": {"source": "shopify", "url": shop.url}}
    )

    assert desk.gather(*ASK).orders[0].number == "#1001"
