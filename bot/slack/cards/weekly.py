from bot.slack.blocks import Block, Markup
from bot.slack.look import Look
from storage.tables import Notice
from storage.transaction import Transaction


def weekly_report(tx: Transaction, look: Look, notice: Notice) -> tuple[Markup, list[Block]]:
    raise NotImplementedError
