"""Asking after Anna's orders."""

from tests.bot.facts.desk import ORDERS

INTENT = "order_status"
WHERE = "Waar blijft mijn bestelling?"
HEADER = ORDERS.splitlines()[0]


def annas(desk, *rows, header=HEADER):
    desk.save("orders.csv", "\n".join([header, *(row.replace(",", ",anna@example.org,", 1) for row in rows)]))


def numbers(desk, text, **question):
    return [order.number for order in desk.gather(INTENT, text, **question).orders]
