"""With no model, an edit that the team keeps making belongs in the template."""

from bot.slack.blocks import Block, Markup, code, context, join, section
from bot.slack.look import Look
from storage.tables import Notice
from storage.transaction import Transaction


def template_advice(_: Transaction, look: Look, notice: Notice) -> tuple[Markup, list[Block]]:
    settings, details = look.settings, notice.details
    name, language = details["intent"], details["language"]
    route = settings.intents[name].route if name in settings.intents else name
    how = look.say(
        "advice.how",
        file=code(settings.wording.templates / f"{name}.{language}.jinja"),
        shipped=code(f"bot/drafting/shipped/{route}.{language}.jinja"),
    )
    edits = (
        section(
            look.texts(f"advice.{'replace' if old and new else 'add' if new else 'remove'}", old=old, new=new)
        )
        for old, new in details["edits"]
    )
    title = join(
        [look.say("advice.title", intent=look.intent(name)), *map(look.person, settings.admins)], " "
    )
    return title, [context(look.say("advice.seen", count=details["seen"])), *edits, section(how)]
