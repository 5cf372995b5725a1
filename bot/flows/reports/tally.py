from bot.flows.desk import Desk
from bot.flows.reports.ledger import catch_up
from bot.flows.trust.review import count_evidence


def keep_tally(desk: Desk) -> None:
    count_evidence(desk.database, desk.settings)
    catch_up(desk.database, desk.settings)
