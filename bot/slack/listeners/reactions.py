"""👍 and 👎 on a mail's card are ratings."""

from typing import Any

from slack_bolt import App

from bot.flows.trust import ratings
from bot.slack.listeners.failure import reporting_failure
from bot.slack.office import Office
from storage.tables import CardKind

_IS_GOOD = {"+1": True, "thumbsup": True, "-1": False, "thumbsdown": False}


def register(app: App, office: Office) -> None:
    def on_reaction(body: dict[str, Any], event: dict[str, Any]) -> None:
        with reporting_failure(office, event["user"]):
            _rate(office, event, body["event_id"])

    app.event("reaction_added")(on_reaction)
    app.event("reaction_removed")(on_reaction)


def _rate(office: Office, event: dict[str, Any], event_id: str) -> None:
    reaction, item, user = event["reaction"], event["item"], event["user"]
    good = _IS_GOOD.get(reaction.partition("::")[0])  # A skin tone follows the "::".
    desk = office.by_channel(item.get("channel", ""))
    if good is None or desk is None or (good and not office.is_colleague(user)):
        return
    with desk.database.write() as tx:
        card = tx.outbox.find_posted(item["channel"], item["ts"])
        draft = tx.drafts.latest_for(card.subject_id) if card and card.kind is CardKind.MAIL else None
        if draft is None or not tx.outbox.is_new_event(event_id):
            return
        if event["type"] == "reaction_added":
            ratings.rate(tx, desk.settings, draft.id, user, good=good, source=reaction)
        else:
            ratings.unrate(tx, draft.id, user, reaction)
