from bot.flows.desk import Desk
from bot.flows.reports.ledger import update_tallies
from bot.flows.trust.review import count_evidence


def keep_tally(desk: Desk) -> None:
    count_evidence(desk.database, desk.settings)
    update_tallies(desk.database, desk.settings)
