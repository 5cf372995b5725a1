from bot.flows.desk import Desk


def keep_tally(desk: Desk) -> None:
    pass
