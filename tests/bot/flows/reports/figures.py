from bot.flows.reports.ledger import update_tallies
from bot.flows.reports.report import report
from bot.flows.reports.request import read_request
from bot.flows.today import today


def figures(database, settings, typed=""):
    update_tallies(database, settings)
    with database.read() as tx:
        return report(tx, settings, read_request(typed.split(), settings, today(tx, settings)))
