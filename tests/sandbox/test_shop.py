import csv
from datetime import UTC, datetime

from sandbox.demo import Shop
from sandbox.demo.shop import MIX
from sandbox.gmail import FakeGmail


def test_a_seed_gives_the_same_varied_mails_each_from_its_own_customer():
    letters, again = ([shop.letter() for _ in range(400)] for shop in (Shop(1), Shop(1)))
    assert letters == again
    assert {letter.kind for letter in letters} == set(MIX)
    assert len({letter.customer.email for letter in letters}) == 400


def test_an_order_question_names_an_order_of_its_sender_that_is_still_to_come(tmp_path):
    shop = Shop()
    shop.write_files(tmp_path)
    orders = {row["email"]: row for row in csv.DictReader((tmp_path / "orders.csv").read_text().splitlines())}
    for _ in range(50):
        mail = shop.letter("order_status").deliver(FakeGmail(shop.address))
        order = orders[mail.content.addresses("From")[0]]
        assert order["order"] in mail.text
        assert order["expected"] > str(datetime.now(UTC).date())
    assert (tmp_path / "invoices.csv").read_text().startswith("invoice,email,amount,due,status")
    assert list((tmp_path / "knowledge").glob("*.md"))
