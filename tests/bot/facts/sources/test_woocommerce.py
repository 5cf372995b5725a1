import pytest
from pydantic import ValidationError

from bot.facts import SourceSecrets
from sandbox.server import Response
from sandbox.sources.woocommerce import FakeWooCommerce
from tests.bot.facts.desk import ANNA

ASK = ("order_status", "Waar blijft bestelling 1001?")
CREATED = "2027-02-27T10:00:00"
PARCEL = {"tracking_provider": "postnl-3s", "custom_tracking_link": "", "tracking_number": "3SABC1"}


def connect(desk, shop, secret=FakeWooCommerce.secret, **changes):
    source = {"source": "woocommerce", "url": shop.url, **changes}
    secrets = SourceSecrets(woocommerce_key=shop.key, woocommerce_secret=secret)
    desk.configure(secrets, facts={"orders": source, "timeout_seconds": 2})


@pytest.fixture
def shop(desk):
    with FakeWooCommerce() as fake:
        connect(desk, fake)
        yield fake


def test_the_owners_order_is_found_behind_pages_of_lookalikes(desk, shop):
    shop.add_order(1001, "Anna@example.org", "completed", CREATED, {"_wc_shipment_tracking_items": [PARCEL]})
    for number in range(2000, 2250):
        shop.add_order(number, f"joh{ANNA}", "processing", CREATED)

    (order,) = desk.gather("order_status", "Waar blijft mijn pakket?").orders
    assert (order.number, order.status, order.carrier) == ("1001", "shipped", "PostNL")
    assert order.link == "https://jouw.postnl.nl/track-and-trace/3SABC1-NL-1234AB"
    assert len(shop.requests) == 3
    assert desk.handover("order_status", "Waar blijft 2001?").reason == "number_not_theirs"


def test_tracking_comes_from_the_named_field(desk, shop):
    shop.add_order(1001, ANNA, "completed", CREATED, {"_barcode": "0511", "_by": "DPD"})
    connect(desk, shop, tracking_field="_barcode", carrier_field="_by")

    assert desk.gather(*ASK).orders[0].link.endswith("parcelNumber=0511")


@pytest.mark.parametrize(
    ("status", "parcels"), [("pending", 0), ("on-hold", 0), ("completed", 0), ("completed", 2)]
)
def test_an_unpaid_split_or_untracked_order_goes_to_a_person(desk, shop, status, parcels):
    shop.add_order(1001, ANNA, status, CREATED, {"_wc_shipment_tracking_items": [PARCEL] * parcels})
    assert desk.handover(*ASK).reason == "status_needs_person"


def test_a_passing_fault_is_waited_out(desk, shop):
    shop.add_order(1001, ANNA, "processing", CREATED)
    shop.faults.fail("request", 429)
    shop.faults.drop("request")

    assert desk.gather(*ASK).orders[0].status == "processing"


@pytest.mark.parametrize(
    ("status", "cause"), [(500, "HTTP 500"), (301, "HTTP 301"), (None, "niet bereikbaar")]
)
def test_a_lasting_fault_is_named_without_the_address(desk, shop, status, cause):
    shop.faults.fail("request", status, times=3) if status else shop.faults.drop("request", times=3)

    handover = desk.handover(*ASK)
    assert (handover.reason, cause in handover.detail, "anna" in handover.detail) == (
        "lookup_failed",
        True,
        False,
    )


def test_a_maintenance_page_is_no_answer(desk, shop):
    shop.answer = lambda _: Response(200, b"<h1>Even geduld</h1>")
    assert "verwachte vorm" in desk.handover(*ASK).detail


@pytest.mark.parametrize(("secret", "cause"), [("wrong", "geweigerd (401)"), (None, "niet ingesteld")])
def test_a_wrong_or_missing_key_is_named(desk, shop, secret, cause):
    connect(desk, shop, secret)
    assert cause in desk.handover(*ASK).detail


@pytest.mark.parametrize("url", ["http://shop.example", "shop.example", "https://ck:cs@shop.example"])
def test_settings_refuse_an_address_that_would_expose_a_key(desk, url):
    with pytest.raises(ValidationError, match="address"):
        desk.configure(facts={"orders": {"source": "woocommerce", "url": url}})
