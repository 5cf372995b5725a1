"""The shop's `proeftijd.toml`. Rates are lifted and waits are shortened; counts and percentages stay."""

import json

from sandbox.demo.shop import Shop
from sandbox.gmail import FakeGmail
from sandbox.slack import FakeSlack

BURST = 25


def demo_settings(
    shop: Shop, gmail: FakeGmail, slack: FakeSlack, hold_seconds: float, per_hour: int = 30
) -> str:
    return f"""
[company]
name = "{shop.name}"

[mailbox]
address = "{shop.address}"

[[team]]
name = "{shop.admin.name}"
slack_id = "{shop.admin.id}"
admin = true
job = "eigenaar"
skills = ["juridisch", "pers", "Engels"]

[[team]]
name = "{shop.on_call.name}"
slack_id = "{shop.on_call.id}"
job = "magazijn en boekhouding"
skills = ["boekhouding", "Duits"]

[[team]]
name = "{shop.member.name}"
slack_id = "{shop.member.id}"
job = "klantenservice"
skills = ["klachten", "Frans", "Arabisch"]

[on_call]
rota = ["{shop.on_call.id}"]

[facts.meetings]
calendars = ["primary"]
root_url = "{gmail.url}"

[ladder]
suggest_days = {1 / 86400:.8f}
discarded_after_minutes = 0.1

[sending]
hold_minutes = {hold_seconds / 60:.4f}
per_hour = {per_hour}
allowed_domains = {json.dumps(shop.customer_domains)}

[gmail]
root_url = "{gmail.url}"
poll_seconds = 0.15
units_per_minute = 100_000_000

[slack]
channel = "{slack.channel}"
api_url = "{slack.url}"
posts_per_minute = 1_000_000
updates_per_minute = 1_000_000
digest_from = {BURST}

[work]
tick_seconds = 0.2
mail_workers = 2
gateway_workers = 2
"""
