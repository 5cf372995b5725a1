from bot.flows.desk import Desk


def learn_from_replies(desk: Desk) -> None:
    pass
