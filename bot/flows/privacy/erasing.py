from bot.flows.desk import Desk


def carry_out_erasures(desk: Desk) -> None:
    pass
