from bot.flows.desk import Desk


def drop_old_text(desk: Desk) -> None:
    pass
