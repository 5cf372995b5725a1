from bot.flows.desk import Desk


def report_the_week(desk: Desk) -> None:
    pass
