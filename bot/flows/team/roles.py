"""Anyone may make the bot safer; only admins may make it bolder."""

from enum import IntEnum

from bot.flows.denied import Denied
from core.settings.root import Settings


class Role(IntEnum):
    MEMBER = 0
    ON_CALL = 1
    ADMIN = 2


def role_of(user: str, settings: Settings) -> Role:
    if user in settings.admins:
        return Role.ADMIN
    return Role.ON_CALL if user in settings.on_call.rota else Role.MEMBER


def require(role: Role, user: str, settings: Settings) -> None:
    if role_of(user, settings) < role:
        raise Denied(f"needs_{role.name.lower()}")
